#include <cmath>

#include "app/router.h"
#include "app/services.h"
#include "base/message.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Ends the game as soon as all is saved. It does not wait for an answer for ever, since nobody may be there.
class UnsavedScreen final : public MenuScreen {
public:
    UnsavedScreen(Shell& shell, const Saver& saver) : MenuScreen(shell), saver_(saver) {}

    void enter() override {
        controls_.on(Action::Confirm, [this] { shell_.screens.pop(); });
        controls_.on(Action::Remove, [this] { shell_.screens.quitAnyway(); });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void update() override {
        const int left = static_cast<int>(std::ceil((givesUpAt_ - shell_.time.frameTime()) / 1000));
        if (std::exchange(secondsLeft_, left) != left) redraw();
        if (left <= 0) return shell_.screens.quitAnyway();
        if (saver_.allSaved()) shell_.screens.quit();
    }

    void onClose() override { shell_.screens.quitAnyway(); }
    std::string title() const override { return tr("unsaved.title"); }

private:
    static constexpr int kPatienceSeconds = 15;

    double wallpaperDim() const override { return 0.85; }

    void drawMenu(Ui& ui) override {
        Box box = hintBar(ui, controls_,
                          {{Action::Confirm, tr("unsaved.stay")}, {Action::Remove, tr("unsaved.quit")}})
                      .centered(820, 360);
        drawFitted(ui, title(), box.cutTop(70, 14), {52, kWarm, Weight::Display});
        Box buttons = box.cutBottom(56, 24);
        button(ui, buttons.cutLeft(380, 24), tr("unsaved.stay"), controls_, Action::Confirm,
               ButtonKind::Primary);
        button(ui, buttons.cutLeft(260).inset(0, 6), tr("unsaved.quit"), controls_, Action::Remove);
        ui.text(tr("unsaved.countdown", secondsLeft_), box.cutBottom(28, 8), kStrongStyle.in(kWarm));
        const Warnings problems = saver_.problems();
        if (problems.empty()) ui.paragraph(tr("unsaved.waiting"), box, {18});
        for (const Message& problem : problems) {
            if (box.height > 0) box.cutTop(ui.paragraph(problem.translated(), box, {18}), 8);
        }
    }

    const Saver& saver_;
    Instant givesUpAt_ = shell_.time.frameTime() + kPatienceSeconds * 1000.0;
    int secondsLeft_ = kPatienceSeconds;
};

}  // namespace

std::unique_ptr<Screen> Router::unsaved() {
    return std::make_unique<UnsavedScreen>(shell_, app_.saver);
}

}  // namespace koolkey
