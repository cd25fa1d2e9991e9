#pragma once

#include <cmath>

#include "render/stage_layout.h"

namespace koolkey {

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
