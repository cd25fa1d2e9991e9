#include "render/lettering.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include "base/text.h"

namespace koolkey {
namespace {

// A glyph is strokes with a bar between them. A stroke is "x,y" corners on a grid 4 wide and 6 tall, and a
// corner marked * is rounded.
constexpr std::pair<char, std::string_view> kGlyphStrokes[] = {
    {'0', "2,0 4,0* 4,6* 0,6* 0,0* 2,0"},
    {'1', "0.9,1 2.4,0 2.4,6"},
    {'2', "0.2,0 4,0* 4,3* 0,3* 0,6 4,6"},
    {'3', "0.1,0 4,0* 4,3* 1.3,3|1.3,3 4,3* 4,6* 0.1,6"},
    {'4', "0,0 0,3.8* 3.9,3.8|3.9,0 3.9,6"},
    {'5', "3.8,0 0.1,0 0.1,2.8 4,2.8* 4,6* 0.1,6"},
    {'6', "3.4,0 0,0* 0,6* 4,6* 4,2.8* 0,2.8"},
    {'7', "0,0 4,0 1.5,6"},
    {'8', "2,0 3.9,0* 3.9,3* 0.1,3* 0.1,0* 2,0|2,3 4,3* 4,6* 0,6* 0,3* 2,3"},
    {'9', "0.6,6 4,6* 4,0* 0,0* 0,3.2* 4,3.2"},
    {'A', "0,6 0,0* 4,0* 4,6|0,3.6 4,3.6"},
    {'B', "0,3 0,0 3.7,0* 3.7,3* 0,3|0,3 4,3* 4,6* 0,6 0,3"},
    {'C', "3.8,0 0,0* 0,6* 3.8,6"},
    {'D', "0,0 4,0* 4,6* 0,6 0,0"},
    {'E', "3.7,0 0,0 0,6 3.7,6|0,3 3.1,3"},
    {'F', "3.7,0 0,0 0,6|0,3 3.1,3"},
    {'G', "3.6,0 0,0* 0,6* 4,6* 4,3.1 2.4,3.1"},
    {'H', "0,0 0,6|4,0 4,6|0,3 4,3"},
    {'I', "0,0 0,6"},
    {'J', "3.4,0 3.4,6* 0,6* 0,4.3"},
    {'K', "0,0 0,6|3.9,0 1.4,3 4,6|0,3 1.4,3"},
    {'L', "0,0 0,6 3.5,6"},
    {'M', "0,6 0,0 2.5,3.8 5,0 5,6"},
    {'N', "0,6 0,0 4,6 4,0"},
    {'O', "2,0 4,0* 4,6* 0,6* 0,0* 2,0"},
    {'P', "0,6 0,0 4,0* 4,3.5* 0,3.5"},
    {'Q', "2,0 4,0* 4,6* 0,6* 0,0* 2,0|2.4,4.4 4.1,6.7"},
    {'R', "0,6 0,0 4,0* 4,3.4* 0,3.4|2,3.4 4,6"},
    {'S', "3.8,0 0,0* 0,3* 4,3* 4,6* 0.2,6"},
    {'T', "0,0 4,0|2,0 2,6"},
    {'U', "0,0 0,6* 4,6* 4,0"},
    {'V', "0,0 2.1,6 4.2,0"},
    {'W', "0,0 1.2,6 3,1.6 4.8,6 6,0"},
    {'X', "0,0 4,6|4,0 0,6"},
    {'Y', "0,0 2,3.3 4,0|2,3.3 2,6"},
    {'Z', "0.1,0 4,0 0,6 4,6"},
    {' ', ""},
    {'.', "0,5.9 0,6"},
    {',', "0.3,5.7 0,6.6"},
    {':', "0,2 0,2.1|0,5.4 0,5.5"},
    {'!', "0,0 0,3.8|0,5.9 0,6"},
    {'?', "0,0 3.6,0* 3.6,3* 1.5,3 1.5,3.9|1.5,5.9 1.5,6"},
    {'\'', "0,0 0,1.3"},
    {'/', "2.4,0 0,6"},
    {'%', "4,0.3 0.4,5.7|0.3,0.4 0.3,1.3|4.1,4.7 4.1,5.6"},
    {'+', "0,3.2 3.6,3.2|1.8,1.4 1.8,5"},
    {'-', "0,3.2 2.6,3.2"},
    {'x', "0,2.4 3.2,6|3.2,2.4 0,6"},
};

// These are in units of the grid. The capitals come out as tall as those of the system's fonts.
constexpr double kStrokeWidth = 1.3;
constexpr double kLetterGap = 2.2;
constexpr double kLetterSlant = 0.16;
constexpr double kGridPerEm = (6 + kStrokeWidth) / 0.72;

struct Glyph {
    std::vector<std::pair<PointF, PointF>> segments;
    double width = 0.6;
};

std::vector<PointF> pointsOfStroke(std::string_view stroke) {
    constexpr double kRounding = 1.45;
    constexpr int kStepsInCorner = 6;
    const std::vector<std::string_view> words = split(stroke, ' ');
    const auto corner = [&](std::size_t index) {
        std::string_view word = words[index].substr(0, words[index].find('*'));
        const double x = *parseNumber(takePiece(word, ','));
        return PointF{x, *parseNumber(word)};
    };
    std::vector<PointF> points;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const PointF at = corner(i);
        if (!words[i].ends_with('*')) {
            points.push_back(at);
            continue;
        }
        const auto toward = [at](PointF other) {
            const double share = kRounding / std::hypot(other.x - at.x, other.y - at.y);
            return PointF{(other.x - at.x) * share, (other.y - at.y) * share};
        };
        const PointF in = toward(corner(i - 1));
        const PointF out = toward(corner(i + 1));
        for (int step = 0; step <= kStepsInCorner; ++step) {
            const double angle = step * std::numbers::pi / 2 / kStepsInCorner;
            const double left = 1 - std::sin(angle);
            const double gone = 1 - std::cos(angle);
            points.push_back({at.x + in.x * left + out.x * gone, at.y + in.y * left + out.y * gone});
        }
    }
    return points;
}

const std::map<char32_t, Glyph>& letteringGlyphs() {
    static const auto glyphs = [] {
        std::map<char32_t, Glyph> all;
        for (auto [character, strokes] : kGlyphStrokes) {
            Glyph& glyph = all[static_cast<char32_t>(character)];
            if (!strokes.empty()) glyph.width = 0;
            while (!strokes.empty()) {
                const std::vector<PointF> points = pointsOfStroke(takePiece(strokes, '|'));
                for (std::size_t i = 1; i < points.size(); ++i)
                    glyph.segments.emplace_back(points[i - 1], points[i]);
                glyph.width = std::max(glyph.width, std::ranges::max(points, {}, &PointF::x).x);
            }
            // Every digit has the same width, so that a running number stands still.
            if (character >= '0' && character <= '9') glyph.width = 4;
        }
        return all;
    }();
    return glyphs;
}

// An x after a digit is the sign of a rate, and stays small.
char32_t letteredForm(std::u32string_view text, std::size_t index) {
    const char32_t character = text[index];
    if (character == U'x' && index > 0 && text[index - 1] >= U'0' && text[index - 1] <= U'9')
        return character;
    return character >= U'a' && character <= U'z' ? character - U'a' + U'A' : character;
}

void strokeSegment(Mask& mask, PointF from, PointF to, double radius) {
    const auto within = [](double value, int size) { return std::clamp(static_cast<int>(value), 0, size); };
    const int left = within(std::min(from.x, to.x) - radius - 1, mask.size.width);
    const int right = within(std::max(from.x, to.x) + radius + 2, mask.size.width);
    const int bottom = within(std::max(from.y, to.y) + radius + 2, mask.size.height);
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double inverse = 1 / std::max(dx * dx + dy * dy, 1e-9);
    for (int y = within(std::min(from.y, to.y) - radius - 1, mask.size.height); y < bottom; ++y) {
        std::uint8_t* const row = &mask.coverage[static_cast<std::size_t>(y) * mask.size.width];
        for (int x = left; x < right; ++x) {
            const double px = x + 0.5 - from.x;
            const double py = y + 0.5 - from.y;
            const double along = std::clamp((px * dx + py * dy) * inverse, 0.0, 1.0);
            const double distance =
                std::sqrt((px - along * dx) * (px - along * dx) + (py - along * dy) * (py - along * dy));
            const double coverage = std::clamp(radius - distance + 0.5, 0.0, 1.0);
            row[x] = std::max(row[x], static_cast<std::uint8_t>(255 * coverage));
        }
    }
}

class LetteringTypesetter final : public Typesetter {
public:
    explicit LetteringTypesetter(std::unique_ptr<Typesetter> system) : system_(std::move(system)) {}

    std::vector<int> extents(std::u32string_view text, Font font) override {
        if (!letters(text, font)) return system_->extents(text, systemFont(font));
        std::vector<int> ends;
        double pen = 0;
        for (std::size_t i = 0; i < text.size(); ++i) {
            pen += glyphAt(text, i).width + kLetterGap;
            ends.push_back(roundToInt(pen * font.pixels / kGridPerEm));
        }
        return ends;
    }

    Mask draw(std::u32string_view text, Font font, int width) override {
        if (!letters(text, font)) return system_->draw(text, systemFont(font), width);
        const Size size = maskSizeOf(font, width);
        Mask mask{size, std::vector<std::uint8_t>(Rect::of(size).area())};
        const double scale = font.pixels / kGridPerEm;
        double pen = kLetterGap / 2;
        const auto placed = [&](PointF point) {
            return PointF{marginOf(font) + (pen + point.x + (3 - point.y) * kLetterSlant) * scale,
                          baselineOf(font) + (point.y - 6 - kStrokeWidth / 2) * scale};
        };
        for (std::size_t i = 0; i < text.size(); ++i) {
            const Glyph& glyph = glyphAt(text, i);
            for (const auto& [from, to] : glyph.segments)
                strokeSegment(mask, placed(from), placed(to), kStrokeWidth / 2 * scale);
            pen += glyph.width + kLetterGap;
        }
        return mask;
    }

private:
    static bool letters(std::u32string_view text, Font font) {
        return font.weight == Weight::Display && canBeLettered(text);
    }
    static Font systemFont(Font font) { return {font.pixels, std::min(font.weight, Weight::Bold)}; }
    static const Glyph& glyphAt(std::u32string_view text, std::size_t index) {
        return letteringGlyphs().at(letteredForm(text, index));
    }

    std::unique_ptr<Typesetter> system_;
};

}  // namespace

bool canBeLettered(std::u32string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!letteringGlyphs().contains(letteredForm(text, i))) return false;
    }
    return true;
}

std::unique_ptr<Typesetter> withLettering(std::unique_ptr<Typesetter> system) {
    return std::make_unique<LetteringTypesetter>(std::move(system));
}

}  // namespace koolkey
