#include "app/router.h"
#include "base/message.h"
#include "base/text.h"
#include "ui/form.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// The maps that were left out for one cause, by name.
class SkippedFilesScreen final : public MenuScreen {
public:
    SkippedFilesScreen(Shell& shell, const SkippedFiles& skipped)
        : MenuScreen(shell), reason_(skipped.reason.translated()) {
        std::vector<Row> rows;
        for (const std::string& file : skipped.files) {
            const std::filesystem::path path = pathFromUtf8(file);
            rows.push_back(buttonRow(utf8(path.filename()), file,
                                     [this, path] { shell_.machine.showInExplorer(path); }));
        }
        if (const auto more = skipped.count - std::ssize(skipped.files); more > 0) {
            rows.push_back({.label = tr("skipped.more", formatGrouped(more))});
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
    std::string title() const override { return tr("skipped.title"); }

private:
    static constexpr int kRowsPerPage = 10;

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Up, tr("ui.select"), Action::Down},
                              {Action::Confirm, tr("skipped.show")},
                              {Action::Back, tr("ui.back")}});
        titleBar(ui, screen, title());
        Box frame = screen.inset(kMargin, 16);
        const Style style{19, kWarm, Weight::Semibold};
        frame.cutTop(ui.paragraph(reason_, {frame.x, frame.y, frame.width, 80}, style), kGap);
        ui.panel(frame);
        Box inside = frame.inset(14);
        form_.drawHelp(ui, inside.cutBottom(44, 8).inset(16, 0));
        form_.draw(ui, inside);
    }

    std::string reason_;
    Form form_;
};

}  // namespace

std::unique_ptr<Screen> Router::skippedFiles(const SkippedFiles& skipped) {
    return std::make_unique<SkippedFilesScreen>(shell_, skipped);
}

}  // namespace koolkey
