#include "app/screens/results/score_panel.h"

#include <cmath>
#include <numbers>

#include "app/widgets/grades.h"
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

bool ScorePanel::isFullCombo() const {
    return !outcome_.performance.failed() && score().judged() > 0 && score().maxCombo == score().judged() &&
           score().minesHit == 0;
}

bool ScorePanel::isPersonalBest() const {
    return !outcome_.performance.failed() && outcome_.previousBest &&
           isBetterPlay({.score = score()}, *outcome_.previousBest);
}

std::optional<MenuSound> ScorePanel::fanfare() const {
    if (outcome_.origin != Outcome::Origin::Played) return std::nullopt;
    if (isPersonalBest()) return MenuSound::PersonalBest;
    return isFullCombo() ? std::optional(MenuSound::FullCombo) : std::nullopt;
}

std::pair<std::string, Color> ScorePanel::standing() const {
    if (outcome_.performance.failed()) return {"Failed", kDanger};
    if (outcome_.origin != Outcome::Origin::Played)
        return {outcome_.origin == Outcome::Origin::Replay ? "Replay" : "Autoplay", kMuted};
    if (!outcome_.previousBest)
        return {"Your first score at " + rateLabel(outcome_.performance.mods().rate), kWarm};
    const double best = outcome_.previousBest->score.accuracy();
    if (!isPersonalBest()) return {"Personal best: " + accuracyText(best), kMuted};
    return {"New personal best, by " + formatFixed(score().accuracy() - best, 2) + "%", kWarm};
}

void ScorePanel::draw(Ui& ui, const Box& frame, double elapsedMs) const {
    const double counted = settling(elapsedMs, kCountMs);
    const double sinceCountMs = elapsedMs - kCountMs;
    const bool celebrates = sinceCountMs >= 0 && fanfare();
    ui.panel(frame);
    if (celebrates) ui.outline(frame, isPersonalBest() ? kWarm : kAccent, Ui::kCornerRadius, 2);
    Box box = frame.inset(24, 20);
    box = box.centered(box.width, std::min(box.height, 660.0));
    const Box ring = box.cutTop(184, 12).centered(176, 176);
    drawGrade(ui, ring, counted, sinceCountMs);
    ui.text(accuracyText(score().accuracy() * counted), box.cutTop(54),
            {44, kText, Weight::Bold, Align::Center});
    const Box standingLine = box.cutTop(30, 10);
    if (sinceCountMs >= 0) drawStanding(ui, standingLine);
    drawCounts(ui, box, counted);
    if (celebrates && sinceCountMs < kConfettiMs)
        drawConfetti(ui, {ring.centerX(), ring.centerY()}, sinceCountMs / kConfettiMs);
}

void ScorePanel::drawGrade(Ui& ui, const Box& ring, double counted, double sinceCountMs) const {
    constexpr double kThickness = 10;
    const bool failed = outcome_.performance.failed();
    const Color color = failed ? kDanger : colorOf(score().grade());
    const double radius = ring.width / 2;
    ui.outline(ring, kRaised, radius, kThickness);
    drawArc(ui, {ring.centerX(), ring.centerY()}, radius - kThickness / 2, counted * score().accuracy() / 100,
            kThickness, sinceCountMs < 0 ? kMuted.mixed(color, counted) : color);
    if (sinceCountMs < 0) return;

    const double stamped = settling(sinceCountMs, kStampMs);
    if (stamped < 1)
        ui.outline(ring.inset(-26 * stamped), color.faded(1 - stamped), radius + 26 * stamped, 4);
    ui.panel(ring.inset(16), color.faded(0.5 - 0.38 * stamped), radius - 16);
    drawGradeLetter(ui, ring, score().grade(), failed, {84, color, Weight::Bold});
    if (!isFullCombo()) return;
    const Box ribbon = Box{ring.x, ring.bottom() - 20, ring.width, 28}.centered(140, 28);
    ui.panel(ribbon.inset(-3), kPanel, 17);
    ui.panel(ribbon, kAccent, 14);
    ui.text("FULL COMBO", ribbon, {15, kBackground, Weight::Bold, Align::Center});
}

void ScorePanel::drawStanding(Ui& ui, const Box& line) const {
    const auto [text, color] = standing();
    const bool stands = isPersonalBest();
    if (stands) ui.panel(line.inset(-8, 0), color, line.height / 2);
    ui.text(text, line.inset(-8, 0), kStrongStyle.in(stands ? kBackground : color).centered());
}

void ScorePanel::drawCounts(Ui& ui, Box box, double counted) const {
    Box totals = box.cutBottom(52, 8);
    ui.fill({totals.x, totals.y - 4, totals.width, 1}, kLine);
    if (const int mines = outcome_.played->mineCount(); mines > 0) {
        const Box line = box.cutBottom(box.height / (kVerdictCount + 1));
        ui.text("Mines hit", line, kStrongStyle.in(score().minesHit > 0 ? kDanger : kMuted));
        ui.text(countedText(score().minesHit, counted) + " of " + formatGrouped(mines), line,
                kStrongStyle.atRight());
    }
    statTile(ui, totals.cutRight(104), "BEST COMBO", countedText(score().maxCombo, counted));
    statTile(ui, totals, "SCORE", countedText(score().total, counted));
    const double lineHeight = box.height / kVerdictCount;
    for (int index = 0; index < kVerdictCount; ++index) {
        const auto each = static_cast<Verdict>(index);
        Box line = box.cutTop(lineHeight);
        ui.text(verdictName(each), line.cutLeft(56), kStrongStyle.in(colorOf(each)));
        ui.text(countedText(score().count(each), counted), line.cutRight(60, 8), kStrongStyle.atRight());
        progressBar(ui, line.centered(line.width, 6),
                    counted * score().count(each) / std::max(score().judged(), 1), colorOf(each));
    }
}

}  // namespace koolkey
