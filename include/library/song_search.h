#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "library/song_list.h"
#include "play/score.h"
#include "store/song_order.h"

namespace koolkey {

// What a map's plays come to, for filters, orders and groups.
struct PlayStats {
    std::int64_t lastPlayed = 0;
    int plays = 0;               // It counts every rate, and failed plays too.
    std::optional<Grade> grade;  // It is that of the best play with the chosen mods.
};

struct SongQuery {
    // Words, all of which must be found, and filters: "camellia stars>3 bpm<=180 length<2:30 grade>=A".
    std::string_view text;
    SongOrder order = SongOrder::Title;
    Rate rate;            // Filters go by the figures at this rate.
    bool inStars = true;  // Otherwise a set's maps are ordered, and maps are grouped, by their rating.
    // Each of these three that is given narrows the list.
    const std::set<std::string>* favourites = nullptr;
    const std::set<MapKey>* only = nullptr;
    const std::set<MapKey>* without = nullptr;
    std::function<PlayStats(MapKey)> statsOf = [](MapKey) { return PlayStats(); };
    bool withGenerated = true;  // A filter in the text goes before it.
};

// It points into the list that was searched.
struct FoundSet {
    const SongSet* set = nullptr;
    // These are the maps that match, easiest first. There is at least one.
    std::span<const MapInfo* const> maps;
};

struct FoundSongs {
    std::vector<FoundSet> sets;
    // The sets' maps lie in it. A list for each set would take longer to make and free than the search takes.
    std::unique_ptr<const MapInfo*[]> maps;
    std::size_t mapCount = 0;  // A map counts once, and an unmade song not at all.
};

// In any order, unmade songs come after all that have maps.
FoundSongs searchSongs(const SongList& songs, const SongQuery& query);
// Gives a sentence about the first thing in the text that looks like a filter and is none, or nothing.
std::string problemWithSearch(std::string_view text);
bool searchFiltersByStars(std::string_view text);

}  // namespace koolkey
