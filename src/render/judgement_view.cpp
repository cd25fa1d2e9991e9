#include "render/hud_views.h"

#include "render/effects.h"

namespace koolkey {
namespace {

constexpr double kJudgementFrameMs = 50;
constexpr double kJudgementStaysMs = 320;
constexpr double kJudgementFadeMs = 120;
constexpr double kJudgementDropMs = 70;
constexpr double kErrorTickMs = 2400;
// The notes of a chord are judged moments apart, and the last must not hide a worse one.
constexpr Millis kChordMs = 30;
// The word BREAK fades while the first note or mine comes this much nearer, and is gone before they meet.
constexpr double kBreakFadeUnits = 60;

const TimeSpan* breakAt(const Chart& chart, double time) {
    const auto next =
        std::ranges::partition_point(chart.breaks, [&](TimeSpan span) { return span.from <= time; });
    return next != chart.breaks.begin() && time < (next - 1)->to ? &*(next - 1) : nullptr;
}

}  // namespace

JudgementView::JudgementView(const StageLayout& layout, const HudLayout& hud, const Skin& skin,
                             const PlayfieldStyle& style, SpriteMaker& maker)
    : layout_(layout),
      word_(hud[HudPart::Judgement]),
      errorBar_(hud[HudPart::ErrorBar]),
      combo_(hud[HudPart::Combo]),
      comboHeight_(combo_.pixels(skin.comboFont.characters.front().unitsTall())),
      early_(maker.sprite(skin.earlyWord, sizeAt(skin.earlyWord, word_.unit), withRim)),
      late_(maker.sprite(skin.lateWord, sizeAt(skin.lateWord, word_.unit), withRim)),
      break_(maker.sprite(skin.breakWord, sizeAt(skin.breakWord, layout.unit), withRim)),
      comboFont_(skin.comboFont, skin.plainFont, comboHeight_, maker),
      multiplierFont_(skin.plainFont, skin.plainFont, combo_.pixels(12), maker) {
    for (std::size_t i = 0; i < judgements_.size(); ++i) {
        const Picture& picture = (style.ownJudgementWords ? skin.words : skin.judgements)[i];
        judgements_[i] = maker.animation(picture, sizeAt(picture, word_.unit), kJudgementFrameMs,
                                         picture.builtIn() ? withRim : SpriteMaker::Finish{});
    }
}

void JudgementView::show(Scene& scene, const Performance& performance, double time,
                         const Rect& occupied) const {
    if (combo_.shown) showCombo(scene, performance.score());
    scene.endGroup();
    if (errorBar_.shown) showErrorBar(scene, performance, time);
    scene.endGroup();
    if (const TimeSpan* span = breakAt(performance.chart(), time)) showBreak(scene, *span, time, occupied);
    if (word_.shown) showJudgement(scene, performance, time);
    scene.endGroup();
}

void JudgementView::showJudgement(Scene& scene, const Performance& performance, double time) const {
    if (performance.judgements().empty()) return;
    const Judgement* judgement = &performance.judgements().back();
    const Millis latest = judgement->settledAt;
    for (const Judgement& other : newestOf(performance.judgements())) {
        if (latest - other.settledAt <= kChordMs && other.verdict > judgement->verdict) judgement = &other;
    }
    const double age = time - judgement->settledAt;
    const Color tint = kWhite.faded(fadeOut(age - kJudgementStaysMs, kJudgementFadeMs));
    const double lift = fadeOut(age, kJudgementDropMs);
    const int x = word_.x;
    scene.addCentered(judgements_[static_cast<std::size_t>(judgement->verdict)].once(age), x,
                      word_.y - word_.pixels(3 * lift * lift), tint);
    if (judgement->error && judgement->verdict != Verdict::Kool) {
        scene.addCentered(*judgement->error < 0 ? early_ : late_, x, word_.y - word_.pixels(22), tint);
    }
}

void JudgementView::showErrorBar(Scene& scene, const Performance& performance, double time) const {
    const std::span<const Judgement> judgements = performance.judgements();
    if (judgements.empty() || time - judgements.back().settledAt >= kErrorTickMs) return;
    const int y = errorBar_.y;
    const auto errorX = [&](double errorMs) {
        const double limit = kPressWindows.bad;
        return errorBar_.x + roundToInt(std::clamp(errorMs / limit, -1.0, 1.0) * errorBar_.area.width / 2);
    };
    const auto mark = [&](double errorMs, double units, Color color) {
        scene.fill(
            Rect{errorX(errorMs), y, 0, 0}.centered({errorBar_.thickness(1.2), errorBar_.thickness(units)}),
            color);
    };
    // Each window is a step thicker than the one around it, for those who cannot go by its colour.
    int height = 0;
    for (const auto& [window, verdict] :
         {std::pair{kPressWindows.bad, Verdict::Bad}, std::pair{kPressWindows.good, Verdict::Good},
          std::pair{kPressWindows.cool, Verdict::Cool}, std::pair{kPressWindows.kool, Verdict::Kool}}) {
        height += errorBar_.thickness(1);
        scene.fill({errorX(-window), y - height / 2, errorX(window) - errorX(-window), height},
                   colorOf(verdict).mixed(theme::kBackground, 0.5));
    }
    mark(0, 12, theme::kText);
    for (const Judgement& judgement : newestOf(judgements)) {
        const double strength = 0.8 * fadeOut(time - judgement.settledAt, kErrorTickMs);
        if (judgement.error) mark(*judgement.error, 8, colorOf(judgement.verdict).faded(strength));
    }
}

void JudgementView::showCombo(Scene& scene, const Score& score) const {
    if (score.combo == 0) return;
    const int x = combo_.x;
    comboFont_.show(scene, std::to_string(score.combo), x, combo_.y, Align::Center);
    if (score.multiplier() > 1) {
        multiplierFont_.show(scene, 'x' + hundredthsText(score.multiplier()), x,
                             combo_.y + comboHeight_ / 2 + combo_.pixels(6), Align::Center, theme::kWarm);
    }
}

void JudgementView::showBreak(Scene& scene, const TimeSpan& span, double time, const Rect& occupied) const {
    const Rect& stage = layout_.stage;
    const int fallingY = layout_.hitY - layout_.pixels(105);
    const int barDrop = layout_.pixels(16);
    // Scrolling up, notes meet the bar first.
    const int firstMet =
        fallingY - (layout_.upscroll ? barDrop + layout_.thickness(2) : break_.height() / 2 + 1);
    const double fadePixels = kBreakFadeUnits * layout_.unit;
    const double nearness = layout_.oriented(occupied).bottom() - firstMet + fadePixels;
    const double opacity = occupied.empty() ? 1 : fadeOut(nearness, fadePixels);

    const int y = layout_.orientedY(fallingY);
    const double left = (span.to - time) / (1.0 * span.to - span.from);
    const auto showBar = [&](double share, Color color) {
        const Size size{roundToInt(0.7 * stage.width * share), layout_.thickness(2)};
        scene.fill(Rect{stage.centerX(), y + barDrop, 0, 0}.centered(size), color.faded(opacity));
    };
    scene.addCentered(break_, stage.centerX(), y, kWhite.faded(opacity));
    showBar(1, theme::kRaised);
    showBar(left, theme::kAccent);
}

}  // namespace koolkey
