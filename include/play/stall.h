#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "play/judgement.h"

namespace koolkey {

enum class StallKind : std::uint8_t { Frame, KeyGap, Underrun, ClockCorrection };

struct Stall {
    StallKind kind = StallKind::Frame;
    Millis time = 0;  // The stall ended at this song time.
    double ms = 0;    // Its length, or the size of the correction.
};

// Returns the indices of the judgements that the stall may have cost. Both lists are one play's, in order.
std::vector<std::size_t> judgementsCostBy(const Stall& stall, std::span<const Judgement> judgements,
                                          std::span<const LaneEdge> edges);

}  // namespace koolkey
