#pragma once

#include "hands.h"

namespace koolkey::charting {

// Returns a pseudo-random number that depends on the arguments alone, on every compiler.
std::uint32_t diceOf(int take, std::size_t place, int purpose);

// The figure that a measure's runs of single notes make.
enum class Flow : std::uint8_t { RollRight, RollLeft, Stairs, Crossing, Trills, Tune };

// What the music asks of a row's lanes.
struct LaneWish {
    Flow flow = Flow::Tune;
    int place = 0;      // It places the pitch among its neighbours', in tenths of a lane.
    int direction = 0;  // Whether the pitch rose (1), stayed (0) or fell (-1) to get here.
    std::uint32_t whim = 0;
    LaneSet copy = 0;  // The row had these lanes when the measure came before, if it is to repeat them.
    LaneSet heldCopy = 0;

    int costOf(const Hands& before, LaneSet lanes, LaneSet heldLanes) const;
};

std::vector<LaneWish> laneWishesOf(const CueSheet& sheet, const ChartRows& rows, int take);

}  // namespace koolkey::charting
