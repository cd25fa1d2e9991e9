#pragma once

#include <vector>

#include "app/environment.h"
#include "library/song_library.h"
#include "plays/play_history.h"
#include "store/settings.h"

namespace koolkey {

// Where songs and plays come from: the player's folders, and the other games on this PC.
class Sources {
public:
    Sources(Jobs& jobs, const Environment& environment, Settings& settings, SongLibrary& library)
        : finding_(jobs, Priority::Interactive),
          environment_(environment),
          settings_(settings),
          library_(library) {}

    // Looks for other games in the background, and then rescans.
    void findGames();
    // Gives them as they were last found, also those that are turned off.
    const std::vector<FoundGame>& games() const { return games_; }
    bool countsOsu() const { return !settings_.gamesTurnedOff.contains("osu"); }
    OsuFolders osuFolders() const;

    void rescan();
    void addFolder(const std::string& folder, bool forThisRun = false);
    // Gives the user's Music folder, or nothing if there is none or it is a source already.
    std::string musicFolderToOffer() const;
    void forgetFolder(const std::string& folder);
    void toggleGame(const std::string& id);

private:
    JobQueue finding_;
    const Environment& environment_;
    Settings& settings_;
    SongLibrary& library_;
    std::vector<FoundGame> games_;
    std::vector<std::string> foldersOfThisRun_;
};

}  // namespace koolkey
