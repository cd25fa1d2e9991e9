#pragma once

#include <string>
#include <vector>

#include <optional>
#include "library/song_search.h"

namespace koolkey {

// The sets of a search, in groups. A set is in each group that holds one of its maps, with those maps.
struct GroupedSongs : FoundSongs {
    struct Group {
        std::string name;
        int first = 0;  // It is an index into `sets`.
        int count = 0;  // It is never 0.
        int maps = 0;
    };

    std::vector<Group> groups;  // It is empty without grouping.
};

struct GroupingQuery {
    SongGrouping grouping = SongGrouping::None;
    std::vector<const Collection*> collections;
    std::string importedRoot;
};

struct DifficultyRange {
    Message name;
    int least = 0;
    std::optional<int> beyond;
};

// These divide all maps among them, by their stars or by their rating.
std::vector<DifficultyRange> difficultyRanges(bool inStars);

// Keeps the order of the sets within each group. `query` is the one that found them.
GroupedSongs groupSongs(FoundSongs found, const SongQuery& query, const GroupingQuery& by);

}  // namespace koolkey
