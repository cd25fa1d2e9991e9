#include "app/widgets/making_progress.h"

#include "ui/widgets.h"
#include "workshop/song_set.h"

namespace koolkey {

std::string makingStepAt(double share) {
    constexpr std::string_view kStepKeys[] = {"work.step_reading", "work.step_listening",
                                              "work.step_composing", "work.step_writing"};
    return tr(kStepKeys[static_cast<std::size_t>(workStepAt(share))]);
}

void drawMakingProgress(Ui& ui, Box box, double share, std::string_view step) {
    constexpr int kSlabs = 24;
    const Box bar = box.cutBottom(26, 8);
    for (int slab = 0; slab < kSlabs; ++slab)
        ui.slab(bar.column(slab, kSlabs, 1),
                slab < share * kSlabs ? kAccent.mixed(kPink, 1.0 * slab / kSlabs) : kRaised);
    ui.text(std::to_string(static_cast<int>(100 * share)) + '%', box.cutRight(150, kGap),
            {44, kText, Weight::Display, Align::Right});
    drawFitted(ui, step, box.cutBottom(34), kHeadingStyle.in(kMuted));
}

}  // namespace koolkey
