#pragma once

#include <span>
#include <vector>

namespace koolkey {

struct TimedValue {
    double time = 0;
    double value = 0;
};

// As in osu!, a velocity is the multiplier times the BPM over the main one, and each tempo sets the
// multiplier back to 1. All three lists are in order.
std::vector<TimedValue> velocitiesWithTempo(std::span<const TimedValue> bpms,
                                            std::span<const TimedValue> multipliers, double mainBpm);

}  // namespace koolkey
