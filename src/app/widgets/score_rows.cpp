#include "app/widgets/score_rows.h"

#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

void drawOsuMark(Ui& ui, Box box) {
    const Style style{11, kOsuPink, Weight::Bold};
    const Box badge = box.cutLeft(ui.textWidth("osu!", style) + 12).inset(0, 1);
    ui.panel(badge, kOsuPink.faded(0.18), 6);
    ui.text("osu!", badge, style.centered());
}

}  // namespace

void drawScoreRow(Ui& ui, const Box& box, const PlaySummary& play, bool highlighted) {
    if (highlighted) ui.panel(box.inset(0, 1), kRaised, 8);
    Box rest = box.inset(8, 4);
    drawGradeLetter(ui, rest.cutLeft(36, 8), play.score.grade(), play.failed, kHeadingStyle);
    ui.text(accuracyText(play.score.accuracy()), rest.cutLeft(86), {18, kText, Weight::Bold});
    Box upper = rest.cutTop(rest.height / 2);
    upper.cutRight(ui.text(dateText(play.playedAt), upper, kCaptionStyle.atRight()), 8);
    upper.cutLeft(ui.text(formatGrouped(play.score.total), upper, kNoteStyle.in(kText)), 8);
    if (play.fromOsu) drawOsuMark(ui, upper);
    const std::string figures =
        formatGrouped(play.score.maxCombo) + " combo  ·  ±" + formatFixed(play.deviation, 1) + " ms";
    rest.cutLeft(ui.text(figures, rest, {12, kMuted}), 8);
    ui.text(modsLabel(play.mods), rest, kCaptionStyle.in(kWarm).atRight());
}

void drawScoreList(Ui& ui, Box box, const ScoreList& list, int& firstShown) {
    const int shown = static_cast<int>(box.height / kScoreRowHeight);
    firstShown = std::clamp(firstShown, list.selected - shown + 1, list.selected);
    scrollBar(ui, {box.right() + 5, box.y, 4, box.height}, firstShown, shown, list.count);
    for (int index = firstShown; index < std::min(firstShown + shown, list.count); ++index) {
        const Box row = box.cutTop(kScoreRowHeight);
        const bool hovered = ui.clickable(row, [onClick = list.onClick, index] { onClick(index); });
        drawScoreRow(ui, row, list.playAt(index), hovered || index == list.selected);
        if (index == list.selected) ui.outline(row.inset(0, 1), list.outline, 8);
    }
}

}  // namespace koolkey
