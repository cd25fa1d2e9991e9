#pragma once

#include <algorithm>

namespace koolkey {

// This is a rectangle in layout units. Layouts are made by cutting pieces off its sides.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    double centerX() const { return x + width / 2; }
    double centerY() const { return y + height / 2; }
    // Returns the place so far across, from 0 to 1.
    double across(double share) const { return x + width * std::clamp(share, 0.0, 1.0); }

    Box inset(double dx, double dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
    Box inset(double all) const { return inset(all, all); }
    Box centered(double innerWidth, double innerHeight) const {
        return inset((width - innerWidth) / 2, (height - innerHeight) / 2);
    }
    // Returns one of `count` equal columns.
    Box column(int index, int count, double gap = 0) const {
        const double each = (width - gap * (count - 1)) / count;
        return {x + index * (each + gap), y, each, height};
    }

    // Each returns the piece, and takes it and the gap away from this box.
    Box cutTop(double size, double gap = 0) {
        const Box piece{x, y, width, size};
        y += size + gap;
        height -= size + gap;
        return piece;
    }
    Box cutBottom(double size, double gap = 0) {
        const Box piece{x, bottom() - size, width, size};
        height -= size + gap;
        return piece;
    }
    Box cutLeft(double size, double gap = 0) {
        const Box piece{x, y, size, height};
        x += size + gap;
        width -= size + gap;
        return piece;
    }
    Box cutRight(double size, double gap = 0) {
        const Box piece{right() - size, y, size, height};
        width -= size + gap;
        return piece;
    }
};

}  // namespace koolkey
