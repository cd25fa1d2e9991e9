#pragma once

#include "app/machine.h"
#include "app/menu_sounds.h"
#include "app/preferences.h"
#include "app/wallpaper.h"
#include "base/time_manager.h"
#include "input/key_manager.h"

namespace koolkey {

class Languages;
class Navigator;
class Router;
class Standings;

// What every screen needs to be seen, heard and worked. Songs, plays and the like are not here: a screen's
// constructor asks for those that it uses.
struct Shell {
    Machine& machine;
    const Graphics& graphics;
    const EmbeddedFiles& embedded;
    const WindowEvents& window;
    const TimeManager& time;
    KeyManager& keys;
    SoundEngine& sound;
    MenuSounds& menuSounds;
    Preferences& preferences;
    Languages& languages;
    Notices& notices;
    Ui& ui;
    Jobs& jobs;
    Wallpaper& wallpaper;
    Standings& standings;
    Navigator& screens;
    Router& router;
};

}  // namespace koolkey
