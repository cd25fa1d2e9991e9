#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/time.h"

namespace koolkey {

// A lane's key going down or up, in real time.
struct LaneEdge {
    Millis time = 0;
    int lane = 0;
    bool down = false;

    friend bool operator==(const LaneEdge&, const LaneEdge&) = default;
};

enum class Verdict : std::uint8_t { Kool, Cool, Good, Bad, Miss };
constexpr int kVerdictCount = 5;

enum class NotePart : std::uint8_t { Tap, Head, Tail };

// The largest error, early or late, that still earns each verdict.
struct HitWindows {
    Millis kool;
    Millis cool;
    Millis good;
    Millis bad;
};
constexpr HitWindows kPressWindows{16, 35, 85, 140};
// Bad is for early releases only: a hold that is kept past the Good window is given a Good.
constexpr HitWindows kReleaseWindows{24, 52, 127, 210};

struct Judgement {
    Millis noteTime = 0;  // For a tail it is the note's end.
    int lane = 0;
    int index = 0;  // It is an index into Chart::timing[lane].
    NotePart part = NotePart::Tap;
    Verdict verdict = Verdict::Miss;
    std::optional<Millis> error;  // Late is positive. A Miss or an unreleased hold has none.
    Millis settledAt = 0;         // It is the edge's time or the deadline, never a frame's time.

    friend bool operator==(const Judgement&, const Judgement&) = default;
};

// `distance` is the size of an error.
Verdict verdictWithin(const HitWindows& windows, std::int64_t distance);
std::string_view verdictName(Verdict verdict);
int verdictPoints(Verdict verdict);
// Returns what a press with this error earns if it takes its note.
Verdict verdictOfPress(Millis error);

}  // namespace koolkey
