#include "app/screens/results/advice_panel.h"

#include "app/router.h"
#include "app/screens/results/part_rows.h"
#include "app/widgets/grades.h"
#include "app/widgets/pattern_art.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {

AdvicePanel::AdvicePanel(Shell& shell, NextUp& next, const Outcome& outcome, std::function<bool()> byAnother)
    : shell_(shell),
      next_(next),
      outcome_(outcome),
      byAnother_(std::move(byAnother)),
      advice_(adviseAfter(outcome.map->chart, outcome.performance, outcome.stalls())) {
    if (advice_.rate || !speaks()) return;
    if (advice_.kind == AdviceKind::Easier) next_.stepFrom(advice_.rating, Purpose::Easier);
    if (advice_.kind == AdviceKind::Harder) next_.stepFrom(advice_.rating, Purpose::Push);
}

void AdvicePanel::bind(Controls& controls) {
    if (speaks()) controls.on(Action::Advice, [this] { follow(); });
    if (advice_.drill) controls.on(Action::Drill, [this] { shell_.screens.push(drill()); });
    controls.on(Action::ApplyOffset, [this] { applyOffset(); });
}

std::unique_ptr<Screen> AdvicePanel::drill() const {
    return shell_.router.drill(outcome_.map, outcome_.performance.mods(), *advice_.drill, advice_.drilled);
}

AdvicePanel::Step AdvicePanel::step() const {
    const Rate played = outcome_.performance.mods().rate;
    const auto again = [this](std::string label, Rate rate) {
        Mods mods = outcome_.performance.mods();
        mods.rate = rate;
        return Step{std::move(label), [this, mods] { return shell_.router.play(outcome_.map, mods); }, true};
    };
    const bool easier = advice_.kind == AdviceKind::Easier;
    if (easier || advice_.kind == AdviceKind::Harder) {
        // A library that has no such map still has other rates.
        if (!advice_.rate && !next_.hasNone())
            return {tr(easier ? "advice.button.easier" : "advice.button.harder")};
        const Rate rate = advice_.rate.value_or(played.stepped(easier ? -4 : 2));
        return again(tr("advice.button.rate", rateLabel(rate)), rate);
    }
    if (advice_.kind == AdviceKind::Offset) {
        if (offersOffset()) return {tr("advice.button.offset")};
        if (offsetSet_) return again(tr("advice.button.retry"), played);
        return {tr("advice.button.calibrate"), [this] { return shell_.router.calibration(); }};
    }
    if (advice_.kind == AdviceKind::Steady || !advice_.drill) return {tr("advice.button.next")};
    return {tr(advice_.kind == AdviceKind::Section ? "advice.button.loop" : "advice.button.drill"),
            [this] { return drill(); }};
}

void AdvicePanel::follow() {
    if (advice_.kind == AdviceKind::Offset && offersOffset()) return applyOffset();
    const Step next = step();
    if (!next.opens) return next_.play();
    next.replaces ? shell_.screens.replace(next.opens()) : shell_.screens.push(next.opens());
}

int AdvicePanel::correctedOffset() const {
    return std::clamp(outcome_.audioOffset + advice_.lateMs, Settings::kOffsets.least,
                      Settings::kOffsets.most);
}

void AdvicePanel::applyOffset() {
    if (!offersOffset()) return;
    offsetSet_ = true;
    shell_.preferences.setAudioOffset(shell_.sound.deviceStatus().name, correctedOffset());
    shell_.notices.tell(tr("advice.offset_changed", formatSigned(correctedOffset(), 0)));
}

std::string AdvicePanel::detail() const {
    if (advice_.kind == AdviceKind::Offset && outcome_.origin == Outcome::Origin::Played) {
        const std::string corrected = formatSigned(correctedOffset(), 0);
        return offsetSet_ ? tr("advice.offset_changed", corrected)
                          : tr("advice.offset_change", formatSigned(outcome_.audioOffset, 0), corrected);
    }
    if (advice_.kind != AdviceKind::Weakness) return "";
    const Finding& finding = advice_.findings.front();
    return tr(finding.part.pattern ? "advice.part_figures" : "advice.hand_figures",
              accuracyText(finding.inside.score.accuracy()), accuracyText(finding.rest.score.accuracy()));
}

void AdvicePanel::draw(Ui& ui, const Box& frame, const Controls& controls) const {
    if (!speaks()) return;
    const bool good = advice_.kind == AdviceKind::Harder || advice_.kind == AdviceKind::Steady;
    ui.panel(frame);
    ui.fill({frame.x, frame.y, 5, frame.height}, good ? kAccent : kWarm);
    Box box = frame.inset(20, 8);
    const bool weakness = advice_.kind == AdviceKind::Weakness;
    const PlayPart& part = advice_.drilled;
    if (weakness && (part.pattern || part.hand)) {
        const Box picture = box.cutLeft(60, 16).centered(60, 68);
        part.pattern ? drawPatternPicture(ui, picture, *part.pattern)
                     : drawHandPicture(ui, picture, *part.hand);
    }
    const std::string label = step().label;
    const Box place = box.cutRight(std::clamp(buttonWidth(ui, label), 150.0, 250.0), 20);
    button(ui, place.centered(place.width, 44), label, controls, Action::Advice, ButtonKind::Lit);

    std::vector<std::string> notes{detail()};
    if (weakness && part.pattern)
        notes.push_back(
            tr("advice.pattern_means", patternTitle(*part.pattern), patternMeaning(*part.pattern)));
    std::erase(notes, "");
    const std::string text = advice_.text.translated();
    const double notesHeight = 21.0 * static_cast<double>(notes.size());
    const double height =
        std::min(ui.paragraphHeight(text, box.width, kHeadingStyle), box.height - notesHeight);
    box = box.centered(box.width, height + notesHeight);
    ui.paragraph(text, {box.x, box.y, box.width, height + 2}, kHeadingStyle);
    box.cutTop(height + 2);
    for (const std::string& note : notes) drawFitted(ui, note, box.cutTop(21), kNoteStyle);
}

}  // namespace koolkey
