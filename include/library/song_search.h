#pragma once

#include <set>
#include <span>

#include "library/numbered_records.h"
#include "library/search_table.h"
#include "store/song_order.h"

namespace koolkey {

struct SongQuery {
    // Words, all of which must be found, and filters: "camellia stars>3 bpm<=180 length<2:30 grade>=A".
    std::string_view text;
    SongOrder order = SongOrder::Title;
    Rate rate;  // Filters go by the figures at this rate.
    // If given, only sets whose keys are in it.
    const std::set<std::string>* favourites = nullptr;
    // If given, only its maps.
    const Collection* collection = nullptr;
    std::span<const MapKey> without = {};
    // For the list that is searched. Without them, no map has been played.
    const NumberedRecords* records = nullptr;
};

// Points into the list that was searched.
struct FoundSet {
    const SongSet* set = nullptr;
    std::span<const MapInfo* const> maps;  // Those that match, easiest first; never empty.
    const MapNumber* numbers = nullptr;    // Of `maps`.
};

// The sets share one list of maps, since one each would cost a keystroke thousands of allocations.
struct FoundSongs {
    FoundSongs() = default;
    explicit FoundSongs(std::size_t mostMaps);
    // A copy's sets would point into the original.
    FoundSongs(FoundSongs&&) = default;
    FoundSongs& operator=(FoundSongs&&) = default;

    SearchTable<FoundSet> sets;
    SearchTable<const MapInfo*> maps;
    SearchTable<MapNumber> numbers;
};

FoundSongs searchSongs(const SongList& songs, const SongQuery& query);

// A sentence about the first thing in the text that looks like a filter and is none. Empty if all is well.
std::string problemWithSearch(std::string_view text);

}  // namespace koolkey
