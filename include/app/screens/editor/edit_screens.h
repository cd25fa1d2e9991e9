#pragma once

#include "app/map_syncer.h"
#include "app/screen.h"
#include "app/selection.h"
#include "app/skins.h"
#include "app/sources.h"
#include "editor/edit_files.h"

namespace koolkey {

class Opener;

// The services that the editor's screens use.
struct EditServices {
    const Environment& environment;
    Opener& opener;
    Saver& saver;
    Sources& sources;
    Selection& selection;
    Skins& skins;
    MapSyncer& syncer;
};

// Without a time, the cursor starts at the first note.
std::unique_ptr<Screen> editorScreen(Shell& shell, const EditServices& services, const OpenedEdit& opened,
                                     std::optional<Millis> time);

// It plays the notes from that time on, keeps nothing, and closes by itself. `lagMs` is the editor's.
std::unique_ptr<Screen> editTestScreen(Shell& shell, const EditServices& services, LoadedMap map, Millis from,
                                       Rate rate, double lagMs);

}  // namespace koolkey
