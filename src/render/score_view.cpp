#include "render/hud_views.h"

#include "base/message.h"
#include "base/text.h"
#include "render/effects.h"

namespace koolkey {

ScoreView::ScoreView(const HudLayout& hud, const Skin& skin, SpriteMaker& maker, WordArt& words)
    : score_(hud[HudPart::Score]),
      pace_(hud[HudPart::Pace]),
      counts_(hud[HudPart::Counts]),
      progress_(hud[HudPart::ProgressBar]),
      life_(hud[HudPart::Life]),
      scoreFont_(skin.scoreFont, score_.pixels(26), maker, words),
      accuracyFont_(skin.scoreFont, score_.pixels(18), maker, words),
      paceFont_({}, pace_.pixels(12), maker, words),
      countFont_({}, counts_.pixels(12), maker, words),
      bonus_(words.draw(tr("field.bonus"), 7.5 * counts_.unit, theme::kMuted, counts_.pixels(42))) {
    constexpr double kWidestBorderUnits = 50;
    if (!skin.ini.cabinet && skin.stageRight.unitsWide() > kWidestBorderUnits) countsPlate_ = counts_.area;
    for (std::size_t i = 0; i < grades_.size(); ++i)
        grades_[i] = Sprite(words.draw(kGradeNames[i], 14.4 * score_.unit, kWhite, score_.pixels(44)));
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
        const auto verdict = static_cast<Verdict>(i);
        verdicts_[i] = Sprite(words.draw(verdictName(verdict), 9.6 * counts_.unit, colorOf(verdict)));
    }
}

void ScoreView::show(Scene& scene, WordArt& words, const Performance& performance, double time,
                     const PlayfieldExtras& extras) {
    const Score& score = performance.score();
    if (score_.shown) {
        scoreFont_.show(scene, formatGrouped(score.total), score_.x, score_.y + score_.pixels(14),
                        Align::Right);
        scene.endGroup();
        showStanding(scene, words, extras.standing.value_or(standingOf(score)));
    }
    scene.endGroup();
    if (pace_.shown) showPace(scene, words, extras);
    scene.endGroup();
    if (counts_.shown) showCounts(scene, score);
    if (progress_.shown) showProgress(scene, performance.chart(), time);
    if (life_.shown && performance.mods().lifeGauge) showLife(scene, performance.life());
    scene.endGroup();
}

void ScoreView::showStanding(Scene& scene, WordArt& words, const Standing& standing) {
    const int y = score_.y + score_.pixels(38);
    int x = accuracyFont_.show(scene, accuracyText(standing.accuracy), score_.x, y, Align::Right);
    const auto addAtLeft = [&](const Sprite& sprite, Color tint) {
        x -= sprite.width() + score_.pixels(2);
        scene.add(sprite, x, y - sprite.height() / 2, tint);
    };
    if (standing.judged > 0)
        addAtLeft(grades_.at(std::ranges::find(kGradeNames, standing.grade) - kGradeNames.begin()),
                  colorOf(standing.tier));
    const std::string_view name = standing.rules == AccuracyRules::Koolkey ? "" : rulesName(standing.rules);
    addAtLeft(rules_.of(name,
                        [&](std::string_view text) {
                            return words.draw(text, 7 * score_.unit, theme::kText, score_.pixels(56),
                                              Weight::Semibold);
                        }),
              kWhite);
}

void ScoreView::showPace(Scene& scene, WordArt& words, const PlayfieldExtras& extras) {
    int x = pace_.x;
    if (extras.pace) {
        x = paceFont_.show(scene, accuracyLeadText(*extras.pace), x, pace_.y, Align::Right,
                           *extras.pace < 0 ? theme::kWarm : theme::kAccent) -
            pace_.pixels(3);
    }
    const Sprite& rival = rival_.of(extras.rival, [&](std::string_view text) {
        return words.draw(text, 7 * pace_.unit, theme::kText, pace_.pixels(70), Weight::Semibold);
    });
    scene.add(rival, x - rival.width(), pace_.y - rival.height() / 2);
}

void ScoreView::showCounts(Scene& scene, const Score& score) const {
    const auto showRow = [&](int fromBottom, const Sprite& name, const std::string& figure, Color tint) {
        const int y = counts_.y - counts_.pixels(6 + 15 * fromBottom);
        scene.add(name, counts_.x - counts_.pixels(90), y - name.height() / 2,
                  kWhite.faded(tint.alpha() / 255.0));
        countFont_.show(scene, figure, counts_.x, y, Align::Right, tint);
        scene.endGroup();
    };
    scene.fill(countsPlate_, theme::kBackground.faded(0.8));
    scene.endGroup();
    const double multiplier = score.multiplier();
    showRow(kVerdictCount, bonus_, 'x' + formatFixed(multiplier, multiplier < 100 ? 2 : 0),
            theme::kWarm.faded(multiplier > 1 ? 1 : 0));
    for (int i = 0; i < kVerdictCount; ++i) {
        showRow(kVerdictCount - 1 - i, verdicts_[i], std::to_string(score.counts[i]),
                kWhite.faded(score.counts[i] > 0 ? 1 : 0.65));
    }
}

void ScoreView::showProgress(Scene& scene, const Chart& chart, double time) const {
    const double length = std::max(chart.lastEnd() - chart.firstStart(), 1);
    const double done = std::clamp((time - chart.firstStart()) / length, 0.0, 1.0);
    const Rect& bar = progress_.area;
    scene.fill(bar, theme::kRaised);
    scene.fill({bar.x, bar.y, roundToInt(bar.width * done), bar.height}, theme::kAccent);
}

void ScoreView::showLife(Scene& scene, double life) const {
    constexpr double kLowLife = 0.25;
    const Rect& gauge = life_.area;
    scene.fill(gauge, theme::kBackground.mixed(theme::kLine, 0.5));
    scene.fill(Rect::between(gauge.x, gauge.bottom() - roundToInt(gauge.height * life), gauge.right(),
                             gauge.bottom()),
               life < kLowLife ? theme::kDanger : theme::kAccent);
}

}  // namespace koolkey
