#include "render/bursts.h"

#include <cmath>
#include <numbers>

#include "render/effects.h"
#include "render/sprite_maker.h"

namespace koolkey {
namespace {

// Lengths are in lane widths.
struct BurstShape {
    float reach = 0;
    float core = 0;
    float flare = 0;   // It lies along the line.
    float pillar = 0;  // It shoots up the lane.
    bool diamond = false;
    int sparks = 0;
};

constexpr std::array<BurstShape, 3> kBurstShapes{{{0.5F, 0.46F, 0.72F, 1.15F, false, 10},
                                                  {0.56F, 0.3F, 0.6F, 0.7F, true, 4},
                                                  {0.36F, 0.22F, 0, 0, false, 0}}};
constexpr int kBurstFrames = 9;
constexpr float kFlatSquash = 2.6F;
constexpr float kPillarReach = 0.16F;

// It is 1 at 0, and falls smoothly to nothing at `reach`.
float bump(float distance, float reach) {
    const float left = reach - std::abs(distance);
    return left > 0 ? left * left / (reach * reach) : 0;
}

// Spreads indices evenly from 0 to 1, in an order that looks random.
double scattered(int index) {
    return std::fmod((index + 1) * std::numbers::phi, 1.0);
}

// Light that is stronger than the colour turns white.
std::uint32_t lightOf(Color color, float strength) {
    const float colored = std::min(strength, 1.0F);
    const float white = std::clamp(strength - 1, 0.0F, 1.0F);
    const auto channel = [&](int full) {
        return static_cast<int>(static_cast<float>(full) * colored + static_cast<float>(255 - full) * white);
    };
    return Color::of(channel(color.red()), channel(color.green()), channel(color.blue()), 0).argb;
}

void drawTwinkle(const Canvas& canvas, PointF at, double radius, Color color) {
    canvas.line({at.x - radius, at.y}, {at.x + radius, at.y}, radius * 0.25, color);
    canvas.line({at.x, at.y - radius}, {at.x, at.y + radius}, radius * 0.25, color);
    canvas.fillCircle(at, radius * 0.42, color);
}

// `grown` and `left` go from 0 to 1 and from 1 to 0.
Image burstFrame(const BurstShape& shape, Color color, int lane, bool flat, float grown, float left) {
    const int across = roundToInt(0.66 * lane);
    const int up = roundToInt(std::max(shape.reach + 0.06F, shape.pillar) * 1.0 * lane);
    Image image({2 * across, 2 * up});
    const float ring = shape.reach * (0.4F + 0.6F * grown);
    const float thickness = 0.025F + 0.06F * left;
    const float core = shape.core * (flat ? 0.95F : 0.72F);  // A round one shows below the line too.
    const float step = 1 / static_cast<float>(lane);
    for (int row = 0; row < 2 * up; ++row) {
        const float rise = (static_cast<float>(up - row) - 0.5F) * step;
        const float y = rise < 0 && flat ? -rise * kFlatSquash : std::abs(rise);
        const float pillar = 2.4F * left * bump(y, rise > 0 ? shape.pillar : shape.pillar * 0.6F);
        const float flare = 2.6F * left * bump(rise, 0.03F + 0.06F * left);
        const float body = std::max(ring + thickness, core);
        const float width = flare > 0 ? 1 : (y < body ? body : (pillar > 0 ? kPillarReach : 0));
        for (int column = 0; column < std::min(across, static_cast<int>(width / step)); ++column) {
            const float x = (static_cast<float>(column) + 0.5F) * step;
            const float radius = std::sqrt(x * x + y * y);
            const float out = (shape.diamond ? x + y : radius) - ring;
            const float strength =
                left * left * (1.5F * bump(out, thickness) + (out < 0 ? 0.4F * bump(out, ring) : 0)) +
                2.6F * left * bump(radius, core) + flare * bump(x, shape.flare) +
                pillar * bump(x, kPillarReach * (0.4F + 0.6F * left));
            image.row(row)[across + column] = image.row(row)[across - 1 - column] = lightOf(color, strength);
        }
    }
    for (int spark = 0; spark < shape.sparks; ++spark) {
        const double angle = (flat ? 2.5 : 2 * std::numbers::pi) * ((spark + 0.5) / shape.sparks - 0.5);
        const double tip = (0.45 + 0.55 * grown) * (0.62 + 0.38 * scattered(spark));
        const auto at = [&](double share) {
            return PointF{across * (1 + 0.95 * std::sin(angle) * share),
                          up * (1 - 0.9 * std::cos(angle) * share)};
        };
        const Color bright = color.mixed(kWhite, 0.7 * left);
        Canvas(image).line(at(tip * (1 - 0.5 * left * left)), at(tip), lane * 0.016,
                           bright.faded(0.7 * left));
        drawTwinkle(Canvas(image), at(tip), lane * (0.025 + 0.035 * left), bright.faded(1.8 * left));
    }
    return image;
}

Image crossFrame(Color color, int lane, float grown, float left) {
    const int half = roundToInt(0.3 * lane);
    Image image({2 * half, 2 * half});
    for (const double x : {-1.0, 1.0}) {
        for (const double y : {-1.0, 1.0}) {
            const auto at = [&](double share) {
                return PointF{half * (1 + x * share), half * (1 + y * share)};
            };
            Canvas(image).line(at(0.1 + 0.3 * grown), at(0.5 + 0.35 * grown), lane * 0.055,
                               color.faded(left));
        }
    }
    return image;
}

}  // namespace

Animation makeHitBurst(Verdict verdict, int laneWidth, bool flat, bool motion) {
    // These are deeper than the words' colours, since added light pales.
    constexpr std::array kColors{Color::rgb(0x18D8F0), Color::rgb(0xFFA814), Color::rgb(0x3C74FF)};
    const auto index = static_cast<std::size_t>(verdict);
    std::vector<Sprite> frames;
    for (int frame = 0; verdict != Verdict::Miss && frame < kBurstFrames; ++frame) {
        const float left = 1 - static_cast<float>(frame) / kBurstFrames;
        const float grown = motion ? 1 - left * left * left : 0.5F;
        frames.emplace_back(asAddedLight(
            verdict == Verdict::Bad
                ? crossFrame(colorOf(verdict), laneWidth, grown, left)
                : burstFrame(kBurstShapes[index], kColors[index], laneWidth, flat, grown, left)));
    }
    return {std::move(frames), kHitBurstMs / kBurstFrames};
}

Animation makeHoldSparks(int laneWidth, bool motion) {
    constexpr int kFrames = 10;
    constexpr int kSparks = 14;
    constexpr double kFrameMs = 33;
    std::vector<Sprite> frames;
    for (int frame = 0; frame < (motion ? kFrames : 1); ++frame) {
        Image image({laneWidth, laneWidth});
        for (int spark = 0; spark < kSparks; ++spark) {
            const double age = std::fmod(1.0 * frame / kFrames + 1.0 * spark / kSparks, 1.0);
            const double side = spark % 2 == 0 ? 1 : -1;
            const double out = 0.42 - 0.3 * std::pow(scattered(spark), 2) * (1 - age / 2);
            const double up = 0.12 + age * (0.45 + 0.38 * scattered(3 * spark));
            const PointF at{laneWidth * (0.5 + side * out), laneWidth * (1 - up)};
            const Color color = kWhite.mixed(Color::rgb(0xFF9A1F), 0.2 + 1.6 * age).faded(1.9 - 1.8 * age);
            Canvas(image).line(at, {at.x, at.y + laneWidth * 0.12}, laneWidth * 0.014, color.faded(0.5));
            drawTwinkle(Canvas(image), at, laneWidth * (0.075 - 0.045 * age), color);
        }
        frames.emplace_back(asAddedLight(std::move(image)));
    }
    return {std::move(frames), kFrameMs};
}

Sprite makeGlow(int width) {
    constexpr int kRows = 64;
    Image image({width, kRows});
    for (int y = 0; y < kRows; ++y)
        std::fill_n(image.row(y), width, lightOf(kWhite, bump(static_cast<float>(kRows - y), kRows + 1)));
    return Sprite(std::move(image));
}

}  // namespace koolkey
