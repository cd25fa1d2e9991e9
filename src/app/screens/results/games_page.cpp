#include "app/screens/results/result_cards.h"
#include "app/widgets/grades.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

void drawRulesetCard(Ui& ui, const Box& frame, const RulesetScore& score) {
    ui.panel(frame);
    Box box = frame.inset(20, 14);
    Box head = box.cutTop(54, 6);
    ui.text(accuracyText(score.accuracy), head.cutRight(150), kBannerStyle.atRight());
    if (!score.confirmed) ui.text(tr("games.unconfirmed"), head.cutBottom(20), {13, kWarm});
    ui.text(score.name, head, kHeadingStyle);
    int judged = 0;
    for (const RulesetCount& each : score.counts) judged += each.count;
    const double lineHeight = std::min(box.height / kRulesetVerdictCount, 34.0);
    for (const RulesetCount& each : score.counts) {
        Box line = box.cutTop(lineHeight);
        ui.text(each.name, line.cutLeft(84), kNoteStyle);
        ui.text(formatGrouped(each.count), line.cutRight(52, 8), kNoteStyle.in(kText).atRight());
        progressBar(ui, line.centered(line.width, 5), static_cast<double>(each.count) / std::max(judged, 1),
                    &each == &score.counts.back() ? colorOf(Verdict::Miss) : kMuted);
    }
}

}  // namespace

void drawGamesPage(Ui& ui, Box page, const RulesetScores& scores) {
    const Box note = page.cutTop(44, kGap);
    ui.panel(note);
    ui.text(tr("games.note"), note.inset(16, 0), kNoteStyle.in(kText));
    const std::array<Box, 2> rows{page.cutTop((page.height - kGap) / 2, kGap), page};
    for (int index = 0; index < std::ssize(scores); ++index)
        drawRulesetCard(ui, rows[index / 2].column(index % 2, 2, kGap), scores[index]);
}

}  // namespace koolkey
