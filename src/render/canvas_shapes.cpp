// Each shape is a signed distance from its edge, negative inside.
#include <array>
#include <cmath>
#include <limits>

#include "render/canvas.h"
#include "render/pixel_rows.h"

namespace koolkey {
namespace {

constexpr double kSolid = 1e9;  // This is the thickness of an outline that leaves no hole.

double lengthOf(double x, double y) {
    return std::sqrt(x * x + y * y);
}

double coverageAt(double distance, double thickness) {
    return std::clamp(0.5 - distance, 0.0, 1.0) - std::clamp(0.5 - distance - thickness, 0.0, 1.0);
}

std::uint8_t coverageByte(double coverage) {
    return static_cast<std::uint8_t>(roundToInt(255 * coverage));
}

// `strip` is one row high.
void fillStrip(const Canvas& canvas, const Rect& strip, const std::uint8_t* coverage, Color color) {
    const Rect shown = canvas.clip().intersection(strip);
    if (shown.empty()) return;
    fillRowMasked(canvas.row(shown.y) + shown.x, coverage + (shown.x - strip.x), shown.width,
                  color.premultiplied());
}

// Paints the pixels of row y whose middles lie between `left` and `right`.
template <class Distance>
void shadeSpan(const Canvas& canvas, int y, double left, double right, double thickness, Color color,
               const Distance& distance) {
    const double clipLeft = canvas.clip().x;
    const double clipRight = canvas.clip().right();
    const int end = roundToInt(std::clamp(right, clipLeft, clipRight));
    const std::uint32_t pixel = color.premultiplied();
    for (int x = roundToInt(std::clamp(left, clipLeft, clipRight)); x < end; ++x) {
        const std::uint8_t coverage = coverageByte(coverageAt(distance(x + 0.5, y + 0.5), thickness));
        if (coverage != 0) fillRowMasked(canvas.row(y) + x, &coverage, 1, pixel);
    }
}

template <class Shade>
void forRowsBetween(const Canvas& canvas, double top, double bottom, const Shade& shade) {
    const double clipTop = canvas.clip().y;
    const double clipBottom = canvas.clip().bottom();
    const int end = roundToInt(std::clamp(bottom + 1, clipTop, clipBottom));
    for (int y = roundToInt(std::clamp(top - 1, clipTop, clipBottom)); y < end; ++y) shade(y);
}

}  // namespace

void Canvas::fillRounded(const Rect& area, double radius, Color color) const {
    outlineRounded(area, radius, kSolid, color);
}

void Canvas::outlineRounded(const Rect& area, double radius, double thickness, Color color) const {
    const Rect shown = clip_.intersection(area);
    if (shown.empty()) return;
    const PointF half{area.width / 2.0, area.height / 2.0};
    radius = std::clamp(radius, 0.0, std::min(half.x, half.y));
    const auto distance = [&](double x, double y) {
        const double dx = std::abs(x - area.x - half.x) - half.x + radius;
        const double dy = std::abs(y - area.y - half.y) - half.y + radius;
        return (dx > 0 && dy > 0 ? lengthOf(dx, dy) : std::max(dx, dy)) - radius;
    };
    // Paints rows that are covered alike: `end` pixels at each side mirror each other, and between them a
    // row is covered evenly.
    const auto shadeRows = [&](int top, int count, int step, int end) {
        const auto coverageOf = [&](double x) { return coverageAt(distance(x, top + 0.5), thickness); };
        const Color even = color.faded(coverageOf(area.x + half.x));
        const int joined = step == 1 ? count : 1;
        for (int i = 0; i < count; i += joined)
            fill({area.x + end, top + i * step, area.width - 2 * end, joined}, even);
        constexpr int kStrip = 64;
        std::array<std::uint8_t, kStrip> left{};
        std::array<std::uint8_t, kStrip> right{};
        for (int done = 0; done < end; done += kStrip) {
            const int width = std::min(kStrip, end - done);
            for (int x = 0; x < width; ++x)
                left[x] = right[width - 1 - x] = coverageByte(coverageOf(area.x + done + x + 0.5));
            for (int i = 0; i < count; ++i) {
                fillStrip(*this, {area.x + done, top + i * step, width, 1}, left.data(), color);
                fillStrip(*this, {area.right() - done - width, top + i * step, width, 1}, right.data(),
                          color);
            }
        }
    };
    const auto atMostHalf = [](double reach, int size) {
        return static_cast<int>(std::min(std::ceil(reach), size / 2.0));
    };
    const double sideWidth = thickness < kSolid ? thickness : 0;
    const double reach = std::max(radius, sideWidth);
    const int cap = atMostHalf(reach, area.height);
    for (int row = 0; row < cap; ++row)
        shadeRows(area.y + row, 2, area.height - 1 - 2 * row, atMostHalf(reach, area.width));
    const int top = std::max(area.y + cap, shown.y);
    shadeRows(top, std::min(area.bottom() - cap, shown.bottom()) - top, 1, atMostHalf(sideWidth, area.width));
}

void Canvas::fillSlanted(const Rect& area, double lean, Color color) const {
    const Rect shown = clip_.intersection(area);
    for (int y = shown.y; y < shown.bottom(); ++y) {
        const double shift = lean * (area.bottom() - y - 0.5) / area.height;
        const double left = area.x + shift;
        const double right = area.right() - lean + shift;
        const auto first = static_cast<int>(std::ceil(left));
        const auto end = static_cast<int>(std::floor(right));
        fill({first - 1, y, 1, 1}, color.faded(first - left));
        fill({first, y, std::max(end - first, 0), 1}, color);
        fill({end, y, 1, 1}, color.faded(right - end));
    }
}

void Canvas::fillCircle(PointF center, double radius, Color color) const {
    outlineCircle(center, radius, kSolid, color);
}

void Canvas::outlineCircle(PointF center, double radius, double thickness, Color color) const {
    const auto distance = [&](double x, double y) { return lengthOf(x - center.x, y - center.y) - radius; };
    forRowsBetween(*this, center.y - radius, center.y + radius, [&](int y) {
        shadeSpan(*this, y, center.x - radius - 1, center.x + radius + 1, thickness, color, distance);
    });
}

void Canvas::line(PointF from, PointF to, double thickness, Color color) const {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double squaredLength = std::max(dx * dx + dy * dy, std::numeric_limits<double>::min());
    const auto distance = [&](double x, double y) {
        const double along = std::clamp(((x - from.x) * dx + (y - from.y) * dy) / squaredLength, 0.0, 1.0);
        return lengthOf(x - from.x - along * dx, y - from.y - along * dy) - thickness / 2;
    };
    const double reach = thickness / 2 + 1;
    forRowsBetween(*this, std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, [&](int y) {
        const double a =
            dy == 0 ? from.x : from.x + dx * std::clamp((y + 0.5 - reach - from.y) / dy, 0.0, 1.0);
        const double b = dy == 0 ? to.x : from.x + dx * std::clamp((y + 0.5 + reach - from.y) / dy, 0.0, 1.0);
        shadeSpan(*this, y, std::min(a, b) - reach, std::max(a, b) + reach, kSolid, color, distance);
    });
}

void Canvas::fillPolygon(std::span<const PointF> corners, Color color) const {
    if (corners.size() < 3) return;
    PointF least = corners.front();
    PointF most = least;
    double winding = 0;
    for (PointF previous = corners.back(); const PointF corner : corners) {
        least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
        most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
        winding += previous.x * corner.y - corner.x * previous.y;
        previous = corner;
    }
    if (winding == 0) return;
    const auto distance = [&](double x, double y) {
        double furthest = -kSolid / 2;
        for (PointF previous = corners.back(); const PointF corner : corners) {
            const double dx = corner.x - previous.x;
            const double dy = corner.y - previous.y;
            const double length = std::copysign(lengthOf(dx, dy), winding);
            if (length != 0)
                furthest = std::max(furthest, ((x - corner.x) * dy - (y - corner.y) * dx) / length);
            previous = corner;
        }
        return furthest;
    };
    forRowsBetween(*this, least.y, most.y,
                   [&](int y) { shadeSpan(*this, y, least.x - 1, most.x + 1, kSolid, color, distance); });
}

}  // namespace koolkey
