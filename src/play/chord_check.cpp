#include "play/chord_check.h"

#include <algorithm>

namespace koolkey {
namespace {

// Pairs come first, then threes, then all four. The lowest bit is the first lane.
constexpr std::array<unsigned, KeyboardCheck::kChordCount> kCheckedChords{
    0b0011, 0b1100, 0b0110, 0b1001, 0b0101, 0b1010, 0b0111, 0b1110, 0b1011, 0b1101, 0b1111};

}  // namespace

KeyboardCheck::KeyboardCheck() {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        for (int lane = 0; lane < kLaneCount; ++lane)
            steps_[step].lanes[lane] = (kCheckedChords[step] >> lane & 1) != 0;
    }
}

void KeyboardCheck::apply(LaneEdge edge) {
    advanceTo(edge.time);
    if (keysDown_[edge.lane] == edge.down) return;
    keysDown_[edge.lane] = edge.down;
    std::optional<Millis>& releasedAt = releasedAt_[edge.lane];
    if (!edge.down) {
        releasedAt = edge.time;
    } else if (releasedAt && edge.time - *releasedAt < kChatterMs) {
        ++chatter_[edge.lane];
    }

    partlyHeldSince_.reset();
    if (awaitingRelease_) {
        awaitingRelease_ = keysDown_ != PerLane<bool>{};
    } else if (!finished() && keysDown_ == steps_[current_].lanes) {
        conclude(Outcome::Passed);
    } else if (!finished() && partlyHeld()) {
        partlyHeldSince_ = edge.time;
    }
}

void KeyboardCheck::advanceTo(Millis time) {
    if (partlyHeldSince_ && time - *partlyHeldSince_ >= kBlockedAfterMs) conclude(Outcome::Blocked);
}

void KeyboardCheck::skip() {
    if (!finished()) conclude(Outcome::Blocked);
}

int KeyboardCheck::blockedCount() const {
    return static_cast<int>(std::ranges::count(steps_, Outcome::Blocked, &Step::outcome));
}

// A wrong key is the player's slip, and says nothing about the keyboard.
bool KeyboardCheck::partlyHeld() const {
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (keysDown_[lane] && !steps_[current_].lanes[lane]) return false;
    }
    return keysDown_ != PerLane<bool>{};
}

void KeyboardCheck::conclude(Outcome outcome) {
    steps_[current_++].outcome = outcome;
    partlyHeldSince_.reset();
    awaitingRelease_ = keysDown_ != PerLane<bool>{};
}

}  // namespace koolkey
