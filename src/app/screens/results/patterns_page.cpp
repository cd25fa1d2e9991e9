#include "app/screens/results/part_rows.h"
#include "app/screens/results/result_cards.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kFigureColumnWidth = 118;

// Cuts the columns of figures off the row, which is left with the room for its name.
std::array<Box, 4> cutFigureColumns(Box& row) {
    const Box columns = row.cutRight(4 * kFigureColumnWidth);
    return {columns.column(0, 4), columns.column(1, 4), columns.column(2, 4), columns.column(3, 4)};
}

void drawFigureCells(Ui& ui, Box& row, const PartFigures& figures, const Style& style) {
    const std::array<Box, 4> cells = cutFigureColumns(row);
    const auto texts = figureTexts(figures.score, figures.errors);
    for (std::size_t i = 0; i < texts.size(); ++i) ui.text(texts[i], cells[i], style.atRight());
    ui.text(formatGrouped(figures.score.count(Verdict::Miss)), cells[3], style.atRight());
}

void drawFigureHeads(Ui& ui, Box row) {
    constexpr std::array kHeads{"figures.accuracy", "figures.mean", "figures.deviation", "figures.misses"};
    const std::array<Box, 4> cells = cutFigureColumns(row);
    for (std::size_t i = 0; i < cells.size(); ++i) ui.text(tr(kHeads[i]), cells[i], kCaptionStyle.atRight());
}

// Its own line, and a line for each hand in it.
void drawPatternRow(Ui& ui, Box row, const PatternFigures& figures, const PlayPart* marked) {
    const bool named = marked && marked->pattern == figures.pattern;
    if (named) ui.panel(row.inset(-8, 1), kWarm.faded(0.1), 8);
    Box lines = row.centered(row.width, 54);
    Box own = lines.cutTop(20);
    drawFigureCells(ui, own, figures.hands.both, kStrongStyle.in(named && !marked->hand ? kWarm : kText));
    for (const Hand hand : kHands) {
        const Style style{13, named && marked->hand == hand ? kWarm : kMuted};
        Box line = lines.cutTop(17);
        drawFigureCells(ui, line, figures.hands.of(hand), style);
        ui.text(handLabel(hand), line, style.atRight());
    }
    row.width = own.width - 110;
    drawRowName(ui, row, figures.pattern);
}

}  // namespace

void drawPatternsPage(Ui& ui, Box page, const PlayBreakdown& breakdown, const PlayPart* marked) {
    constexpr double kTallestRow = 76;
    constexpr double kHandRow = 32;
    const auto cardWithHeads = [&ui](const Box& frame, std::string_view caption) {
        const Box inside = card(ui, frame, caption);
        drawFigureHeads(ui, frame.inset(16, 12).cutTop(18));
        return inside;
    };
    const auto patterns = static_cast<double>(breakdown.patterns.size());
    page.height = std::min(page.height, 2 * 48 + 2 * kHandRow + kGap + patterns * kTallestRow);
    Box hands = cardWithHeads(page.cutTop(48 + 2 * kHandRow, kGap), tr("figures.hands"));
    Box note = hands;
    cutFigureColumns(note);
    note.cutLeft(190);
    ui.paragraph(tr("figures.help"), note.inset(0, 6), {12, kMuted});
    for (const Hand hand : kHands) {
        const bool named = marked && *marked == PlayPart{.hand = hand};
        Box row = hands.cutTop(kHandRow);
        drawFigureCells(ui, row, breakdown.whole.of(hand), kStrongStyle.in(named ? kWarm : kText));
        drawRowName(ui, row, hand);
    }
    Box table = cardWithHeads(page, tr("results.patterns"));
    const double height = table.height / std::max(patterns, 1.0);
    for (const PatternFigures& figures : breakdown.patterns) {
        const Box row = table.cutTop(height);
        ui.fill({row.x, row.y, row.width, 1}, kRaised);
        drawPatternRow(ui, row, figures, marked);
    }
}

}  // namespace koolkey
