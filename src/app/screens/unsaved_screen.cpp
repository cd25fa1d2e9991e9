#include <cmath>

#include "app/router.h"
#include "app/services.h"
#include "base/text.h"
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
    std::string title() const override { return "Not saved yet"; }

private:
    static constexpr int kPatienceSeconds = 15;

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(
            ui, controls_, {{Action::Confirm, "Stay in the game"}, {Action::Remove, "Quit without saving"}});
        titleBar(ui, screen, "Koolkey");
        const Box frame = screen.centered(720, 300);
        ui.panel(frame, kPanel);
        ui.outline(frame, kWarm);
        Box box = frame.inset(32, 24);
        ui.text("Something is not saved yet", box.cutTop(44, 10), kTitleStyle);
        ui.text("Koolkey keeps trying, and quits without it in " + countText(secondsLeft_, "second") + ".",
                box.cutBottom(28, 8), kStrongStyle.in(kWarm));
        const Warnings problems = saver_.problems();
        for (const Message& problem :
             problems.empty() ? Warnings{Message::verbatim("The disk has not answered yet.")} : problems) {
            if (box.height > 0) box.cutTop(ui.paragraph(problem.translated(), box, kBodyStyle), 8);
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
