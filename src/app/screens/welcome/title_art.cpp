#include "app/screens/welcome/title_art.h"

#include <algorithm>
#include <cmath>

namespace koolkey {
namespace {

constexpr double kRoadLaneWidth = 96;

}  // namespace

void drawLogo(Ui& ui, const Box& box) {
    constexpr std::string_view kName = "Koolkey";
    constexpr int kBands = 10;
    constexpr int kDepth = 9;
    const Style style{box.height, kText, Weight::Display};
    for (int depth = kDepth; depth > 0; --depth) {
        ui.text(kName, {box.x + depth, box.y + depth, box.width, box.height},
                style.in(kPink.mixed(kBackground, 0.06 * depth)));
    }
    ui.text(kName, box, style);
    // The lower half turns from white to the accent's colour.
    for (int band = 0; band < kBands; ++band) {
        ui.clipTo({box.x - kDepth, box.y + box.height * (0.42 + 0.04 * band), box.width, box.height});
        ui.text(kName, box, style.in(kText.mixed(kAccent, (band + 1.0) / kBands)));
    }
    ui.clipTo(ui.screen());
}

TitleRoad::TitleRoad(const Box& screen) : bottom_(screen.bottom()) {
    // These are the places in the picture, which is 1920 by 1080 and covers the window.
    const double scale = std::max(screen.width / 1920, screen.height / 1080);
    sun_ = {screen.centerX() + 480 * scale, screen.centerY() + 160 * scale};
    line_ = {std::min(sun_.x, screen.right() - 300), std::max(bottom_ - 124, sun_.y + 60)};
}

PointF TitleRoad::pointAt(double across, double nearness) const {
    const double x = line_.x + (across - kLaneCount / 2.0) * kRoadLaneWidth;
    return {sun_.x + (x - sun_.x) * nearness, sun_.y + (line_.y - sun_.y) * nearness};
}

Box TitleRoad::bounds() const {
    const double nearest = (bottom_ - sun_.y) / (line_.y - sun_.y);
    const double left = pointAt(-0.2, nearest).x;
    return {left, sun_.y - 2, std::max(pointAt(kLaneCount + 0.2, nearest).x, sun_.x) - left,
            bottom_ - sun_.y + 2};
}

Box TitleRoad::keyPlace(int lane) const {
    const PointF middle = pointAt(0.65 + 0.9 * lane, 1 + 30 / (line_.y - sun_.y));
    return {middle.x - 34, middle.y - 19, 68, 38};
}

// It goes by rows, which costs a small part of what a polygon does.
void TitleRoad::fill(const Ui& ui, double from, double to, double farthest, double nearest,
                     Color color) const {
    const Canvas& canvas = ui.canvas();
    const double scale = canvas.bounds().height / bottom_;
    const double depth = line_.y - sun_.y;
    const double top = pointAt(0, farthest).y * scale;
    const double bottom = pointAt(0, nearest).y * scale;
    // An edge is as soft as it moves sideways in one row.
    const double soft = std::max(std::abs(pointAt(from, 1).x - sun_.x) / depth, 1.0);
    for (int y = static_cast<int>(top); y < bottom; ++y) {
        const Color shade = color.faded(std::min(y + 1.0, bottom) - std::max<double>(y, top));
        const double nearness = ((y + 0.5) / scale - sun_.y) / depth;
        const double left = pointAt(from, nearness).x * scale;
        const double right = pointAt(to, nearness).x * scale;
        const auto beyond = [soft](int x, double edge) {
            return std::clamp((x + 0.5 - edge) / soft + 0.5, 0.0, 1.0);
        };
        for (int x = static_cast<int>(left - soft); x < right + soft;) {
            const double cover = beyond(x, left) - beyond(x, right);
            const int run = cover < 1 ? 1 : std::max(static_cast<int>(right - soft) - x, 1);
            canvas.fill({x, y, run, 1}, shade.faded(cover));
            x += run;
        }
    }
}

void TitleRoad::draw(Ui& ui, const Chart& chart, double time) const {
    constexpr double kHalfwayMs = 700;
    constexpr double kAheadMs = 5000;
    constexpr double kNoteMs = 90;
    constexpr double kGlowMs = 260;
    const double nearest = (bottom_ - sun_.y) / (line_.y - sun_.y);
    const auto nearnessAt = [time](double at) { return 1 / (1 + std::max(at - time, 0.0) / kHalfwayMs); };
    fill(ui, 0, kLaneCount, 0.01, nearest, kBackground.faded(0.9));
    for (int edge = 0; edge <= kLaneCount; ++edge) {
        const bool outer = edge % kLaneCount == 0;
        const double half = outer ? 0.03 : 0.008;
        fill(ui, edge - half, edge + half, 0.01, nearest, outer ? kPink : kMuted.faded(0.5));
    }
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Color color = lane == 0 || lane == kLaneCount - 1 ? kText : kAccent;
        for (const Note& note : chart.timing[lane]) {
            if (note.end < time - kGlowMs || note.start > time + kAheadMs) continue;
            if (note.start <= time) {
                const double glow = 1 - std::max(time - note.end, 0.0) / kGlowMs;
                for (const double reach : {0.55, 0.7, 0.85})
                    fill(ui, lane, lane + 1, reach, 1, kAccent.faded(0.16 * glow));
            }
            if (note.end <= time) continue;
            if (note.hold)
                fill(ui, lane + 0.2, lane + 0.8, nearnessAt(note.end), nearnessAt(note.start),
                     color.faded(0.5));
            fill(ui, lane + 0.06, lane + 0.94, nearnessAt(std::max<double>(note.start, time) + kNoteMs),
                 nearnessAt(note.start), color);
        }
    }
    ui.line(pointAt(0, 1), pointAt(kLaneCount, 1), 3, kWarm);
}

}  // namespace koolkey
