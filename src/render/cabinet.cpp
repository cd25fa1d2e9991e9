#include "render/cabinet.h"

#include "play/performance.h"
#include "render/effects.h"
#include "render/sprite_maker.h"

namespace koolkey {
namespace {

// Lengths are in units: outward from the stage, and up from the line.
constexpr double kRailUnits = 12;
constexpr double kShoulderUnits = 150;
constexpr double kLampsTopUnits = 110;
constexpr int kCabinetLamps = 6;

// Round notes are hit with their middles, so the line is not always at the hit position.
int cabinetLineY(const StageLayout& layout) {
    return layout.pixels(SkinIni{}.hitPosition) + layout.hitShift;
}

Image facingOut(Image image, bool right) {
    for (int y = 0; !right && y < image.height(); ++y) std::reverse(image.row(y), image.row(y + 1));
    return image;
}

// It is for the right side, and reaches from the top lamp down to the line.
Image lampsImage(const StageLayout& layout, double opacity) {
    const double unit = layout.unit;
    Image image({layout.wing, layout.pixels(kLampsTopUnits)});
    for (int lamp = 0; lamp < kCabinetLamps; ++lamp) {
        const double top = (1 + 16 * lamp) * unit;
        const std::array<PointF, 4> corners{{{13.5 * unit, top},
                                             {22 * unit, top + 8 * unit},
                                             {22 * unit, top + 18 * unit},
                                             {13.5 * unit, top + 10 * unit}}};
        const Color color = theme::kPink.mixed(theme::kAccent, lamp / (kCabinetLamps - 1.0));
        Canvas(image).fillPolygon(corners, color.faded(opacity));
    }
    return image;
}

}  // namespace

Image cabinetWing(const StageLayout& layout, bool right) {
    Image image({layout.wing, layout.size.height});
    const Canvas canvas(image);
    const int line = cabinetLineY(layout);
    const int edge = layout.thickness(1);
    for (int y = 0; y < image.height(); ++y) {
        const double above = (line - y) / layout.unit;
        const double reach = std::min((kRailUnits + std::max(kShoulderUnits - above, 0.0) / 2) * layout.unit,
                                      1.0 * layout.wing);
        const int width = static_cast<int>(reach);
        const double near = 1 - std::abs(above) / SkinIni{}.hitPosition;
        const Color steel = Color::rgb(0x12101F).mixed(Color::rgb(0x2B2850), near * near);
        const Color bevel = Color::rgb(0x3A3660).mixed(Color::rgb(0x8F8AD0), near * near);
        canvas.fill({0, y, width, 1}, steel);
        canvas.fill({width - 2 * edge, y, edge, 1}, theme::kBackground);
        canvas.fill({width - edge, y, edge, 1}, bevel);
        canvas.fill({width, y, 1, 1}, bevel.faded(reach - width));
        const Color neon = theme::kPink.mixed(theme::kAccent, 2.2 * near - 0.9);
        canvas.fill({0, y, layout.thickness(4), 1}, neon.faded(0.16));
        canvas.fill({0, y, layout.thickness(1.6), 1}, neon.faded(0.45 + 0.55 * near));
    }
    for (int notch = 0; notch < 3; ++notch) {
        const double y = line - (kShoulderUnits + 14 + 7 * notch) * layout.unit;
        canvas.line({5.5 * layout.unit, y}, {8.5 * layout.unit, y + 3 * layout.unit}, 1.6 * layout.unit,
                    theme::kMuted.faded(0.5));
    }
    canvas.blend(lampsImage(layout, 0.3), 0, line - layout.pixels(kLampsTopUnits));
    // An arrowhead points at the line.
    const double unit = layout.unit;
    const std::array<PointF, 3> arrow{
        {{13 * unit, 1.0 * line}, {22 * unit, line - 5.5 * unit}, {22 * unit, line + 5.5 * unit}}};
    canvas.fillPolygon(arrow, theme::kText.faded(0.85));
    return facingOut(std::move(image), right);
}

void drawCabinetBed(const Canvas& canvas, const StageLayout& layout) {
    const Rect& stage = layout.stage;
    const auto shade = [&](int top, int bottom, Color first, Color last) {
        canvas.verticalGradient(layout.oriented(Rect::between(stage.x, top, stage.right(), bottom)),
                                layout.upscroll ? last : first, layout.upscroll ? first : last);
    };
    const int line = cabinetLineY(layout);
    shade(line - layout.pixels(kShoulderUnits), line, kTransparent, Color::rgb(0x15133A));
    shade(line, layout.deckY, Color::rgb(0x15133A), theme::kBackground);
    shade(layout.deckY, stage.bottom(), Color::rgb(0x211E3E), Color::rgb(0x0E0C1A));
    canvas.fill(layout.oriented({stage.x, layout.deckY, stage.width, layout.thickness(1)}),
                Color::rgb(0x57528C));
}

// A chart keeps its bars, and so a bar is divided: by the main tempo if that fits it, and else into four.
double beatPulseAt(const Chart& chart, double time, double speed) {
    constexpr double kFadeMs = 260;
    constexpr double kLongestBarMs = 20'000;
    const auto next = std::ranges::upper_bound(chart.barLines, time, {}, &BarLine::time);
    if (next == chart.barLines.begin()) return 0;
    const double start = (next - 1)->time;
    const double beatMs = 60'000 / chart.info.mainBpm;
    const double length = next == chart.barLines.end() ? 4 * beatMs : next->time - start;
    const bool pulses = length >= kLeastFlashGapMs * speed && length < kLongestBarMs;
    if (!pulses || time - start >= length) return 0;

    const double fitting = std::min(length / beatMs, 64.0);
    int beats = std::abs(fitting - std::round(fitting)) < 0.02 ? std::max(roundToInt(fitting), 1) : 4;
    while (length / beats < kLeastFlashGapMs * speed) beats = beats % 2 == 0 ? beats / 2 : 1;
    // It has few steps, since each costs a frame the lamps' area.
    return fadeOut(std::fmod(time - start, length / beats), kFadeMs * speed, 4);
}

BeatPulse::BeatPulse(const StageLayout& layout, const PlayfieldStyle& style) : layout_(layout) {
    if (layout.wing == 0 || !style.flashes || !style.motion) return;
    const Image lit = asAddedLight(lampsImage(layout, 0.8));
    left_ = Sprite(facingOut(lit, false));
    right_ = Sprite(lit);
}

void BeatPulse::show(Scene& scene, const Chart& chart, double time, double speed) const {
    const double strength = beatPulseAt(chart, time, speed);
    const int line = cabinetLineY(layout_);
    const auto light = [&](const Sprite& lamps, int x) {
        const Rect place = Rect::of(lamps.size()).moved(x, line - lamps.height());
        scene.add({&lamps, layout_.oriented(place), kWhite.faded(strength), layout_.upscroll});
    };
    light(left_, layout_.stage.x - layout_.wing);
    light(right_, layout_.stage.right());
    scene.endGroup();
}

}  // namespace koolkey
