#include "render/generated_art.h"

#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "base/hash.h"
#include "render/canvas.h"
#include "render/pixel_rows.h"

namespace koolkey {
namespace {

// Each goes from the darkest colour to the lightest.
constexpr std::array<std::uint32_t, 4> kArtPalettes[] = {
    {0x140A33, 0x6A1B8C, 0xFF3D8B, 0xFFD36B}, {0x04142E, 0x0B4F8A, 0x1FC8DB, 0xD6FFF6},
    {0x1D0716, 0x8A1538, 0xFF6A3D, 0xFFE3A1}, {0x031C1F, 0x0A6158, 0x35E0A0, 0xF1FFB0},
    {0x0C0B38, 0x3730B8, 0xB06BFF, 0xFFD1F4}, {0x0A1230, 0x27408F, 0xFF7A8A, 0xFFE9C9},
    {0x170E2B, 0x14607F, 0xFFB547, 0xFFF5D6}, {0x1B0630, 0x9C1C7A, 0x46D6FF, 0xEAFBFF},
    {0x07122B, 0x1D3FC4, 0x4FA8FF, 0xFFF3B8}, {0x190A1E, 0x5B2A86, 0xFF9ECF, 0xFFFFFF}};

// Places are measured in heights of the picture, from its top middle.
class ArtPainter {
public:
    ArtPainter(std::string_view title, Size size) : size_(size) {
        const std::uint64_t seed = Hash().add(title).value();
        random_.seed(static_cast<std::uint32_t>(seed ^ (seed >> 32)));
        const auto& palette = kArtPalettes[random_() % std::size(kArtPalettes)];
        deep_ = Color::rgb(palette[0]);
        middle_ = Color::rgb(palette[1]);
        bright_ = Color::rgb(palette[2]);
        light_ = Color::rgb(palette[3]);
        sun_ = {between(-0.2, 0.2), between(0.36, 0.48)};
    }

    Image paint() {
        constexpr std::array kScenes{&ArtPainter::sunset, &ArtPainter::mountains, &ArtPainter::planet,
                                     &ArtPainter::city,   &ArtPainter::streaks,   &ArtPainter::ripples};
        const auto scene = kScenes[random_() % kScenes.size()];
        sky();
        (this->*scene)();
        return std::move(image_);
    }

private:
    // This is how far to each side the scenes go, which is enough for a 32:9 screen.
    static constexpr double kReach = 1.8;

    // The standard distributions differ between compilers.
    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(random_() % 4096) / 4096;
    }
    double pixels(double length) const { return length * size_.height; }
    PointF at(double x, double y) const { return {size_.width / 2.0 + pixels(x), pixels(y)}; }
    Rect box(double left, double top, double right, double bottom) const {
        return Rect::between(roundToInt(at(left, 0).x), roundToInt(pixels(top)), roundToInt(at(right, 0).x),
                             roundToInt(pixels(bottom)));
    }
    Canvas canvas() { return Canvas(image_); }

    // Fills a shape that has one span in each row. `spanAt` gives its left and right end at a height.
    template <class SpanAt, class ColorAt>
    void shape(double top, double bottom, const SpanAt& spanAt, const ColorAt& colorAt) {
        const Canvas target = canvas();
        const int last = std::min(roundToInt(pixels(bottom) + 0.5), size_.height);
        for (int y = std::max(0, roundToInt(pixels(top) - 0.5)); y < last; ++y) {
            const auto endsAt = [&](double row) {
                const auto [left, right] = spanAt(std::clamp(row / size_.height, top, bottom));
                return std::pair(at(left, 0).x, at(right, 0).x);
            };
            const auto [left0, right0] = endsAt(y);
            const auto [left1, right1] = endsAt(y + 1);
            const double left = (left0 + left1) / 2, leftRun = std::abs(left1 - left0) + 1;
            const double right = (right0 + right1) / 2, rightRun = std::abs(right1 - right0) + 1;
            const Color color = colorAt((y + 0.5) / size_.height);
            const int end = std::min(roundToInt(right + rightRun / 2), size_.width);
            const int solidEnd = std::min(roundToInt(right - rightRun / 2), end);
            for (int x = std::max(roundToInt(left - leftRun / 2), 0); x < end;) {
                const double covered = std::clamp((x + 0.5 - left) / leftRun + 0.5, 0.0, 1.0) -
                                       std::clamp((x + 0.5 - right) / rightRun + 0.5, 0.0, 1.0);
                const int width = covered >= 1 ? std::max(solidEnd - x, 1) : 1;
                target.fill({x, y, width, 1}, color.faded(covered));
                x += width;
            }
        }
    }

    void disc(PointF center, double radius, Color top, Color bottom) {
        shape(
            center.y - radius, center.y + radius,
            [&](double y) {
                const double half = std::sqrt(std::max(0.0, radius * radius - std::pow(y - center.y, 2)));
                return std::pair(center.x - half, center.x + half);
            },
            [&](double y) { return top.mixed(bottom, (y - center.y + radius) / (2 * radius)); });
    }

    // It is so smooth that a small one is painted, and enlarged.
    void sky() {
        constexpr int kRows = 36;
        Image small({std::max(1, kRows * size_.width / size_.height), kRows});
        for (int y = 0; y < kRows; ++y) {
            for (int x = 0; x < small.width(); ++x) {
                const double down = (y + 0.5) / kRows;
                const double across = (x + 0.5 - small.width() / 2.0) / kRows;
                const double away = std::hypot((across - sun_.x) * 0.62, down - sun_.y - 0.14);
                small.row(y)[x] = deep_.mixed(middle_, 0.35 * down + 0.9 * std::exp(-away * away * 3.5))
                                      .mixed(bright_, 0.6 * std::exp(-away * away * 13))
                                      .argb;
            }
        }
        image_ = scaled(small, size_);
    }

    void stars() {
        for (int i = 0; i < 220; ++i) {
            const PointF star{between(-kReach, kReach), between(0, 1)};
            const double radius = pixels(0.0007 + 0.002 * std::pow(between(0, 1), 4));
            canvas().fillCircle(at(star.x, star.y), std::max(radius, 0.6),
                                light_.faded((1 - 0.7 * star.y) * std::min(radius + 0.1, 1.0)));
        }
    }

    void ridge(double base, double height, Color top, Color bottom) {
        const double phase = between(0, 100);
        const auto peak = [](double x) { return std::abs(2 * (x - std::floor(x)) - 1); };
        std::vector<float> tops(size_.width);
        for (int x = 0; x < size_.width; ++x) {
            const double u = (x - size_.width / 2.0) / size_.height + phase;
            tops[x] = static_cast<float>(
                pixels(base - height * (0.6 * peak(u * 1.1) + 0.3 * peak(u * 2.63) + 0.1 * peak(u * 7.1))));
        }
        std::vector<std::uint8_t> covered(size_.width);
        for (int y = roundToInt(pixels(base - height) - 0.5); y < size_.height; ++y) {
            const std::uint32_t color = top.mixed(bottom, (y / pixels(1) - base + height) / 0.4).argb;
            if (y > pixels(base)) {
                fillRow(image_.row(y), size_.width, color);
                continue;
            }
            for (int x = 0; x < size_.width; ++x) {
                covered[x] = static_cast<std::uint8_t>(
                    255 * std::clamp(static_cast<float>(y + 1) - tops[x], 0.0F, 1.0F));
            }
            fillRowMasked(image_.row(y), covered.data(), size_.width, color);
        }
    }

    void sunset() {
        constexpr double kHorizon = 0.66;
        stars();
        const double radius = between(0.24, 0.31);
        const Rect lower = box(sun_.x - radius, sun_.y, sun_.x + radius, kHorizon).inset(-1, 0);
        const Image behind = canvas().clipped(lower).toImage();
        disc(sun_, radius, light_, bright_);
        for (int slit = 1; slit < 7; ++slit) {
            const double y = sun_.y + slit * 0.042;
            canvas()
                .clipped(box(-kReach, y, kReach, y + slit * 0.0036))
                .copy(behind, std::max(lower.x, 0), lower.y);
        }
        const Rect ground{0, roundToInt(pixels(kHorizon)), size_.width, size_.height};
        canvas().verticalGradient(ground.intersection(image_.bounds()), middle_.mixed(deep_, 0.4), deep_);
        const auto glow = [&](double y) { return bright_.faded(0.15 + 1.6 * (y - kHorizon)); };
        for (int line = -16; line <= 16; ++line) {
            const auto spanAt = [&](double y) {
                const double depth = 0.05 + y - kHorizon;
                return std::pair(sun_.x + (line * 0.8 - 0.008) * depth,
                                 sun_.x + (line * 0.8 + 0.008) * depth);
            };
            shape(kHorizon, 1, spanAt, glow);
        }
        for (int line = 0; line < 8; ++line) {
            const double y = kHorizon + 0.0062 * line * line;
            canvas().fill({0, roundToInt(pixels(y)), size_.width, std::max(1, roundToInt(pixels(0.003)))},
                          line == 0 ? light_.faded(0.7) : glow(y).faded(pixels(0.003) + 0.2));
        }
    }

    void mountains() {
        stars();
        const double radius = between(0.13, 0.2);
        disc(sun_, radius * 1.35, light_.faded(0.08), light_.faded(0.08));
        disc(sun_, radius, light_, light_.mixed(bright_, 0.6));
        for (int layer = 0; layer < 4; ++layer) {
            const Color top = middle_.mixed(bright_, layer == 0 ? 0.3 : 0).mixed(deep_, layer * 0.32);
            ridge(0.68 + layer * 0.11, 0.26 - layer * 0.02, top, top.mixed(bright_, 0.5 - layer * 0.16));
        }
    }

    void planet() {
        stars();
        const double radius = between(0.22, 0.28);
        const double tilt = between(-0.45, 0.45);
        const PointF center{sun_.x, sun_.y + 0.06};
        const auto halfRings = [&](double from) {
            constexpr int kSteps = 60;
            for (const double ring : {1.45, 1.58, 1.9}) {
                const auto point = [&](int step) {
                    const double angle = from + step * std::numbers::pi / kSteps;
                    const double x = std::cos(angle) * radius * ring;
                    const double y = std::sin(angle) * radius * ring * 0.24;
                    return at(center.x + x - y * tilt, center.y + y + x * tilt);
                };
                for (int step = 0; step < kSteps; ++step) {
                    canvas().line(point(step), point(step + 1), pixels(ring < 1.5 ? 0.012 : 0.005),
                                  light_.mixed(bright_, ring - 1.3));
                }
            }
        };
        halfRings(std::numbers::pi);
        disc(center, radius, light_.mixed(bright_, 0.45), middle_.mixed(deep_, 0.6));
        halfRings(0);
        for (const double side : {-1.0, 1.0}) {
            const PointF moon{center.x + side * between(0.55, 0.8), between(0.12, 0.88)};
            disc(moon, between(0.02, 0.06), bright_, middle_.mixed(deep_, 0.5));
        }
    }

    void city() {
        stars();
        disc({sun_.x, sun_.y - 0.06}, between(0.17, 0.24), light_, bright_);
        for (int layer = 0; layer < 3; ++layer) {
            const Color wall = middle_.mixed(deep_, 0.1 + layer * 0.43);
            for (double x = -kReach; x < kReach;) {
                const double width = between(0.06, 0.11) + layer * 0.02;
                const double top = between(0.44, 0.68) + layer * 0.12 - 0.12 * std::abs(x - sun_.x);
                canvas().verticalGradient(box(x, top, x + width, 1), wall,
                                          wall.mixed(bright_, 0.5 - layer * 0.23));
                for (int window = 0; window < layer * 9; ++window) {
                    const double left = x + 0.012 + 0.02 * std::floor(between(0, (width - 0.025) / 0.02));
                    const double y = top + 0.02 + 0.025 * std::floor(between(0, 12));
                    canvas().fill(box(left, y, left + 0.011, y + 0.007), light_.faded(between(0.2, 0.9)));
                }
                x += width;
            }
        }
    }

    void streaks() {
        const double lean = between(0.35, 0.8) * (sun_.x < 0 ? -1 : 1);
        for (int i = 0; i < 64; ++i) {
            const double x = between(-kReach, kReach) * (i % 2 == 0 ? 1 : 0.4);
            const double width = i < 16 ? between(0.12, 0.3) : 0.004 + 0.07 * std::pow(between(0, 1), 3);
            const double top = i < 16 ? 0 : between(-0.2, 0.6);
            const double length = i < 16 ? 1.3 : between(0.35, 0.9);
            const Color color = i < 16       ? (i % 3 == 0 ? bright_ : deep_).faded(0.5)
                                : i % 3 == 0 ? light_
                                             : bright_;
            shape(
                top, top + length,
                [&](double y) { return std::pair(x - (y - 0.5) * lean, x + width - (y - 0.5) * lean); },
                [&](double y) { return color.faded(1 - (y - top) / length); });
        }
    }

    void ripples() {
        const PointF center{sun_.x, sun_.y + 0.06};
        const double step = between(0.11, 0.16);
        for (int ring = 6; ring > 0; --ring)
            disc(center, 0.12 + ring * step, bright_.faded(0.13), deep_.faded(0.16));
        constexpr int kRays = 72;
        const double lobes = std::floor(between(3, 8));
        for (int ray = 0; ray < kRays; ++ray) {
            const double angle = ray * 2 * std::numbers::pi / kRays;
            const double length = between(0.3, 1) * (0.1 + 0.07 * std::sin(angle * lobes));
            const auto point = [&](double radius) {
                return at(center.x + std::cos(angle) * radius, center.y + std::sin(angle) * radius);
            };
            canvas().line(point(0.23), point(0.23 + length), pixels(0.009),
                          bright_.mixed(light_, length * 7));
        }
        disc(center, 0.2, light_, bright_);
        disc(center, 0.185, deep_, middle_.mixed(deep_, 0.4));
        disc(center, 0.06, light_, bright_);
    }

    Size size_;
    std::mt19937 random_;
    Color deep_, middle_, bright_, light_;
    PointF sun_;
    Image image_;
};

}  // namespace

Image generatedBackdrop(std::string_view title, Size size) {
    if (Rect::of(size).empty()) return {};
    // Thin lines and windows would be lost between the pixels of a thumbnail.
    constexpr int kLeastRows = 200;
    const int zoom = size.width < 4 * kLeastRows ? (kLeastRows + size.height - 1) / size.height : 1;
    Image image = ArtPainter(title, {size.width * zoom, size.height * zoom}).paint();
    if (zoom > 1) return scaled(image, size);
    return image;
}

}  // namespace koolkey
