#pragma once

#include <unordered_set>

#include "coach/suggestions.h"

namespace koolkey {

// Beyond these the music suffers, and another map is better.
constexpr Rate kSlowestSuggested{70};
constexpr Rate kFastestSuggested{150};

// Sets of one song by different mappers share little but the title.
std::uint64_t songOf(const SongSet& set);
// Returns a number from 0 to 1 that is always the same for these two.
double drawFor(std::uint64_t seed, MapKey map);

struct MapAim {
    Purpose purpose = Purpose::WarmUp;
    std::optional<Pattern> pattern = std::nullopt;
    // This is the rating that Easier must stay below, and that Push must exceed.
    std::optional<double> from = std::nullopt;
    // Any song, any rate and any distance from the aim will do.
    bool lastResort = false;
};

// Finds the library's best map and rate for one aim after another, each of another song.
class MapChooser {
public:
    MapChooser(const CoachReport& report, const SongList& songs, const SuggestionContext& context);

    // The suggestion has no reason yet.
    std::optional<Suggestion> take(const MapAim& aim);

private:
    struct Candidate {
        const SharedSet* set;
        const MapInfo* map;
        std::uint64_t song;
        double cost;  // Whatever the aim.
    };
    struct Fit {
        Rate rate;
        double cost = 0;
    };

    void restSongs(const SongList& songs, std::size_t songCount);
    std::optional<Fit> fitOf(const MapInfo& map, const MapAim& aim) const;

    const CoachReport& report_;
    const SuggestionContext& context_;
    std::vector<Candidate> candidates_;
    std::unordered_set<std::uint64_t> taken_;
    PerPattern<double> skills_{};
};

}  // namespace koolkey
