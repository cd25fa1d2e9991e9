#include "app/router.h"
#include "app/screens/settings_rows.h"
#include "app/services.h"
#include "app/stage/auto_loop.h"
#include "ui/key_prompt.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

enum class Page { Playfield, Look, Sound, Keys, Display, Songs };
constexpr std::array<std::string_view, 6> kPageNames{"Playfield", "Look",    "Sound",
                                                     "Keys",      "Display", "Songs"};

// Pages of rows, beside a map that plays by itself with whatever is set.
class SettingsScreen final : public Screen {
public:
    SettingsScreen(Shell& shell, Skins& skins, MapSyncer& syncer, const SongLibrary& library,
                   Sources& sources, const PlayHistory& history, Page page, SharedMap previewed)
        : Screen(shell),
          skins_(skins),
          library_(library),
          sources_(sources),
          history_(history),
          page_(page),
          form_([this] { onChange(); }),
          stage_(shell, skins, syncer, std::move(previewed), {}),
          loop_(shell, stage_) {}

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        fillForm();
        bindControls();
        loadPreview();
        skins_.list(loading_, [this](std::vector<Skins::Choice> choices) {
            skinChoices_ = std::move(choices);
            if (page_ == Page::Look) fillForm();
        });
    }

    void onWheel(int steps) override { form_.move(steps); }

    void update() override {
        if (prompt_) {
            prompt_->update(shell_.keys.states(), shell_.preferences.settings().keys);
            if (prompt_->finished()) {
                prompt_.reset();
                bindControls();
            }
        }
        const bool scanning = library_.progress().scanning;
        if (page_ == Page::Songs && (songs_ != library_.songs() || scanning != scanning_)) fillForm();
        if (skins_.generation() != previewedSkin_) loadPreview();
        stage_.update();
        loop_.update();
    }

    void draw(BackBuffer& buffer, bool changed) override {
        Ui& ui = shell_.ui;
        if (std::exchange(refilled_, false) || changed) {
            shell_.wallpaper.draw(buffer.canvas());
            ui.begin(buffer.canvas());
            drawPage(ui);
            stage_.invalidate();
            buffer.markAllDirty();
            if (prompt_) prompt_->draw(ui, shell_.machine);
            shell_.notices.draw(ui);
        }
        if (!prompt_) stage_.draw(buffer, previewArea_, loop_.time(), false);
    }

    bool animated() const override { return !prompt_; }
    std::string title() const override {
        return prompt_ ? "Press a key"
                       : "Settings: " + std::string(kPageNames[static_cast<std::size_t>(page_)]);
    }

private:
    void bindControls() {
        controls_.clear();
        form_.bind(controls_);
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
        controls_.on(Action::NextTab, [this] { turnTo(static_cast<int>(page_) + 1); });
        controls_.on(Action::PreviousTab, [this] { turnTo(static_cast<int>(page_) - 1); });
    }

    void turnTo(int page) {
        constexpr int kCount = static_cast<int>(kPageNames.size());
        page_ = static_cast<Page>((page + kCount) % kCount);
        fillForm();
        form_.select(0);
    }

    std::vector<Row> rowsOfPage() {
        switch (page_) {
            case Page::Playfield: return playfieldRows(shell_, stage_.map());
            case Page::Look: return lookRows(shell_, skins_, skinChoices_);
            case Page::Sound: return soundRows(shell_);
            case Page::Keys:
                return keyRows(shell_, controls_,
                               [this](std::vector<Action> actions) { askFor(std::move(actions)); });
            case Page::Display: return displayRows(shell_);
            default: return songRows(shell_, library_, sources_, *history_.plays());
        }
    }

    void fillForm() {
        songs_ = library_.songs();
        scanning_ = library_.progress().scanning;
        form_.setRows(rowsOfPage());
        shell_.ui.forgetClickables();
        refilled_ = true;
    }

    void askFor(std::vector<Action> actions) {
        prompt_.emplace(std::move(actions));
        controls_.clear();
    }

    void onChange() {
        if (page_ == Page::Playfield || page_ == Page::Look) stage_.restyle();
        if (page_ == Page::Songs) fillForm();
        stage_.readOffsets();
    }

    void loadPreview() {
        previewedSkin_ = skins_.generation();
        stage_.restyle();
        stage_.loadSound({});
        loop_.start(previewSpan(*stage_.played()));
    }

    void drawPage(Ui& ui) {
        Box screen = hintBar(ui, controls_,
                             {{Action::NextTab, "Next page"},
                              {Action::Up, "Choose", Action::Down},
                              {Action::Left, "Change", Action::Right},
                              {Action::Confirm, "Use"},
                              {Action::Back, "Done"}});
        tabRow(ui, titleBar(ui, screen, "Settings"), kPageNames, static_cast<int>(page_),
               [this](int page) { turnTo(page); });
        Box body = screen.inset(kMargin, 16);
        const Box frame = body.cutLeft(540, kGap);
        ui.panel(frame);
        Box inside = frame.inset(14);
        form_.drawHelp(ui, inside.cutBottom(60, 8).inset(16, 0));
        form_.draw(ui, inside);

        // The shape of the window, so that the preview shows what a play will. Notices go below it.
        const Box whole = ui.screen();
        const double height = std::min((body.width - 32) * whole.height / whole.width, body.height - 150);
        const Box preview = card(ui, body.cutTop(height + 48), "PREVIEW");
        previewArea_ = ui.pixels(preview);
    }

    Skins& skins_;
    const SongLibrary& library_;
    Sources& sources_;
    const PlayHistory& history_;
    std::vector<Skins::Choice> skinChoices_;
    Page page_;
    Form form_;
    bool refilled_ = false;
    std::optional<KeyPrompt> prompt_;
    std::shared_ptr<const SongList> songs_;
    bool scanning_ = false;

    Stage stage_;
    AutoLoop loop_;
    int previewedSkin_ = 0;
    Rect previewArea_;
};

}  // namespace

std::unique_ptr<Screen> Router::settings(bool atSongs, SharedMap previewed) {
    if (!previewed) previewed = starterMap(shell_.embedded);
    return std::make_unique<SettingsScreen>(shell_, app_.skins, app_.syncer, app_.library, app_.sources,
                                            app_.history, atSongs ? Page::Songs : Page::Playfield,
                                            std::move(previewed));
}

}  // namespace koolkey
