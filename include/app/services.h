#pragma once

#include "app/coach.h"
#include "app/map_syncer.h"
#include "app/map_tracker.h"
#include "app/scripted_run.h"
#include "app/selection.h"
#include "app/skins.h"
#include "app/sources.h"
#include "app/standings.h"

namespace koolkey {

// Gives the starter songs, which are inside the exe.
SharedSource builtInSets(const EmbeddedFiles& embedded);

// Makes and joins the parts that hold the game's state. None needs a window. No screen sees this list: the
// Router hands each the parts that it uses.
struct Services {
    // It reads the settings, and starts the search for songs.
    Services(const CommandLine& commandLine, Environment outside);

    // Starts the background work that is due. Call it each frame outside a play.
    void update();

    // Stops all jobs but saves, and queues the saving of the indexes and the history.
    void close();

    const CommandLine& options;
    const Environment environment;
    Notices notices;
    Jobs jobs;
    Saver saver;

    Preferences preferences;
    ScriptedRun script{options, environment};
    Selection selection{preferences.settings()};
    SongLibrary library;
    Sources sources{jobs, environment, preferences.settings(), library};
    PlayHistory history{jobs, saver, environment.data,
                        PlayRules{sources.countsOsu(), preferences.settings().players}};
    CollectionStore collections{jobs, saver, environment.data};
    MapTracker tracker{jobs, environment.data, library, collections, preferences.settings(), selection};
    Coach coach{jobs, saver, environment.data, history, library, collections};
    Standings standings{jobs, environment.data.files(), library, preferences.settings()};
    Skins skins{jobs, environment, preferences, notices};
    // The work of these two outlasts the screen that asked for it.
    JobQueue exports{jobs, Priority::Save};
    JobQueue osuSetup{jobs, Priority::Interactive};
    MapSyncer syncer{jobs, environment, preferences};
};

}  // namespace koolkey
