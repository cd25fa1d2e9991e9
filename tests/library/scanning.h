#pragma once

#include "library/song_library.h"
#include "library/song_search.h"
#include "store/fixtures.h"
#include "support/manual_jobs.h"

namespace koolkey::test {

struct OwnJobs {
    ManualJobs jobs;
};

// A library with jobs of its own, which ends as the game's does.
struct TestLibrary : OwnJobs, SongLibrary {
    TestLibrary(const DataFolder& data, const SharedSource& builtIn, std::vector<SharedSource> sources)
        : SongLibrary(jobs, data, builtIn) {
        rescan(std::move(sources));
    }
    ~TestLibrary() {  // NOLINT(bugprone-exception-escape)
        close();
        jobs.drain();
    }
    TestLibrary(const TestLibrary&) = delete;
    TestLibrary& operator=(const TestLibrary&) = delete;

    Warnings takeWarnings() { return std::exchange(jobs.warnings, {}); }
};

template <class Condition>
void stepUntil(TestLibrary& library, Condition condition) {
    while (!condition()) REQUIRE(library.jobs.step());
}

inline const SongList& scanned(TestLibrary& library) {
    stepUntil(library, [&] { return !library.progress().scanning; });
    return *library.songs();
}

// "Title:Easy,Hard Other:Easy"
inline std::string found(const SongList& songs, const SongQuery& query = {}) {
    std::string text;
    for (const FoundSongs rows = searchSongs(songs, query); const FoundSet& row : rows.sets) {
        text += (text.empty() ? "" : " ") + row.set->title;
        for (const MapInfo* map : row.maps) text += (map == row.maps.front() ? ':' : ',') + map->version;
    }
    return text;
}

inline std::string foundIn(const SongList& songs, const Collection& collection) {
    const std::set<MapKey> members(collection.maps.begin(), collection.maps.end());
    return found(songs, {.only = &members});
}

}  // namespace koolkey::test
