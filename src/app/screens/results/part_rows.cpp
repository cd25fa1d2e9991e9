#include "app/screens/results/part_rows.h"

#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kRowPictureSize = 40;

}  // namespace

std::array<std::string, 3> figureTexts(const Score& score, const ErrorStats& errors) {
    const bool hit = errors.count > 0;
    return {score.judged() > 0 ? accuracyText(score.accuracy()) : "-",
            hit ? tr("ui.ms", formatSigned(errors.mean, 1)) : "-",
            hit ? tr("ui.ms", formatFixed(errors.deviation, 1)) : "-"};
}

std::string handLabel(Hand hand) {
    return tr(hand == Hand::Left ? "figures.left_hand" : "figures.right_hand");
}

void drawHandPicture(const Ui& ui, const Box& box, Hand hand) {
    const Box keys = box.centered(box.width, box.width * 0.45);
    for (int lane = 0; lane < kLaneCount; ++lane)
        ui.panel(keys.column(lane, kLaneCount, 2), handOf(lane) == hand ? kAccent : kLine, 2);
}

void drawRowName(Ui& ui, Box box, Pattern pattern) {
    drawPatternExplained(ui, box.centered(box.width, kRowPictureSize), pattern);
}

void drawRowName(Ui& ui, Box box, Hand hand) {
    drawHandPicture(ui, box.cutLeft(kRowPictureSize, 10), hand);
    ui.text(handLabel(hand), box, kStrongStyle);
}

}  // namespace koolkey
