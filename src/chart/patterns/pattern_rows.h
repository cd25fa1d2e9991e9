#pragma once

#include <cstdint>
#include <vector>

#include "chart/chart.h"

namespace koolkey {

// The notes that start together.
struct PatternRow {
    Millis time = 0;
    Millis lastStart = 0;
    int notes = 0;
    std::uint8_t lanes = 0;      // Each lane is one bit.
    std::uint8_t holdLanes = 0;  // A hold starts in these lanes.
};

std::vector<PatternRow> patternRowsOf(const Chart& chart);

// std::popcount is a library call on the processors that the game is built for.
constexpr int lanesIn(unsigned lanes) {
    return static_cast<int>(0x4332'3221'3221'2110ULL >> (4 * lanes) & 0xF);
}

}  // namespace koolkey
