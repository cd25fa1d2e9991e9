#pragma once

#include <set>

#include "coach/report.h"
#include "library/song_list.h"

namespace koolkey {

// Explore stands in while neither a weakness nor a habit is known.
enum class Purpose { WarmUp, Weakness, Habit, Explore, Push };

struct Suggestion {
    Purpose purpose = Purpose::WarmUp;
    SongList::Place place;
    Rate rate;
    Pattern pattern = Pattern::Stream;  // What it was chosen for, or else its main one.
    std::string reason;                 // A sentence.
};

// What the report does not know.
struct SuggestionContext {
    std::int64_t now = 0;  // Milliseconds since 1970.
    std::set<MapKey> hidden;
    std::vector<MapKey> begun;  // In this run, oldest first, whether or not they were finished.
    std::uint64_t shuffle = 0;  // Another number gives other maps, where several fit about as well.
};

struct Advice {
    std::vector<Suggestion> suggestions;  // Of different songs, in the order of their purposes.
    std::size_t next = 0;                 // The one to play now, unless there are none.
};

Advice advise(const CoachReport& report, const SongList& songs, const SuggestionContext& context);

// "Warm up"
std::string_view purposeLabel(Purpose purpose);

}  // namespace koolkey
