#include "app/screens/coach/coach_button.h"

#include "app/widgets/pattern_art.h"

namespace koolkey {

std::pair<Box, Box> drawCoachButton(Ui& ui, const Box& place, const Controls& controls, Action action,
                                    Color color, std::optional<Pattern> pattern) {
    const Box frame = place.inset(0, 8);
    const bool hovered = ui.clickable(frame, [&controls, action] { controls.press(action); });
    ui.panel(frame, color.faded(hovered ? 0.24 : 0.11), 10);
    Box box = frame.inset(10, 4);
    box.cutLeft(keyCap(ui, box, controls.keyOf(action), hovered), 10);
    if (pattern) drawPatternPicture(ui, box.cutRight(34, 8).centered(34, 34), *pattern);
    const Box upper = box.cutTop(box.height * 0.55);
    return {upper, box};
}

void drawProfileButton(Ui& ui, const Box& frame, const Controls& controls, const Coach& coach) {
    // Fewer are done before the line could be read.
    constexpr int kFewestWorthProgress = 20;
    const CoachReport* report = coach.report().get();
    const JobProgress progress = coach.progress();
    const bool studying = progress.total >= kFewestWorthProgress;
    const std::string headline = report && !studying ? headlineOf(*report) : "";
    const Color color = headline.empty() ? kAccent : kWarm;
    std::optional<Pattern> pattern;
    if (!headline.empty()) pattern = report->weakness ? report->weakestPattern() : report->habitPattern();

    auto [upper, lower] = drawCoachButton(ui, frame, controls, Action::Profile, color, pattern);
    upper.cutLeft(ui.text("Profile", upper, kStrongStyle), 8);
    if (studying) {
        progressBar(ui, upper.centered(upper.width, 6), progress.percent() / 100.0);
    } else if (report && report->skills.level) {
        ui.text("level " + ratingText(*report->skills.level), upper, kNoteStyle);
    }
    ui.text(studying ? "Studying your plays"
                     : (headline.empty() ? "Your skills, and what to play next" : headline),
            lower, {12, color});
}

}  // namespace koolkey
