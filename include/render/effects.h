#pragma once

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include "play/judgement.h"
#include "play/score.h"
#include "render/theme.h"

// These tell how the events of a play show.
namespace koolkey {

// Nothing large lights up again sooner than this, which keeps it under three times a second.
constexpr Millis kLeastFlashGapMs = 340;

constexpr Color colorOf(Verdict verdict) {
    return theme::kJudgementColors[static_cast<std::size_t>(verdict)];
}

constexpr Color colorOf(Grade grade) {
    return theme::kGradeColors[static_cast<std::size_t>(grade)];
}

// Goes from 1 at age 0 down to 0 at `lengthMs`. It falls in steps, so that a fast display need not repaint a
// slow fade in every frame.
inline double fadeOut(double ageMs, double lengthMs, int steps = 8) {
    return std::ceil(std::clamp(1 - ageMs / lengthMs, 0.0, 1.0) * steps) / steps;
}

// Returns the last few of a play's judgements or edges, newest first: all that can still have an effect on
// screen.
template <class Event>
auto newestOf(std::span<const Event> events) {
    constexpr std::size_t kMostLookedAt = 32;
    return events.last(std::min(events.size(), kMostLookedAt)) | std::views::reverse;
}

}  // namespace koolkey
