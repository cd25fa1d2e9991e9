#pragma once

#include <span>

namespace koolkey {

// One measure of how a short run of notes was played.
struct Reading {
    double timeMs = 0;
    double value = 0;
    bool inside = false;  // It says which of the two groups the reading belongs to.
};

// The one-sided p-value for "readings inside are higher than the others", when readings that are near in time
// may be alike for other reasons. They must be in time order. It is 0.5 if a group is too small to tell.
double chanceOfHigher(std::span<const Reading> readings);

constexpr int kFewestReadings = 4;

}  // namespace koolkey
