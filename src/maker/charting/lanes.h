#pragma once

#include "base/lanes.h"
#include "rows.h"

namespace koolkey::charting {

constexpr LaneSet kAllLanes = (1 << kLaneCount) - 1;

constexpr LaneSet mirroredLanes(LaneSet lanes) {
    return static_cast<LaneSet>((lanes & 1) << 3 | (lanes & 2) << 1 | (lanes & 4) >> 1 | (lanes & 8) >> 3);
}

// What a player's hands have just done, and so what each next row would cost them.
class Hands {
public:
    // This is the cost of something that a mapper would not write. Matters of taste cost far less.
    static constexpr int kFault = 2000;

    // Takes over from notes that are there already.
    void follow(std::span<const OsuDraft::Key> keys);

    // Returns the lanes that are neither held nor just used.
    LaneSet freeLanes(const ChartLevel& level, Millis time) const;
    // Returns the cost.
    int play(const ChartRecipe& recipe, const ChartRow& row, LaneSet lanes, LaneSet heldLanes);

    // Returns the lanes of so many rows ago; 0 is the last row.
    LaneSet earlier(int rows) const {
        return static_cast<LaneSet>(history_ >> (kLaneCount * rows) & kAllLanes);
    }
    // Hands in the same situation are about to face the same choices.
    unsigned situation() const { return static_cast<unsigned>(history_ & 0xFF) | unsigned{lastHeld_} << 8; }

private:
    int cycleLength(int period) const;
    int runCost(const ChartRecipe& recipe, const ChartRow& row, LaneSet lanes, Millis gap);
    int wearCost(LaneSet lanes);

    std::uint64_t history_ = 0;  // The last row is in the lowest bits.
    Millis lastTime_ = -kNeverMs;
    PerLane<Millis> releasedAt_{-kNeverMs, -kNeverMs, -kNeverMs, -kNeverMs};
    PerLane<std::uint8_t> anchor_{};  // Notes in the lane with at most one row between them.
    PerLane<int> wear_{};             // It counts recent notes, and decays.
    PerLane<int> total_{};
    std::array<std::uint8_t, kAllLanes + 1> shapeWear_{};
    std::uint8_t oneHandRows_ = 0;
    LaneSet lastHeld_ = 0;
};

// Returns a pseudo-random number that depends on the arguments alone, on every compiler.
std::uint32_t diceOf(int take, std::size_t place, int purpose);

// The figure that a measure's runs of single notes make.
enum class Flow : std::uint8_t { RollRight, RollLeft, Stairs, Crossing, Trills, Tune };

// What the music asks of a row's lanes.
struct LaneWish {
    Flow flow = Flow::Tune;
    bool rolls = false;
    int place = 0;      // It places the pitch among its neighbours', in tenths of a lane.
    int direction = 0;  // Whether the pitch rose (1), stayed (0) or fell (-1) to get here.
    std::uint32_t whim = 0;
    LaneSet copy = 0;  // The row had these lanes when the measure came before, if it is to repeat them.
    LaneSet heldCopy = 0;

    int costOf(const Hands& before, LaneSet lanes, LaneSet heldLanes) const;
};

std::vector<LaneWish> laneWishesOf(const CueSheet& sheet, const ChartRows& rows, int take);

}  // namespace koolkey::charting
