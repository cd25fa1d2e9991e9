#include "app/screens/results/part_rows.h"
#include "app/screens/results/result_cards.h"
#include "app/widgets/error_graphs.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

std::string msText(double ms) {
    return formatFixed(ms, 1) + " ms";
}

void drawLaneFigures(Ui& ui, const Box& box, const Controls& controls, const PlayAnalysis& analysis) {
    bool keysFit = true;
    for (int lane = 0; lane < kLaneCount; ++lane) keysFit &= controls.keyOf(laneAction(lane)).size() <= 3;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const PartFigures& figures = analysis.lanes[lane];
        const auto [accuracy, mean, deviation] = figureTexts(figures.score, figures.errors);
        Box column = box.column(lane, kLaneCount, 28);
        const Box top = column.cutTop(30, 2);
        keyCap(ui, top, keysFit ? controls.keyOf(laneAction(lane)) : std::to_string(lane + 1));
        ui.text(accuracy, top, kHeadingStyle.atRight());
        for (const auto& [name, value] :
             {std::pair{"Mean", mean}, std::pair{"Deviation", deviation},
              std::pair{"Misses", formatGrouped(figures.score.count(Verdict::Miss))}}) {
            const Box line = column.cutTop(20);
            ui.text(name, line, kNoteStyle);
            ui.text(value, line, kNoteStyle.in(kText).atRight());
        }
    }
}

void drawTimingReport(Ui& ui, Box box, const TimingSummary& timing) {
    const bool locked = 2 * timing.framesLocked > timing.frames;
    ui.text(locked ? "In step with the display's " + formatFixed(timing.displayHz, 2) + " Hz  ·  " +
                         formatGrouped(timing.missedRefreshes) + " missed"
                   : "Frames were not in step with the display",
            box.cutBottom(20), kNoteStyle);
    ui.text("Longest key gap " + msText(timing.longestKeyGapMs) + "  ·  Frames " + msText(timing.frameMsP50) +
                ", worst " + msText(timing.frameMsMax) + "  ·  " + countText(timing.underruns, "underrun") +
                "  ·  " + countText(timing.clockCorrections, "clock correction"),
            box.cutBottom(20), kNoteStyle);
    ui.paragraph(timing.sentence.translated(), box, kStrongStyle.in(colorOfReport(timing)));
}

}  // namespace

Color colorOfReport(const TimingSummary& timing) {
    return timing.judgementsAffected > 0 ? kWarm : kAccent;
}

void drawErrorTiles(Ui& ui, const Box& box, const ErrorStats& errors) {
    const bool any = errors.count > 0;
    statTile(ui, box.column(0, 3), "MEAN", any ? formatSigned(errors.mean, 1) + " ms" : "-");
    statTile(ui, box.column(1, 3), "DEVIATION", any ? msText(errors.deviation) : "-");
    statTile(ui, box.column(2, 3), "MEDIAN", any ? formatSigned(errors.median, 1) + " ms" : "-");
}

void drawTimingPage(Ui& ui, Box page, const Controls& controls, const PlayAnalysis& analysis,
                    const std::optional<TimingSummary>& timing) {
    if (timing) drawTimingReport(ui, card(ui, page.cutBottom(140, kGap), "TIMING REPORT"), *timing);
    drawLaneFigures(ui, card(ui, page.cutBottom(140, kGap), "LANES"), controls, analysis);
    Box errors = card(ui, page, "HOW FAR OFF YOUR PRESSES WERE");
    drawErrorTiles(ui, errors.cutTop(46, 10), analysis.errors);
    drawErrorHistogram(ui, errors, analysis);
}

}  // namespace koolkey
