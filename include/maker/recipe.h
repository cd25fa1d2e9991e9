#pragma once

#include <cstdint>
#include <optional>

#include "chart/patterns.h"

namespace koolkey {

enum class TempoChoice : std::uint8_t { AsHeard, Half, Double };

// What the player chooses of how a song's maps are made.
struct Recipe {
    static constexpr int kLastTake = 9999;
    static constexpr int kLeastRating = 2;
    static constexpr int kMostRating = 20;
    static constexpr int kLeastBpm = 30;
    static constexpr int kMostBpm = 480;

    int take = 1;  // Each number gives other lanes.
    TempoChoice tempo = TempoChoice::AsHeard;
    std::optional<Pattern> lean;  // The charts get more of it.
    double rating = 0;            // It asks for one map of this rating. With 0 there are Easy to Expert.
    double bpm = 0;               // It replaces `tempo` and the BPM that is heard, unless it is 0.
    bool beginner = false;        // A Beginner without holds comes before Easy.
    bool noHolds = false;
    bool shortCut = false;  // The notes end with a phrase, after about two minutes.

    bool isValid() const {
        return take >= 1 && take <= kLastTake && tempo <= TempoChoice::Double &&
               (rating == 0 || (rating >= kLeastRating && rating <= kMostRating)) &&
               (bpm == 0 || (bpm >= kLeastBpm && bpm <= kMostBpm));
    }

    friend bool operator==(const Recipe&, const Recipe&) = default;
};

}  // namespace koolkey
