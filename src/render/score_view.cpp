#include "render/hud_views.h"

#include "base/text.h"
#include "render/theme.h"

namespace koolkey {

ScoreView::ScoreView(const HudLayout& hud, const Skin& skin, SpriteMaker& maker)
    : score_(hud[HudPart::Score]),
      pace_(hud[HudPart::Pace]),
      counts_(hud[HudPart::Counts]),
      progress_(hud[HudPart::ProgressBar]),
      life_(hud[HudPart::Life]),
      scoreFont_(skin.scoreFont, skin.plainFont, score_.pixels(26), maker),
      accuracyFont_(skin.scoreFont, skin.plainFont, score_.pixels(18), maker),
      paceFont_(skin.plainFont, skin.plainFont, pace_.pixels(12), maker),
      countFont_(skin.plainFont, skin.plainFont, counts_.pixels(12), maker) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
        const Picture& word = skin.words[i];
        words_[i] = maker.sprite(word, sizeAt(word, counts_.pixels(12) / word.unitsTall()), withRim);
    }
}

void ScoreView::show(Scene& scene, const Performance& performance, double time,
                     std::optional<double> pace) const {
    const Score& score = performance.score();
    if (score_.shown) {
        scoreFont_.show(scene, formatGrouped(score.total), score_.x, score_.y + score_.pixels(14),
                        Align::Right);
        scene.endGroup();
        accuracyFont_.show(scene, hundredthsText(score.accuracy()) + '%', score_.x,
                           score_.y + score_.pixels(38), Align::Right);
        scene.endGroup();
    }
    if (pace_.shown && pace) {
        const bool behind = roundToInt(*pace * 100) < 0;
        paceFont_.show(scene, (behind ? '-' : '+') + hundredthsText(*pace) + '%', pace_.x, pace_.y,
                       Align::Right, behind ? theme::kWarm : theme::kAccent);
    }
    scene.endGroup();
    if (counts_.shown) showCounts(scene, score);
    if (progress_.shown) showProgress(scene, performance.chart(), time);
    if (life_.shown && performance.mods().lifeGauge) showLife(scene, performance.life());
    scene.endGroup();
}

void ScoreView::showCounts(Scene& scene, const Score& score) const {
    for (int i = 0; i < kVerdictCount; ++i) {
        const int y = counts_.y - counts_.pixels(6 + 15 * (kVerdictCount - 1 - i));
        const Color tint = kWhite.faded(score.counts[i] > 0 ? 1 : 0.4);
        scene.add(words_[i], counts_.x - counts_.pixels(82), y - words_[i].height() / 2, tint);
        countFont_.show(scene, std::to_string(score.counts[i]), counts_.x, y, Align::Right, tint);
        scene.endGroup();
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
    scene.fill(gauge, theme::kRaised);
    scene.fill(Rect::between(gauge.x, gauge.bottom() - roundToInt(gauge.height * life), gauge.right(),
                             gauge.bottom()),
               life < kLowLife ? theme::kDanger : theme::kAccent);
}

}  // namespace koolkey
