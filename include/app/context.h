#pragma once

#include "app/coach.h"
#include "app/machine.h"
#include "app/menu_sounds.h"
#include "app/profile.h"
#include "app/wallpaper.h"
#include "base/time_manager.h"
#include "input/key_manager.h"

namespace koolkey {

class Navigator;
struct WorkOrders;

// What Core hands to the screens.
struct Context {
    const CommandLine& options;
    Machine& machine;
    const Graphics& graphics;
    const EmbeddedFiles& embedded;
    const WindowEvents& news;
    const TimeManager& time;
    KeyManager& keys;
    SoundEngine& sound;
    MenuSounds& menuSounds;
    Profile& profile;
    SongLibrary& library;
    Coach& coach;
    Notices& notices;
    Ui& ui;
    Errands& errands;
    Wallpaper& wallpaper;
    WorkOrders& orders;
    Navigator& screens;
};

}  // namespace koolkey
