#include "chart/velocities.h"

#include <cmath>

namespace koolkey {

std::vector<TimedValue> velocitiesWithTempo(std::span<const TimedValue> bpms,
                                            std::span<const TimedValue> multipliers, double mainBpm) {
    // Quaver uses this value.
    constexpr double kVelocityAtInfiniteBpm = 128;
    std::vector<TimedValue> velocities;
    velocities.reserve(bpms.size() + multipliers.size());
    double bpm = bpms.empty() ? mainBpm : bpms.front().value;
    while (!bpms.empty() || !multipliers.empty()) {
        TimedValue point;
        if (multipliers.empty() || (!bpms.empty() && bpms.front().time <= multipliers.front().time)) {
            bpm = bpms.front().value;
            point = {bpms.front().time, 1};
            bpms = bpms.subspan(1);
        } else {
            point = multipliers.front();
            multipliers = multipliers.subspan(1);
        }
        velocities.push_back(
            {point.time, std::isinf(bpm) ? kVelocityAtInfiniteBpm : point.value * bpm / mainBpm});
    }
    return velocities;
}

}  // namespace koolkey
