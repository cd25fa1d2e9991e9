#include "app/widgets/grades.h"
#include <cmath>
namespace koolkey {

void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style) {
    ui.text(failed ? "F" : gradeName(grade), box,
            {style.size, failed ? kDanger : colorOf(grade), Weight::Display, Align::Center});
}

void drawGrade(Ui& ui, const Box& box, const ShownScore& score, double size) {
    const Style style{size, score.color, Weight::Display, Align::Center};
    drawFitted(ui, score.grade, box, style, 0.25);
}

void drawLargeScore(Ui& ui, Box box, const ShownScore& score, Color color) {
    const double height = box.height;
    const Box ring = box.cutLeft(height, height / 5);
    ui.panel(ring, kBackground.faded(0.7), height / 2);
    ui.outline(ring, score.color, height / 2, height / 18);
    drawGrade(ui, ring.inset(height / 7, 0), score, height * 0.56);
    if (!score.rules.empty()) ui.text(score.rules, box.cutBottom(16), kCaptionStyle);
    drawFitted(ui, score.accuracy, box, {height * 0.66, color, Weight::Display});
}

void drawShownScore(Ui& ui, Box& row, const ShownScore& score) {
    drawGrade(ui, row.cutLeft(36, 8), score, kHeadingStyle.size);
    Box figure = row.cutLeft(86);
    if (!score.rules.empty()) ui.text(score.rules, figure.cutBottom(13), {11, kMuted});
    ui.text(score.accuracy, figure, {18, kText, Weight::Bold});
}

}  // namespace koolkey
