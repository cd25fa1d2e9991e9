#pragma once

#include "base/hash.h"
#include "simfile.h"

namespace koolkey {

constexpr double kSmBpmUnlessGiven = 60;

// "beat=value", or for a speed, "beat=value=span=unit".
struct SmEntry {
    double beat = 0;
    double value = 0;
    double spanBeats = 0;
};

struct SmTiming {
    double offsetSeconds = 0;
    std::array<std::vector<SmEntry>, kSmListCount> lists;
    Hash written;  // It hashes the numbers as the file gives them.

    // Reading stops one past the limit.
    std::size_t entryCount() const;
};

// Leaves only valid entries, with a warp's value its length, and with warps in place of negative values.
SmTiming readSmTiming(const SmTimingTags& tags, SimfileKind kind, bool warpsGiveEnds,
                      double offsetUnlessGiven, LineLog& log);

}  // namespace koolkey
