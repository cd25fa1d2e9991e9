#pragma once

#include <algorithm>
#include <cstdint>

namespace koolkey {

// Rounds halves up, so that a distance rounds the same anywhere on the screen.
constexpr int roundToInt(double value) {
    const double shifted = value + 0.5;
    const int whole = static_cast<int>(shifted);
    return whole - (shifted < whole ? 1 : 0);
}

struct Size {
    int width = 0;
    int height = 0;

    friend bool operator==(Size, Size) = default;
};

// The place of a pixel.
struct Point {
    int x = 0;
    int y = 0;
};

// This is a place between pixels: (0.5, 0.5) is the middle of the first one.
struct PointF {
    double x = 0;
    double y = 0;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect between(int left, int top, int right, int bottom) {
        return {left, top, right - left, bottom - top};
    }
    static constexpr Rect of(Size size) { return {0, 0, size.width, size.height}; }

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr int centerX() const { return x + width / 2; }
    constexpr int centerY() const { return y + height / 2; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return empty() ? 0 : std::int64_t{width} * height; }
    constexpr bool contains(int px, int py) const {
        return px >= x && px < right() && py >= y && py < bottom();
    }

    constexpr Rect moved(int dx, int dy) const { return {x + dx, y + dy, width, height}; }
    // Negative amounts grow it.
    constexpr Rect inset(int dx, int dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
    constexpr Rect inset(int all) const { return inset(all, all); }
    // Returns a rectangle of that size with the same middle.
    constexpr Rect centered(Size inner) const {
        return {x + (width - inner.width) / 2, y + (height - inner.height) / 2, inner.width, inner.height};
    }
    constexpr Rect intersection(const Rect& other) const {
        const Rect common = between(std::max(x, other.x), std::max(y, other.y),
                                    std::min(right(), other.right()), std::min(bottom(), other.bottom()));
        return common.empty() ? Rect{} : common;
    }
    constexpr bool overlaps(const Rect& other) const { return !intersection(other).empty(); }
    // Returns the smallest rectangle that holds both.
    constexpr Rect united(const Rect& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                       std::max(bottom(), other.bottom()));
    }

    friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace koolkey
