#include "app/router.h"
#include "base/text.h"
#include "ui/form.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// The maps that were left out for one cause, by name.
class LeftOutScreen final : public MenuScreen {
public:
    LeftOutScreen(Shell& shell, const LeftOut& leftOut) : MenuScreen(shell), reason_(leftOut.reason) {
        std::vector<Row> rows;
        for (const std::string& file : leftOut.files) {
            const std::filesystem::path path = pathFromUtf8(file);
            rows.push_back(buttonRow(utf8(path.filename()), file,
                                     [this, path] { shell_.machine.showInExplorer(path); }));
        }
        if (const auto more = leftOut.count - std::ssize(leftOut.files); more > 0) {
            rows.push_back({.label = "And " + formatGrouped(more) + " more"});
        }
        form_.setRows(std::move(rows));
    }

    void enter() override {
        shell_.sound.pause();
        form_.bind(controls_);
        controls_.onRepeated(Action::PageUp, [this] { form_.move(-kRowsPerPage); });
        controls_.onRepeated(Action::PageDown, [this] { form_.move(kRowsPerPage); });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void onWheel(int steps) override { form_.move(steps); }
    std::string title() const override { return "Left out"; }

private:
    static constexpr int kRowsPerPage = 10;

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Up, "Choose", Action::Down},
                              {Action::Confirm, "Show in Explorer"},
                              {Action::Back, "Back"}});
        ui.text(reason_, titleBar(ui, screen, "Left out"), kBodyStyle.in(kWarm).atRight());
        const Box frame = screen.inset(kMargin, 16);
        ui.panel(frame);
        Box inside = frame.inset(14);
        form_.drawHelp(ui, inside.cutBottom(44, 8).inset(16, 0));
        form_.draw(ui, inside);
    }

    std::string reason_;
    Form form_;
};

}  // namespace

std::unique_ptr<Screen> Router::leftOut(const LeftOut& leftOut) {
    return std::make_unique<LeftOutScreen>(shell_, leftOut);
}

}  // namespace koolkey
