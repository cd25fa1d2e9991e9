#pragma once

#include "chart/patterns.h"

namespace koolkey {

// The constants that were chosen with people's grades in view. The game uses only these values; others are
// for cross-validation. docs/internals/rating.md has the method.
struct PatternTuning {
    // Work is measured against a stroke with the hand's other finger, which counts as 1.
    double jumpWork = 1.25;       // A stroke goes to or from both fingers at once.
    double sameFingerWork = 1.5;  // The other finger has no stroke in between.
    double jackWork = 0.5;        // It is added if the finger also played the row before.
    double holdWork = 0.25;       // It is added for the release.
    // A grace note is nearly a jump. It counts in full from this share of its finger's own gap.
    double graceShare = 0.3;
    std::size_t rowsInWindow = 24;
    double staminaExponent = 0.03;  // Twice as much of the hard parts is 2% harder.

    // Rows get a pattern's name from these shares on, in percent.
    int jumpstreamChords = 23;
    int handstreamHands = 17;
    int jackRepeats = 45;  // A quick repeat counts twice.
    int chordjackRepeats = 30;
    int techOddities = 25;
    int holdsAmongNotes = 35;

    // A chart is named from these shares of its weight on: of one pattern, and of jacks and tech together.
    double leadingWeight = 0.3;
    double awkwardMixWeight = 0.4;
};

ChartPatterns findPatterns(const Chart& chart, const PatternTuning& tuning);

}  // namespace koolkey
