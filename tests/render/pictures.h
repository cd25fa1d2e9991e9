#pragma once

#include <ostream>
#include <string>

#include "render/canvas.h"
#include "support/system.h"

namespace koolkey {

inline std::ostream& operator<<(std::ostream& out, const Rect& area) {
    return out << area.width << 'x' << area.height << " at " << area.x << ',' << area.y;
}

}  // namespace koolkey

namespace koolkey::test {

constexpr Color kRed = Color::rgb(0xFF0000);
constexpr Color kGreen = Color::rgb(0x00FF00);
constexpr Color kBlue = Color::rgb(0x0000FF);
constexpr Color kYellow = Color::rgb(0xFFFF00);

// The smallest rectangle around the pixels of exactly this colour.
Rect extentOf(const Image& image, Color color);
// The same for the pixels that differ between two images of one size.
Rect extentOfChange(const Image& before, const Image& after);

}  // namespace koolkey::test
