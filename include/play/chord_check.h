#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "base/lanes.h"
#include "play/judgement.h"

namespace koolkey {

// Asks for each chord of two or more lanes in turn, to find those that the keyboard blocks and
// switches that chatter. Times are on any one clock.
class KeyboardCheck {
public:
    static constexpr int kChordCount = 11;
    // A chord counts as blocked if part of it is held this long without the rest arriving.
    static constexpr Millis kBlockedAfterMs = 3000;
    // No finger presses a key again this soon after letting it go.
    static constexpr Millis kChatterMs = 15;

    enum class Outcome : std::uint8_t { Waiting, Passed, Blocked };
    struct Step {
        PerLane<bool> lanes{};
        Outcome outcome = Outcome::Waiting;
    };

    KeyboardCheck();

    void apply(LaneEdge edge);
    void advanceTo(Millis time);
    // The player says that the chord does not register: it counts as blocked.
    void skip();

    bool finished() const { return current_ == kChordCount; }
    // Returns an index into steps(), or kChordCount when finished.
    int current() const { return current_; }
    std::span<const Step> steps() const { return steps_; }
    // The next chord counts only after every key has been let go.
    bool awaitingRelease() const { return awaitingRelease_; }
    bool keyDown(int lane) const { return keysDown_[lane]; }

    int blockedCount() const;
    const PerLane<int>& chatter() const { return chatter_; }

private:
    bool partlyHeld() const;
    void conclude(Outcome outcome);

    std::array<Step, kChordCount> steps_{};
    int current_ = 0;
    bool awaitingRelease_ = false;
    PerLane<bool> keysDown_{};
    PerLane<std::optional<Millis>> releasedAt_{};
    PerLane<int> chatter_{};
    std::optional<Millis> partlyHeldSince_;
};

}  // namespace koolkey
