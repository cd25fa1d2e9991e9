#pragma once

#include "play/finding.h"
#include "play/performance.h"
#include "play/timing_report.h"

namespace koolkey {

// A play below this, which is where grade B begins, is a poor one.
constexpr int kPoorAccuracy = 80;

enum class AdviceKind { Offset, Easier, Weakness, Section, Harder, Steady };
// Returns the name that JSON has.
std::string_view adviceKindName(AdviceKind kind);

// The one thing to say after a play, and what it rests on.
struct PlayAdvice {
    AdviceKind kind = AdviceKind::Steady;
    Message text;              // It is one sentence.
    std::optional<Rate> rate;  // Easier and Harder have it, unless another map is the better way.

    // The rest holds whatever the kind.
    double rating = 0;              // It is that of the chart as it was played.
    Millis lateMs = 0;              // Adding it to the offset centres the presses. It is 0 with too few.
    std::vector<Finding> findings;  // The costliest comes first.
    std::optional<TimeSpan> drill;  // It is in map time. A play that lost nothing has none.
    PlayPart drilled;
};

// `map` is in map time. What the stalls may have caused counts for nothing. docs/internals/breakdown.md has
// the rules.
PlayAdvice adviseAfter(const Chart& map, const Performance& performance, std::span<const Stall> stalls = {});

}  // namespace koolkey
