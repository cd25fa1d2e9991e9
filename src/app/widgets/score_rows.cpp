#include "app/widgets/score_rows.h"

#include <cmath>
#include "app/widgets/dates.h"
#include "app/widgets/grades.h"
#include "app/widgets/lamps.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr Style kAxisStyle{11, kMuted};

struct Series {
    std::string name;
    std::string (*withUnit)(const std::string& figure);
    double ceiling;
    Color color;
    double (*of)(const PlaySummary&);
};

void drawSeries(Ui& ui, Box box, const Series& series, PlaySpan plays, const SharedPlay& marked) {
    const auto valueOf = [&](const SharedPlay& play) { return series.of(play->summary); };
    const auto [lowest, highest] = std::ranges::minmax(plays, {}, valueOf);
    const double most =
        std::min(std::max(std::ceil(valueOf(highest)), std::floor(valueOf(lowest)) + 1), series.ceiling);
    const double least = std::min(std::floor(valueOf(lowest)), most - 1);
    ui.text(series.name, box.cutTop(18, 8), kStrongStyle.in(series.color));
    const Box labels = box.cutLeft(60, 8);
    for (const auto& [value, y] : {std::pair{most, box.y}, std::pair{least, box.bottom()}}) {
        ui.text(series.withUnit(formatFixed(value, 0)), {labels.x, y - 8, labels.width, 16},
                kAxisStyle.atRight());
        ui.fill({box.x, y, box.width, 1}, kLine);
    }
    const Box plot = box.inset(8, 0);
    PointF previous;
    for (std::size_t i = 0; i < plays.size(); ++i) {
        const double share =
            plays.size() == 1 ? 0.5 : static_cast<double>(i) / static_cast<double>(plays.size() - 1);
        const PointF point{plot.across(share),
                           plot.bottom() - plot.height * (valueOf(plays[i]) - least) / (most - least)};
        if (i > 0) ui.line(previous, point, 2, series.color.faded(0.6));
        if (plays[i] == marked) ui.dot(point, 7, kText);
        ui.dot(point, 4, series.color);
        previous = point;
    }
}

}  // namespace

void drawScoreRow(Ui& ui, Standings& standings, const Box& box, const Play& shown, bool highlighted) {
    const PlaySummary& play = shown.summary;
    if (highlighted) ui.panel(box.inset(0, 1), kRaised, 8);
    Box rest = box.inset(8, 4);
    drawLamp(ui, rest.cutLeft(4, 4), lampOf(play.score, play.failed));
    drawShownScore(ui, rest, standings.of(shown));
    Box upper = rest.cutTop(rest.height / 2);
    constexpr Style kBadgeStyle{11, kOsuPink, Weight::Bold};
    constexpr Style kScoreStyle = kNoteStyle.in(kText);
    const double badgeWidth = play.fromOsu ? ui.textWidth("osu!", kBadgeStyle) + 12 : 0;
    const std::string date = dateText(play.playedAt);
    const std::string score = formatGrouped(play.score.total);
    const double dateWidth = upper.width - ui.textWidth(score, kScoreStyle) - badgeWidth - 16;
    upper.cutRight(ui.text(date, upper, shrunkToFit(ui, date, dateWidth, kCaptionStyle.atRight())), 8);
    upper.cutLeft(ui.text(score, upper, kScoreStyle), 8);
    if (!shown.aside.empty()) {
        const Box room{upper.x, upper.y, std::max(upper.width - badgeWidth, 0.0), upper.height};
        upper.cutLeft(ui.text(shown.aside.translated(), room, kNoteStyle.in(kWarm)), 8);
    }
    if (play.fromOsu) {
        const Box badge = upper.cutLeft(badgeWidth).inset(0, 1);
        ui.panel(badge, kOsuPink.faded(0.18), 6);
        ui.text("osu!", badge, kBadgeStyle.centered());
    }
    const std::string figures =
        tr("scores.combo_and_spread", formatGrouped(play.score.maxCombo), formatFixed(play.deviation, 1));
    rest.cutLeft(ui.text(figures, rest, {12, kMuted}), 8);
    ui.text(modsLabel(play.mods), rest, kCaptionStyle.in(kWarm).atRight());
}

void drawScoreList(Ui& ui, Standings& standings, Box box, const ScoreList& list, int& firstShown) {
    const int shown = static_cast<int>(box.height / kScoreRowHeight);
    firstShown = std::clamp(firstShown, list.selected - shown + 1, list.selected);
    scrollBar(ui, {box.right() + 5, box.y, 4, box.height}, firstShown, shown, list.count);
    for (int index = firstShown; index < std::min(firstShown + shown, list.count); ++index) {
        const Box row = box.cutTop(kScoreRowHeight);
        const bool hovered = ui.clickable(row, [onClick = list.onClick, index] { onClick(index); });
        drawScoreRow(ui, standings, row, list.playAt(index), hovered || index == list.selected);
        if (index == list.selected) ui.outline(row.inset(0, 1), list.outline, 8);
    }
}

void drawHistory(Ui& ui, Box box, PlaySpan plays, const SharedPlay& marked, AccuracyRules shownElsewhere) {
    if (plays.empty()) return;
    const Series accuracy{
        tr(shownElsewhere == AccuracyRules::Koolkey ? "figures.accuracy" : "rules.own_accuracy"),
        [](const std::string& figure) { return figure + '%'; }, 100, kAccent,
        [](const PlaySummary& play) { return play.score.accuracy(); }};
    const Series deviation{tr("figures.deviation"),
                           [](const std::string& figure) { return tr("ui.ms", figure); }, HUGE_VAL, kWarm,
                           [](const PlaySummary& play) { return play.deviation; }};
    const Box dates = box.cutBottom(14, 12);
    ui.text(dateText(plays.front()->summary.playedAt), dates, kAxisStyle);
    ui.text(dateText(plays.back()->summary.playedAt), dates, kAxisStyle.atRight());
    drawSeries(ui, box.cutTop(box.height / 2 - 12, 24), accuracy, plays, marked);
    drawSeries(ui, box, deviation, plays, marked);
}

}  // namespace koolkey
