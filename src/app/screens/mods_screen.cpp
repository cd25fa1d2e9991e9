#include "app/router.h"
#include "ui/form.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

Row rateRow(Rate& rate) {
    constexpr double kSpan = Rate::kFastest - Rate::kSlowest;
    return {.label = "Rate",
            .help = "Scroll speed and timing windows stay the same. Best scores are kept for each rate.",
            .value = [&rate] { return rateLabel(rate); },
            .step = [&rate](int direction) { rate = rate.stepped(direction); },
            .sliderShare = [&rate] { return (rate.percent - Rate::kSlowest) / kSpan; },
            .slideTo =
                [&rate](double share) {
                    rate = Rate{Rate::kSlowest}.stepped(roundToInt(share * kSpan / Rate::kStep));
                }};
}

class ModsScreen final : public MenuScreen {
public:
    explicit ModsScreen(Shell& shell) : MenuScreen(shell) {
        Mods& mods = shell_.preferences.mods();
        form_.setRows({
            rateRow(mods.rate),
            switchRow("Keep the pitch", "Off lets the pitch follow the rate, like a record.",
                      shell_.preferences.settings().keepPitch),
            switchRow("Mirror", "Flips the lanes from left to right.", mods.mirror),
            switchRow("Random", "Shuffles the lanes anew for each play. The replay keeps the shuffle.",
                      mods.random),
            switchRow("No scroll changes", "Notes move at one speed throughout.", mods.noScrollChanges),
            switchRow("No holds", "Every hold becomes a tap.", mods.noHolds),
            switchRow("No mines",
                      "Takes out the mines, which break the combo if their key is down as they pass.",
                      mods.noMines),
            switchRow("Life gauge", "Misses drain the gauge, and the play fails when it is empty.",
                      mods.lifeGauge),
            switchRow("Sudden death", "The play fails at the first Miss.", mods.suddenDeath),
            buttonRow("Turn all mods off", "Back to the map as it was made.", [&mods] { mods = {}; }),
        });
    }

    void enter() override {
        form_.bind(controls_);
        for (const Action action : {Action::Back, Action::Mods})
            controls_.on(action, [this] { shell_.screens.pop(); });
    }

    void onWheel(int steps) override { form_.move(steps); }
    std::string title() const override { return "Mods"; }

private:
    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Up, "Choose", Action::Down},
                              {Action::Left, "Change", Action::Right},
                              {Action::Confirm, "Switch"},
                              {Action::Back, "Done"}});
        ui.text(modsLabel(shell_.preferences.mods()), titleBar(ui, screen, "Mods"),
                kStrongStyle.in(kWarm).atRight());
        const Box frame = screen.centered(620, form_.height() + 96);
        ui.panel(frame);
        Box inside = frame.inset(16);
        form_.draw(ui, inside.cutTop(form_.height(), 16));
        form_.drawHelp(ui, inside.inset(16, 0));
    }

    Form form_;
};

}  // namespace

std::unique_ptr<Screen> Router::mods() {
    return std::make_unique<ModsScreen>(shell_);
}

}  // namespace koolkey
