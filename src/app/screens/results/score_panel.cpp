#include "app/screens/results/score_panel.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "app/widgets/grades.h"
#include "app/widgets/lamps.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Quick at first, and exactly 1 from the end on.
double settling(double elapsedMs, double lengthMs) {
    return 1 - std::pow(1 - std::clamp(elapsedMs / lengthMs, 0.0, 1.0), 3);
}

std::string countedText(std::int64_t whole, double counted) {
    return formatGrouped(std::llround(static_cast<double>(whole) * counted));
}

// Clockwise from the top.
PointF onCircle(PointF center, double radius, double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    return {center.x + radius * std::sin(angle), center.y - radius * std::cos(angle)};
}

void drawArc(const Ui& ui, PointF center, double radius, double turns, double thickness, Color color) {
    constexpr double kPieces = 72;
    for (int piece = 0; piece < turns * kPieces; ++piece) {
        ui.line(onCircle(center, radius, piece / kPieces),
                onCircle(center, radius, std::min((piece + 1) / kPieces, turns)), thickness, color);
    }
}

// `age` runs from 0 to 1.
void drawConfetti(const Ui& ui, PointF center, double age) {
    constexpr int kScraps = 110;
    constexpr std::array kColors{kWarm, kAccent, kText, kEarly, Color::rgb(0xFF7088)};
    for (int scrap = 0; scrap < kScraps; ++scrap) {
        // Multiples of an irrational number scatter evenly, and the same way in each frame.
        const auto scatter = [scrap](double by) { return std::fmod(scrap * by, 1.0); };
        const double reach = 80 + (30 + 330 * scatter(std::numbers::sqrt2)) * settling(age, 1);
        PointF at = onCircle(center, reach, scatter(std::numbers::phi));
        at.y += 220 * age * age;
        const double spin = scatter(std::numbers::sqrt3) + age * (scrap % 2 == 0 ? 2 : -2);
        const double size = 4 + 4 * scatter(std::numbers::e);
        ui.polygon({onCircle(at, size, spin), onCircle(at, size, spin + 0.15), onCircle(at, size, spin + 0.5),
                    onCircle(at, size, spin + 0.65)},
                   kColors[scrap % kColors.size()].faded(std::min(1.0, 3 * (1 - age))));
    }
}

}  // namespace

void ScorePanel::compareWith(const PlayList& plays) {
    if (knowsAllPlays_ || outcome_.origin != Outcome::Origin::Played) return;
    knowsAllPlays_ = plays.complete;
    const std::vector<SharedPlay> others = otherPlays(plays, outcome_);
    const bool competes =
        !others.empty() && competesWith(*others.front(), outcome_) && !others.front()->summary.failed;
    previousBest_ = competes ? others.front() : nullptr;
}

bool ScorePanel::isPersonalBest() const {
    return !outcome_.performance.failed() && previousBest_ &&
           isBetterPlay({.score = score()}, previousBest_->summary);
}

std::optional<MenuSound> ScorePanel::fanfare() const {
    if (outcome_.origin != Outcome::Origin::Played) return std::nullopt;
    if (isPersonalBest()) return MenuSound::PersonalBest;
    return lamp() >= Lamp::FullCombo ? std::optional(MenuSound::FullCombo) : std::nullopt;
}

std::pair<std::string, Color> ScorePanel::standing() const {
    if (outcome_.performance.failed()) return {tr("results.failed"), kDanger};
    if (outcome_.origin != Outcome::Origin::Played)
        return {tr(outcome_.origin == Outcome::Origin::Replay ? "results.replay" : "action.autoplay"),
                kMuted};
    if (!previousBest_ && !knowsAllPlays_) return {"", kMuted};
    if (!previousBest_)
        return {tr("results.first_score", rateLabel(outcome_.performance.mods().rate)), kWarm};
    const double best = previousBest_->summary.score.accuracy();
    // Bests go by Koolkey's rules, whichever are shown.
    const bool own = shown_.rules.empty();
    if (!isPersonalBest())
        return {tr(own ? "results.your_best" : "rules.your_best", accuracyText(best),
                   accuracyText(score().accuracy())),
                kMuted};
    return {tr(own ? "results.new_best" : "rules.new_best",
               formatFixed(accuracyLead(score().accuracy(), best), 2)),
            kWarm};
}

void ScorePanel::draw(Ui& ui, Box box, double elapsedMs) const {
    const double counted = settling(elapsedMs, kCountMs);
    const double sinceCountMs = elapsedMs - kCountMs;
    drawCounts(ui, box.cutBottom(62, 12), counted);
    const double side = std::min(box.height - 16, 200.0);
    const Box ring = box.cutLeft(side, 26).centered(side, side);
    drawGrade(ui, ring, counted, sinceCountMs);
    box = box.centered(box.width, 170);
    if (!shown_.rules.empty())
        ui.text(tr("rules.by", shown_.rules), {box.x + 4, box.y - 16, box.width, 18},
                kStrongStyle.in(kMuted));
    ui.text(accuracyText(shown_.percent * counted), box.cutTop(92, 6), {84, kText, Weight::Display});
    if (sinceCountMs < 0) return;
    drawStanding(ui, box);
    if (fanfare() && sinceCountMs < kConfettiMs)
        drawConfetti(ui, {ring.centerX(), ring.centerY()}, sinceCountMs / kConfettiMs);
}

void ScorePanel::drawGrade(Ui& ui, const Box& ring, double counted, double sinceCountMs) const {
    constexpr double kThickness = 10;
    const Color color = shown_.color;
    const double radius = ring.width / 2;
    ui.panel(ring, kBackground.faded(0.7), radius);
    ui.outline(ring, kRaised, radius, kThickness);
    drawArc(ui, {ring.centerX(), ring.centerY()}, radius - kThickness / 2, counted * shown_.percent / 100,
            kThickness, sinceCountMs < 0 ? kMuted.mixed(color, counted) : color);
    if (sinceCountMs < 0) return;
    const double stamped = settling(sinceCountMs, kStampMs);
    if (stamped < 1)
        ui.outline(ring.inset(-26 * stamped), color.faded(1 - stamped), radius + 26 * stamped, 4);
    ui.panel(ring.inset(16), color.faded(0.5 - 0.38 * stamped), radius - 16);
    koolkey::drawGrade(ui, ring.inset(24, 0), shown_, ring.height * (shown_.grade.size() > 1 ? 0.5 : 0.62));
}

void ScorePanel::drawStanding(Ui& ui, Box box) const {
    Box line = box.cutTop(38, 6);
    if (lamp() != Lamp::None) {
        const Style style{24, kBackground, Weight::Display, Align::Center};
        const Box banner = line.cutLeft(ui.textWidth(lampName(lamp()), style) + 40, 16);
        ui.slab(banner, colorOf(lamp()));
        ui.text(lampName(lamp()), banner, style);
    }
    const auto [text, color] = standing();
    constexpr Style kStandingStyle{20, kText, Weight::Bold};
    // A long sentence changes places with the count of mines, under the lamp.
    if (0.8 * ui.textWidth(text, kStandingStyle) > line.width) std::swap(line, box);
    drawFitted(ui, text, line, kStandingStyle.in(color));
    if (const int mines = outcome_.played->mineCount(); mines > 0)
        ui.text(tr("results.mines_hit", formatGrouped(score().minesHit), formatGrouped(mines)), box,
                kBodyStyle.in(score().minesHit > 0 ? kDanger : kMuted));
}

void ScorePanel::drawCounts(Ui& ui, const Box& box, double counted) const {
    ui.slab(box, kBackground.faded(0.72));
    Box line = box.inset(22, 8);
    const auto figure = [&](Box cell, const std::string& name, const Style& nameStyle, std::int64_t value) {
        drawFitted(ui, name, cell.cutTop(18), nameStyle);
        ui.text(countedText(value, counted), cell,
                shrunkToFit(ui, formatGrouped(value), cell.width, kFigureStyle));
    };
    figure(line.cutRight(130), tr("results.score"), kCaptionStyle, score().total);
    figure(line.cutRight(104), tr("results.max_combo"), kCaptionStyle, score().maxCombo);
    for (int index = 0; index < kVerdictCount; ++index) {
        const auto each = static_cast<Verdict>(index);
        figure(line.column(index, kVerdictCount), std::string(verdictName(each)),
               {15, colorOf(each), Weight::Display}, score().count(each));
    }
}

}  // namespace koolkey
