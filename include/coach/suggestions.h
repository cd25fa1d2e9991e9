#pragma once

#include <map>
#include <set>

#include "coach/report.h"
#include "library/song_list.h"

namespace koolkey {

// Easier follows a poor play. Explore stands in while neither a weakness nor a habit is known.
enum class Purpose { Easier, WarmUp, Weakness, Habit, Explore, Push };

struct Suggestion {
    Purpose purpose = Purpose::WarmUp;
    SongList::Place place;
    Rate rate;
    Pattern pattern = Pattern::Stream;  // What it was chosen for, or else its main one.
    Message reason;                     // A sentence.

    double rating() const { return place.map->rating(rate); }
};

// What the player was offered in this run, and what they began.
class OfferLog {
public:
    void noteOffered(std::set<MapKey> maps) { offered_ = std::move(maps); }
    // The other maps of the latest offer have then been passed over.
    void noteBegun(MapKey map);

    // The oldest comes first, whether or not it was finished.
    const std::vector<MapKey>& begun() const { return begun_; }
    // Gives the maps that were passed over twice, until some plays later.
    const std::map<MapKey, int>& resting() const { return playsToRest_; }

private:
    std::set<MapKey> offered_;
    std::set<MapKey> passedOver_;
    std::map<MapKey, int> playsToRest_;
    std::vector<MapKey> begun_;
};

// What the report does not know.
struct SuggestionContext {
    std::int64_t now = 0;  // Milliseconds since 1970.
    std::set<MapKey> hidden;
    OfferLog offers;
    std::uint64_t shuffle = 0;  // Another number gives other maps, where several fit about as well.
};

struct Suggestions {
    std::vector<Suggestion> list;  // Of different songs, in the order of their purposes.
    std::size_t next = 0;          // The one to play now, unless there are none.
};

Suggestions suggestMaps(const CoachReport& report, const SongList& songs, const SuggestionContext& context);
// Finds a map that is harder than that rating for Push, and otherwise one that is easier.
std::optional<Suggestion> suggestStep(const CoachReport& report, const SongList& songs,
                                      const SuggestionContext& context, Purpose purpose, double rating);

}  // namespace koolkey
