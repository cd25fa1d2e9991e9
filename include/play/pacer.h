#pragma once

#include <optional>

#include "base/time.h"

namespace koolkey {

// A frame limit is a number of frames a second, or one of these.
constexpr int kFollowDisplay = -1;
constexpr int kUnlimitedFrames = 0;

// This is what the compositor says of the display that it follows.
struct Blank {
    Instant at;  // It may be the last blank or the next.
    double periodMs = 0;
};

// This is how one frame stood to the display.
struct FramePacing {
    double displayHz = 0;
    bool locked = false;  // It is aimed at a blank that the compositor has told of.
    // It counts the refreshes that the previous frame left without a new picture.
    int missedRefreshes = 0;
};

// This is when to draw a frame and for which moment, with what the next plan needs to know.
struct FramePlan {
    Instant wakeAt;
    Instant shownAt;
    FramePacing pacing;

    double periodMs = 0;                 // It is learnt from the blanks, by our own clock.
    std::optional<Instant> confirmedAt;  // This is when the compositor last agreed with the plans.
    int disagreements = 0;               // It counts those in a row.
    // This is the blank that found the frame before this one finished.
    std::optional<Instant> previousTakenAt;
};

// Plans one frame for each refresh of a display. Call it as soon as the last frame is presented; the first
// `last` is an empty plan. `displayHz` is the rate of the window's monitor, and above zero. Without a blank,
// or with one that is stale or of another display, frames go on at the same spacing. A compositor that runs
// at a multiple of the rate is followed.
FramePlan planFrame(const FramePlan& last, Instant now, double displayHz, std::optional<Blank> blank);

// A wake so late that the planned blank has passed draws for the next.
FramePlan planAfterWaking(FramePlan plan, Instant now);

}  // namespace koolkey
