#pragma once

#include "library/scanning.h"
#include "plays/play_history.h"

namespace koolkey::test {

// The history as one run of the game has it, with jobs that run only in settle().
struct TestHistory : OwnJobs {
    explicit TestHistory(const DataFolder& data, std::shared_ptr<const SongList> list = nullptr,
                         OsuFolders folders = {})
        : songs(
              list ? std::move(list)
                   : std::make_shared<const SongList>(std::vector<SharedSet>(), std::vector<SkippedFiles>())),
          osu(std::move(folders)),
          history(jobs, saver, data, rules) {}

    // Does all the work that is due.
    const PlayList& settle() {
        history.setRules(rules);
        do history.update(songs, osu);
        while (jobs.step());
        return *history.plays();
    }
    const PlayList& refresh() { return history.refresh(), settle(); }

    std::shared_ptr<const SongList> songs;
    OsuFolders osu;
    PlayRules rules;
    Saver saver{jobs, {}};
    PlayHistory history;
};

inline std::shared_ptr<const SongList> songsIn(const DataFolder& data,
                                               std::vector<SharedSource> sources = {}) {
    TestLibrary library(data, builtInSource({}), std::move(sources));
    scanned(library);
    return library.songs();
}

}  // namespace koolkey::test
