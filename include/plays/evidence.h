#pragma once

#include <memory>
#include <vector>

#include "chart/patterns.h"
#include "store/replay.h"

namespace koolkey {

// Raise it with every change to what gatherEvidence() gives. Stored evidence is then gathered again.
constexpr std::uint32_t kEvidenceVersion = 2;

// One hand's presses that hit.
struct HandPresses {
    std::int32_t count = 0;
    float meanError = 0;

    friend bool operator==(const HandPresses&, const HandPresses&) = default;
};

// The stretches of one play that have the same pattern, and about the same rating and speed.
struct Passage {
    Pattern pattern = Pattern::Stream;
    float rating = 0;  // Above 0.
    float bpm = 0;
    std::int32_t judged = 0;  // Above 0.
    float accuracy = 0;
    std::array<HandPresses, 2> hands{};  // Left, right.

    friend bool operator==(const Passage&, const Passage&) = default;
};

// All that the coach keeps of a play's keys. Ratings and speeds are those of the chart as it was played.
struct PlayEvidence {
    float rating = 0;
    Pattern main = Pattern::Stream;
    std::vector<Passage> passages;
    float stallCost = 0;  // The accuracy is this much higher without the notes that stalls touched.

    friend bool operator==(const PlayEvidence&, const PlayEvidence&) = default;
};

// Notes that a stall touched, or that passed while the player was away from the keys, are left out.
PlayEvidence gatherEvidence(const Performance& performance, std::span<const Stall> stalls = {});

}  // namespace koolkey
