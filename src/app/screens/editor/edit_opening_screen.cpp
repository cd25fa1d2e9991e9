#include "app/router.h"
#include "app/screens/editor/edit_screens.h"
#include "app/services.h"
#include "editor/osu_text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

struct EditStart {
    std::optional<OpenedEdit> fresh;
    std::vector<OpenedEdit> drafts;  // They are offered from the last.
};

// Reads a map for the editor, and first asks what must be asked: about unsaved work, and what a copy would
// lose.
class EditOpeningScreen final : public MenuScreen {
public:
    EditOpeningScreen(Shell& shell, const EditServices& services, std::function<Result<EditStart>(Job&)> read,
                      std::optional<Millis> time)
        : MenuScreen(shell), services_(services), read_(std::move(read)), time_(time) {}

    void enter() override {
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void update() override {
        if (!read_) return !loading_.busy() && !hasPopup() ? shell_.screens.pop() : void();
        // The map, or the draft of the last time, may still be on its way to the disk.
        if (services_.saver.busy()) return;
        loading_.add(std::exchange(read_, nullptr), [this](Result<EditStart> start) {
            if (!start) return shell_.notices.warn(start.error().message);
            start_ = std::move(*start);
            start_.drafts.empty() ? openFresh() : offerDraft();
        });
    }

    bool busy() const override { return true; }
    std::string title() const override { return tr("editor.title"); }

private:
    void edit(const OpenedEdit& opened) {
        shell_.screens.replace(editorScreen(shell_, services_, opened, time_));
    }

    void offerDraft() {
        const OpenedEdit& draft = start_.drafts.back();
        const auto offerNext = [this] {
            start_.drafts.pop_back();
            if (!start_.drafts.empty()) offerDraft();
        };
        // It is not left to the saver, which could take the files away from under the next edit of that song.
        const auto discard = [this, &draft, offerNext] {
            loading_.add([data = services_.environment.data, name = draft.draftName,
                          target = draft.target](Job&) { return discardDraft(data, name, target), Status(); },
                         [this, offerNext](const Status&) { start_.fresh ? openFresh() : offerNext(); });
        };
        showPopup({.title = tr("editor.draft.title"),
                   .items = {{tr("editor.draft.restore"), [this, &draft] { edit(draft); }},
                             {tr("editor.draft.later"), offerNext},
                             {tr("editor.draft.discard"), discard}},
                   .note = tr("editor.draft.note", shell_.preferences.nameOf(OsuText(draft.text).info()))});
    }

    void openFresh() {
        if (!start_.fresh) return;
        if (start_.fresh->losses.empty()) return edit(*start_.fresh);
        std::string note = tr("editor.convert.note");
        for (const Message& loss : start_.fresh->losses) note += ' ' + loss.translated();
        showPopup({.title = tr("editor.convert.title"),
                   .items = {{tr("editor.convert.go"), [this] { edit(*start_.fresh); }},
                             {tr("ui.cancel"), nullptr}},
                   .note = note});
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_, {{Action::Back, tr("ui.cancel")}});
        titleBar(ui, screen, tr("editor.title"));
    }

    EditServices services_;
    std::function<Result<EditStart>(Job&)> read_;
    std::optional<Millis> time_;
    EditStart start_;
};

EditServices editServicesOf(Services& app, Opener& opener) {
    return {app.environment, opener, app.saver, app.sources, app.selection, app.skins, app.syncer};
}

std::unique_ptr<Screen> editOpening(Shell& shell, const EditServices& app, const SharedMap& map,
                                    EditPurpose purpose, std::optional<Millis> time) {
    const auto read = [data = app.environment.data, map, purpose](Job&) -> Result<EditStart> {
        Result<OpenedEdit> opened = openForEditing(data, *map, purpose);
        if (!opened) return opened.error();
        EditStart start{std::move(*opened), {}};
        if (const std::optional<EditDraft> draft = draftFor(data, start.fresh->target))
            start.drafts.push_back(openDraft(data, *draft, *start.fresh));
        return start;
    };
    return std::make_unique<EditOpeningScreen>(shell, app, read, time);
}

}  // namespace

std::unique_ptr<Screen> Router::editor(const SharedMap& map, std::optional<Millis> time) {
    return editOpening(shell_, editServicesOf(app_, opener_), map, EditPurpose::ThisMap, time);
}

std::unique_ptr<Screen> Router::newDifficulty(const SharedMap& map) {
    return editOpening(shell_, editServicesOf(app_, opener_), map, EditPurpose::NewDifficulty, std::nullopt);
}

void Router::offerUnsavedEdit(JobQueue& queue) {
    queue.add([data = app_.environment.data](Job&) { return setAsideDamagedDrafts(data); },
              [this](const Warnings& warnings) { shell_.notices.warn(warnings); });
    queue.add([data = app_.environment.data](Job&) { return listDrafts(data); },
              [this](const std::vector<EditDraft>& drafts) {
                  if (drafts.empty() || !shell_.screens.showsFirst()) return;
                  const auto read = [data = app_.environment.data, drafts](Job&) -> Result<EditStart> {
                      EditStart start;
                      for (const EditDraft& draft : drafts) start.drafts.push_back(openDraft(data, draft));
                      return start;
                  };
                  shell_.screens.push(std::make_unique<EditOpeningScreen>(
                      shell_, editServicesOf(app_, opener_), read, std::nullopt));
              });
}

}  // namespace koolkey
