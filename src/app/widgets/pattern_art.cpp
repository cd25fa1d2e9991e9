#include "app/widgets/pattern_art.h"

#include "base/text.h"

namespace koolkey {
namespace {

struct SketchRow {
    double place = 0;  // It goes from 0, at the keys, to 1.
    std::string_view lanes;
    double held = 0;
};

using PatternSketch = std::array<SketchRow, 5>;

constexpr PatternSketch evenSketch(const std::array<std::string_view, 5>& rows) {
    PatternSketch sketch;
    for (std::size_t i = 0; i < rows.size(); ++i) sketch[i] = {static_cast<double>(i) / 4, rows[i]};
    return sketch;
}

constexpr PerPattern<PatternSketch> kPatternSketches{
    evenSketch({"1", "3", "2", "4", "1"}),
    evenSketch({"13", "2", "14", "3", "24"}),
    evenSketch({"124", "3", "12", "4", "123"}),
    evenSketch({"2", "2", "2", "2", "2"}),
    evenSketch({"123", "234", "124", "1234", "134"}),
    PatternSketch{{{0, "1"}, {0.1, "2"}, {0.2, "3"}, {0.72, "24"}, {1, "2"}}},
    PatternSketch{{{0, "1", 0.7}, {0.25, "3", 0.75}, {0.6, "4", 0.4}, {0, "4"}, {1, "2"}}},
};

}  // namespace

std::string patternLabel(Pattern pattern) {
    return patternTitle(pattern).translated();
}

std::string ratingText(double rating) {
    return formatFixed(rating, 1);
}

void drawPatternPicture(const Ui& ui, const Box& box, Pattern pattern) {
    const double edge = std::max(box.width / 12, 2.5);
    ui.panel(box, kBackground.faded(0.85), 2 * edge);
    const Box field = box.inset(edge, edge + 1);
    const double thickness = std::max(field.height / 10, 3.0);
    const double reach = field.height - thickness;
    const Color color = patternColor(pattern);
    for (const SketchRow& row : kPatternSketches[patternIndex(pattern)]) {
        const double top = field.y + reach * (1 - row.place);
        for (const char name : row.lanes) {
            const Box lane = field.column(name - '1', kLaneCount, field.width / 24);
            if (row.held > 0) {
                const Box body{lane.x, top - reach * row.held, lane.width, reach * row.held + thickness};
                ui.panel(body.inset(lane.width / 6, 0), color.faded(0.55), thickness / 3);
            }
            ui.panel({lane.x, top, lane.width, thickness}, color, thickness / 3);
        }
    }
}

void drawPatternExplained(Ui& ui, Box box, Pattern pattern) {
    drawPatternPicture(ui, box.cutLeft(box.height, 10), pattern);
    const std::string meaning = patternMeaning(pattern);
    const Style style = ui.textWidth(meaning, kNoteStyle) <= box.width ? kNoteStyle : Style{11, kMuted};
    Box lines = box.centered(box.width, 20 + std::min(ui.paragraphHeight(meaning, box.width, style), 32.0));
    ui.text(patternLabel(pattern), lines.cutTop(20), kStrongStyle.in(patternColor(pattern)));
    ui.paragraph(meaning, lines, style);
}

}  // namespace koolkey
