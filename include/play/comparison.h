#pragma once

#include <optional>
#include <vector>

#include "play/performance.h"

namespace koolkey {

// Where along a map one play did better than another. They may differ in rate and mods.
struct PlayComparison {
    struct Gain {
        TimeSpan span;        // In map time.
        double accuracy = 0;  // It is in points of the whole play's accuracy.
    };

    TimeSpan song;  // In map time.
    // Each is the accuracy that the first play gained in an equal slice of the song, or zero where either
    // judged nothing. For whole plays with the same notes, they add up to the difference in accuracy.
    std::vector<double> leads;
    // These are the tenths of the song in which each play gained most, if it gained anywhere.
    std::optional<Gain> firstGain;
    std::optional<Gain> secondGain;
};

PlayComparison comparePlays(const Chart& map, const Performance& first, const Performance& second);

}  // namespace koolkey
