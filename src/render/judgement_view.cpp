#include "render/hud_views.h"

#include "base/message.h"
#include "render/effects.h"

namespace koolkey {
namespace {

constexpr double kJudgementFrameMs = 50;
constexpr double kJudgementStaysMs = 320;
constexpr double kJudgementFadeMs = 120;
constexpr double kJudgementDropMs = 70;
constexpr double kComboFrameMs = 36;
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

// It lands large, and shrinks to its size.
Animation letteredJudgement(Verdict verdict, double unit, bool motion, WordArt& words) {
    constexpr double kFrameMs = 24;
    std::vector<Sprite> frames;
    for (const double units : {27.0, 24.0, 22.0, 21.0}) {
        if (motion || units == 21)
            frames.emplace_back(words.draw(verdictName(verdict), units * unit, colorOf(verdict)));
    }
    return {std::move(frames), kFrameMs};
}

// It points to the left for -1, and to the right for 1.
Sprite timingMark(int direction, double unit) {
    Image image({roundToInt(10 * unit), roundToInt(16 * unit)});
    const auto at = [&](double x, double y) { return PointF{(5 + x * direction) * unit, (8 + y) * unit}; };
    for (const bool rim : {true, false}) {
        for (const double y : {-5.0, 5.0}) {
            Canvas(image).line(at(-2, y), at(2, 0), (rim ? 5 : 3) * unit,
                               rim ? theme::kBackground : (direction < 0 ? theme::kEarly : theme::kLate));
        }
    }
    return Sprite(std::move(image));
}

// Returns the latest judgement, or the worst of its chord.
const Judgement* judgementToShow(const Performance& performance) {
    if (performance.judgements().empty()) return nullptr;
    const Judgement* judgement = &performance.judgements().back();
    const Millis latest = judgement->settledAt;
    for (const Judgement& other : newestOf(performance.judgements())) {
        if (latest - other.settledAt <= kChordMs && other.verdict > judgement->verdict) judgement = &other;
    }
    return judgement;
}

// Returns whether it only goes on with a quick run of its verdict.
bool continuesRun(const Performance& performance, const Judgement& judgement) {
    for (const Judgement& earlier : newestOf(performance.judgements())) {
        const Millis gap = judgement.settledAt - earlier.settledAt;
        if (gap > kChordMs) return gap < kJudgementStaysMs && earlier.verdict == judgement.verdict;
    }
    return false;
}

double judgementOpacity(const Judgement& judgement, double time) {
    return fadeOut(time - judgement.settledAt - kJudgementStaysMs, kJudgementFadeMs);
}

// Returns -1 if it was early and 1 if it was late, by enough to cost something.
int timingOf(const Judgement& judgement) {
    return !judgement.error || judgement.verdict == Verdict::Kool ? 0 : (*judgement.error < 0 ? -1 : 1);
}

}  // namespace

JudgementView::JudgementView(const StageLayout& layout, const HudLayout& hud, const Skin& skin,
                             const PlayfieldStyle& style, SpriteMaker& maker, WordArt& words)
    : layout_(layout),
      word_(hud[HudPart::Judgement]),
      errorBar_(hud[HudPart::ErrorBar]),
      combo_(hud[HudPart::Combo]),
      motion_(style.motion),
      ownCombo_(skin.comboFont.lettered()),
      ownWords_(style.ownJudgementWords || std::ranges::none_of(skin.judgements, &Picture::operator bool)),
      comboHeight_(combo_.pixels(skin.comboFont.unitsTall())),
      earlyMark_(timingMark(-1, word_.unit)),
      lateMark_(timingMark(1, word_.unit)),
      early_(words.draw(tr("field.early"), 8 * errorBar_.unit, theme::kEarly,
                        errorBar_.pixels(kErrorWordUnits))),
      late_(
          words.draw(tr("field.late"), 8 * errorBar_.unit, theme::kLate, errorBar_.pixels(kErrorWordUnits))),
      break_(words.draw(tr("field.break"), 16 * layout.unit, theme::kMuted)),
      comboWord_(words.draw(tr("field.combo"), 7 * combo_.unit, kWhite)) {
    for (const double size : {1.17, 1.07, 1.0}) {
        if ((motion_ && ownCombo_) || size == 1)
            comboFonts_.emplace_back(skin.comboFont, roundToInt(size * comboHeight_), maker, words);
    }
    for (std::size_t i = 0; i < judgements_.size(); ++i) {
        const Picture& picture = skin.judgements[i];
        judgements_[i] = picture && !style.ownJudgementWords
                             ? maker.animation(picture, sizeAt(picture, word_.unit), kJudgementFrameMs)
                             : letteredJudgement(static_cast<Verdict>(i), word_.unit, motion_, words);
    }
}

void JudgementView::showUnderNotes(Scene& scene, const Performance& performance, double time) const {
    if (combo_.shown && ownCombo_) showCombo(scene, performance, time);
    scene.endGroup();
    if (word_.shown && ownWords_) showJudgement(scene, performance, time);
    scene.endGroup();
}

void JudgementView::show(Scene& scene, const Performance& performance, double time,
                         const Rect& occupied) const {
    const int combo = performance.score().combo;
    if (combo_.shown && !ownCombo_ && combo > 0)
        comboFonts_.back().show(scene, std::to_string(combo), combo_.x, combo_.y, Align::Center);
    scene.endGroup();
    if (errorBar_.shown) showErrorBar(scene, performance, time);
    scene.endGroup();
    if (const TimeSpan* span = breakAt(performance.chart(), time)) showBreak(scene, *span, time, occupied);
    if (word_.shown && !ownWords_) showJudgement(scene, performance, time);
    scene.endGroup();
}

void JudgementView::showJudgement(Scene& scene, const Performance& performance, double time) const {
    const Judgement* judgement = judgementToShow(performance);
    if (!judgement) return;
    // The game's own word stands still through a run, which is calmer to read notes past.
    const bool steady = ownWords_ && continuesRun(performance, *judgement);
    const double age = steady ? kJudgementStaysMs : time - judgement->settledAt;
    const Color tint = kWhite.faded(judgementOpacity(*judgement, time));
    const double lift = motion_ ? fadeOut(age, kJudgementDropMs, 3) : 0;
    scene.addCentered(judgements_[static_cast<std::size_t>(judgement->verdict)].once(age), word_.x,
                      word_.y - word_.pixels(2 * lift * lift), tint);
    if (const int timing = timingOf(*judgement); timing != 0)
        scene.addCentered(timing < 0 ? earlyMark_ : lateMark_, word_.x + timing * word_.pixels(54), word_.y,
                          tint);
}

void JudgementView::showErrorBar(Scene& scene, const Performance& performance, double time) const {
    const std::span<const Judgement> judgements = performance.judgements();
    // On the cabinet's deck its scale always shows.
    const bool recent = !judgements.empty() && time - judgements.back().settledAt < kErrorTickMs;
    if (!recent && (layout_.wing == 0 || errorBar_.area.overlaps(layout_.uncovered()))) return;
    const int y = errorBar_.y;
    const int wordWidth = errorBar_.pixels(kErrorWordUnits);
    const int reach = errorBar_.area.width / 2 - wordWidth;
    const auto errorX = [&](double errorMs) {
        return errorBar_.x + roundToInt(std::clamp(errorMs / kPressWindows.bad, -1.0, 1.0) * reach);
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
                   colorOf(verdict).mixed(theme::kBackground, 0.45));
    }
    mark(0, 14, theme::kText);
    const Judgement* latest = judgementToShow(performance);
    for (const int side : {-1, 1}) {
        const double lit = latest && timingOf(*latest) == side ? judgementOpacity(*latest, time) : 0;
        scene.addCentered(side < 0 ? early_ : late_, errorBar_.x + side * (reach + wordWidth / 2), y,
                          kWhite.faded(std::max(lit, 0.25)));
    }
    for (const Judgement& judgement : newestOf(judgements)) {
        const double strength = 0.9 * fadeOut(time - judgement.settledAt, kErrorTickMs);
        if (judgement.error) mark(*judgement.error, 10, colorOf(judgement.verdict).faded(strength));
    }
}

// Its colour is that of the lamp which can still be won. None is the white of a note.
void JudgementView::showCombo(Scene& scene, const Performance& performance, double time) const {
    const Score& score = performance.score();
    if (score.combo == 0) return;
    const Lamp lamp = lampOf(score, false);
    const Color color = lamp == Lamp::AllKool     ? theme::kAccent
                        : lamp == Lamp::FullCombo ? Color::rgb(0xE8BE3C)
                                                  : Color::rgb(0xA39CDC);
    const double frame = std::clamp((time - performance.judgements().back().settledAt) / kComboFrameMs, 0.0,
                                    static_cast<double>(comboFonts_.size() - 1));
    comboFonts_[static_cast<std::size_t>(frame)].show(scene, std::to_string(score.combo), combo_.x, combo_.y,
                                                      Align::Center, color);
    scene.addCentered(comboWord_, combo_.x, combo_.y + comboHeight_ / 2 + combo_.pixels(7), color);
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
