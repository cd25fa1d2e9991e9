#include "app/screens/coach/coach_button.h"

#include "app/screens/coach/coach_art.h"
#include "app/widgets/pattern_art.h"

namespace koolkey {

void drawProfileButton(Ui& ui, const Box& frame, const Controls& controls, const Coach& coach) {
    // Fewer are done before the bar could be seen.
    constexpr int kFewestWorthProgress = 20;
    Box line = frame.centered(frame.width, 36);
    const std::optional<double> level = coach.levelFor();
    const std::string label = level ? tr("profile.button_level", ratingText(*level)) : tr("profile.title");
    const Box profile = line.cutRight(std::min(buttonWidth(ui, label), 0.62 * line.width), 2);
    button(ui, profile, label, controls, Action::Profile);
    if (const JobProgress progress = coach.progress(); progress.total >= kFewestWorthProgress)
        progressBar(ui, {profile.x + 8, profile.bottom() - 4, profile.width - 20, 3}, progress.share());

    const Box ladder = line.cutRight(std::min(line.width, 130.0));
    const std::optional<std::size_t> rank = coach.courseRecord().highestRank();
    if (!rank) return button(ui, ladder, tr("ladder.title"), controls, Action::Courses);
    const bool hovered = ui.clickable(ladder, [&controls] { controls.press(Action::Courses); });
    drawRankSlab(ui, ladder, *rank, !hovered);
}

}  // namespace koolkey
