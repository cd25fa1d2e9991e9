#pragma once

#include <cmath>
#include <vector>

#include "base/geometry.h"
#include "render/playfield_style.h"
#include "skin/skin_ini.h"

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
    // Returns all of the screen that the lane cover and the deck leave free.
    Rect uncovered() const { return oriented(Rect::between(0, coverY, size.width, deckY)); }
    // Returns the left and right side of each lane, and the outer sides of the cabinet.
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
    int deckY = 0;     // They are hidden below this, by the cabinet's deck.
    int wing = 0;      // This is how far the cabinet reaches to each side. It is 0 for an osu! skin.
};

// Turns scroll positions into the rows of falling notes and back, for one frame.
class ScrollWindow {
public:
    // `now` is the scroll position at the hit position.
    ScrollWindow(const StageLayout& layout, double scrollSpeed, double now)
        : hitY_(layout.hitY),
          pixelsPerPosition_(scrollSpeed * kUnitsPerMsAtSpeedOne * layout.unit),
          now_(now) {}

    int yOf(double position) const {
        return hitY_ - roundToInt(std::clamp((position - now_) * pixelsPerPosition_, -kFurthestPixels,
                                             kFurthestPixels));
    }
    double positionAt(int y) const { return now_ + (hitY_ - y) / pixelsPerPosition_; }

    // Returns where the cell of `position` ends, if the scroll is cut into cells so many pixels tall. Showing
    // one thing a cell bounds a frame's work. Cells move with the scroll, so the choice does not flicker.
    double cellEnd(double position, double pixels) const {
        const double length = pixels / pixelsPerPosition_;
        return (std::floor(position / length) + 1) * length;
    }

private:
    // This is osu!'s scale: at scroll speed 1, a note takes 11,485 ms to fall 402 units.
    static constexpr double kUnitsPerMsAtSpeedOne = 402.0 / 11485;
    static constexpr double kFurthestPixels = 1e8;

    int hitY_;
    double pixelsPerPosition_;
    double now_;
};

}  // namespace koolkey
