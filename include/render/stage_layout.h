#pragma once

#include <vector>

#include "render/playfield_style.h"
#include "render/skin.h"

namespace koolkey {

constexpr double kSideMarginUnits = 14;

// This tells where a skin's parts go in a playfield of one size, in pixels. Places are those of notes that
// fall; oriented() gives the place on the screen.
struct StageLayout {
    StageLayout(Size area, const SkinIni& ini, const PlayfieldStyle& style);

    int pixels(double units) const { return roundToInt(units * unit); }
    // It is zero only for no units at all.
    int thickness(double units) const { return units > 0 ? std::max(1, pixels(units)) : 0; }
    Rect oriented(const Rect& falling) const {
        return upscroll ? Rect{falling.x, size.height - falling.bottom(), falling.width, falling.height}
                        : falling;
    }
    int orientedY(int falling) const { return upscroll ? size.height - falling : falling; }
    // Returns all of the screen that the lane cover leaves free.
    Rect uncovered() const { return oriented(Rect::between(0, coverY, size.width, size.height)); }
    // Returns the left and right side of each lane.
    std::vector<int> laneEdges() const;

    Size size;
    double unit = 1;      // It counts the pixels to a unit of the skin.
    double laneUnit = 1;  // This is the unit across the lanes, which the player may widen.
    // This is the unit beside the stage: less where room is short, and 0 where there is none.
    double sideUnit = 1;
    double noteScale = 1;
    bool upscroll = false;
    Rect stage;
    PerLane<Rect> lanes;
    int hitY = 0;      // This is where a note's lower edge is at its time.
    int hitShift = 0;  // This is how far the player has moved that, and the keys and lights with it.
    int coverY = 0;    // Notes are hidden above this.
};

}  // namespace koolkey
