#include "app/screens/results/part_rows.h"
#include "app/screens/results/result_cards.h"
#include "app/widgets/error_graphs.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

void drawLaneFigures(Ui& ui, const Box& box, const Controls& controls, const PlayAnalysis& analysis) {
    bool keysFit = true;
    for (int lane = 0; lane < kLaneCount; ++lane) keysFit &= controls.keyOf(laneAction(lane)).size() <= 3;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const PartFigures& figures = analysis.lanes[lane];
        const auto [accuracy, mean, deviation] = figureTexts(figures.score, figures.errors);
        Box column = box.column(lane, kLaneCount, 28);
        const Box top = column.cutTop(30, 2);
        keyCap(ui, top, keysFit ? controls.keyOf(laneAction(lane)) : std::to_string(lane + 1));
        ui.text(accuracy, top, kBannerStyle.atRight());
        for (const auto& [name, value] :
             {std::pair{"figures.mean", mean}, std::pair{"figures.deviation", deviation},
              std::pair{"figures.misses", formatGrouped(figures.score.count(Verdict::Miss))}}) {
            const Box line = column.cutTop(20);
            ui.text(tr(name), line, kNoteStyle);
            ui.text(value, line, kNoteStyle.in(kText).atRight());
        }
    }
}

void drawTimingReport(Ui& ui, Box box, const TimingSummary& timing) {
    const bool locked = 2 * timing.framesLocked > timing.frames;
    ui.text(
        locked ? tr("report.in_step", formatFixed(timing.displayHz, 2), formatGrouped(timing.missedRefreshes))
               : tr("report.not_in_step"),
        box.cutBottom(20), kNoteStyle);
    const std::string figures =
        tr("report.figures", formatFixed(timing.frameMsP50, 1), formatFixed(timing.frameMsMax, 1),
           formatFixed(timing.longestKeyGapMs, 1), timing.underruns, timing.clockCorrections);
    drawFitted(ui, figures, box.cutBottom(20), kNoteStyle);
    ui.paragraph(timing.sentence.translated(), box, kStrongStyle.in(kWarm));
}

}  // namespace

void drawErrorTiles(Ui& ui, const Box& box, const ErrorStats& errors) {
    int column = 0;
    for (const auto& [name, ms] : {std::pair{"figures.mean", formatSigned(errors.mean, 1)},
                                   std::pair{"figures.deviation", formatFixed(errors.deviation, 1)},
                                   std::pair{"figures.median", formatSigned(errors.median, 1)}}) {
        Box tile = box.column(column++, 3, kGap);
        ui.text(tr(name), tile.cutTop(16), kCaptionStyle);
        drawFitted(ui, errors.count > 0 ? tr("ui.ms", ms) : "-", tile,
                   {tile.height * 0.76, kText, Weight::Display});
    }
}

void drawTimingPage(Ui& ui, Box page, const Controls& controls, const PlayAnalysis& analysis,
                    const std::optional<TimingSummary>& timing) {
    if (timing && timing->judgementsAffected > 0)
        drawTimingReport(ui, card(ui, page.cutBottom(140, kGap), tr("report.title")), *timing);
    drawLaneFigures(ui, card(ui, page.cutBottom(140, kGap), tr("figures.lanes")), controls, analysis);
    Box top = page.cutTop(88, kGap);
    ui.slab(top, kBackground.faded(0.72));
    top = top.inset(34, 10);
    drawErrorTiles(ui, top.cutLeft(top.width * 0.58, kGap), analysis.errors);
    const std::string help = tr("figures.help");
    ui.paragraph(
        help, top.centered(top.width, std::min(ui.paragraphHeight(help, top.width, kNoteStyle), top.height)),
        kNoteStyle);
    const Box errors = card(ui, page, tr("figures.histogram"));
    drawErrorHistogram(ui, errors, analysis);
}

}  // namespace koolkey
