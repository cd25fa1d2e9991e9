#include <iterator>
#include "app/router.h"
#include "app/screens/select/select_bars.h"
#include "app/screens/settings_rows.h"
#include "app/services.h"
#include "app/stage/auto_loop.h"
#include "app/widgets/text_prompt.h"
#include "base/text.h"
#include "ui/key_prompt.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

enum class Page { Playfield, Look, Sound, Keys, Display, Songs };
constexpr std::array<std::string_view, 6> kPageNames{"setting_page.playfield", "setting_page.look",
                                                     "setting_page.sound",     "setting_page.keys",
                                                     "setting_page.display",   "setting_page.songs"};

// Pages of rows, which can be searched. Where it helps, a map plays by itself with whatever is set.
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
          search_(clipboardOf(shell.machine)),
          stage_(shell, skins, syncer, std::move(previewed), {}),
          loop_(shell, stage_) {}

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        fillForm();
        bindControls();
        loadPreview();
        skins_.list(loading_, [this](std::vector<Skins::Choice> choices) {
            skinChoices_ = std::move(choices);
            if (lists(Page::Look)) fillForm();
        });
    }

    void onText(const TypedText& typed) override {
        const std::string before = search_.text();
        search_.type(typed);
        if (search_.text() != before) showFromTop();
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
        if (lists(Page::Songs) && (songs_ != library_.songs() || scanning != scanning_)) fillForm();
        if (skins_.generation() != previewedSkin_) loadPreview();
        stage_.update();
        if (looping_) loop_.update();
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
            drawOver(ui);
        }
        if (!prompt_ && !hasPopup() && showsPreview()) stage_.draw(buffer, previewArea_, loop_.time(), false);
    }

    bool animated() const override { return looping_; }
    InputMode inputMode() const override { return prompt_ ? InputMode::Menu : InputMode::Text; }
    std::string title() const override {
        return prompt_ ? tr("setting_page.press_key")
                       : tr("setting_page.window", msg(kPageNames[static_cast<std::size_t>(page_)]));
    }

private:
    bool showsHints() const override { return !prompt_; }
    bool searching() const { return !trim(search_.text()).empty(); }
    bool lists(Page page) const { return searching() || page_ == page; }
    bool showsPreview() const { return !searching() && page_ <= Page::Look; }

    void bindControls() {
        controls_.clear();
        form_.bind(controls_);
        controls_.on(Action::Back,
                     [this] { searching() ? turnTo(static_cast<int>(page_)) : shell_.screens.pop(); });
        controls_.on(Action::NextTab, [this] { turnTo(static_cast<int>(page_) + 1); });
        controls_.on(Action::PreviousTab, [this] { turnTo(static_cast<int>(page_) - 1); });
    }

    void turnTo(int page) {
        constexpr int kCount = static_cast<int>(kPageNames.size());
        page_ = static_cast<Page>((page + kCount) % kCount);
        shell_.machine.abandonComposition();
        search_.setText("");
        showFromTop();
    }

    void showFromTop() {
        fillForm();
        form_.select(0);
        if (looping_ != wantsLoop()) loadPreview();
    }

    // The sound's page is heard, and not seen.
    bool wantsLoop() const { return !searching() && page_ <= Page::Sound; }

    std::vector<Row> rowsOf(Page page) {
        switch (page) {
            case Page::Playfield: return playfieldRows(shell_, stage_.map());
            case Page::Look: return lookRows(shell_, skins_, skinChoices_);
            case Page::Sound: return soundRows(shell_);
            case Page::Keys:
                return keyRows(shell_, controls_,
                               [this](std::vector<Action> actions) { askFor(std::move(actions)); });
            case Page::Display:
                return displayRows(shell_, [this](Popup::Content menu) { showPopup(std::move(menu)); });
            default: return songRows(shell_, library_, sources_, *history_.plays());
        }
    }

    std::vector<Row> foundRows() {
        std::vector<Row> rows;
        for (std::size_t page = 0; page < kPageNames.size(); ++page)
            std::ranges::move(rowsOf(static_cast<Page>(page)), std::back_inserter(rows));
        return rowsMatching(std::move(rows), search_.text());
    }

    void fillForm() {
        songs_ = library_.songs();
        scanning_ = library_.progress().scanning;
        form_.setRows(searching() ? foundRows() : rowsOf(page_));
        shell_.ui.forgetClickables(Ui::Drag::GoesOn);
        refilled_ = true;
    }

    void askFor(std::vector<Action> actions) {
        prompt_.emplace(std::move(actions));
        controls_.clear();
    }

    void onChange() {
        if (showsPreview()) stage_.restyle();
        if (lists(Page::Songs)) fillForm();
        stage_.readOffsets();
    }

    void loadPreview() {
        previewedSkin_ = skins_.generation();
        looping_ = wantsLoop();
        if (!looping_) return shell_.sound.releaseFiles();
        stage_.restyle();
        stage_.loadSound({});
        loop_.start(previewSpan(*stage_.played()));
    }

    void drawPage(Ui& ui) {
        Box screen = hintBar(ui, controls_,
                             {{Action::NextTab, tr("ui.next_page")},
                              {Action::Up, tr("ui.select"), Action::Down},
                              {Action::Left, tr("ui.change"), Action::Right},
                              {Action::Confirm, tr("setting_page.use")},
                              {Action::Back, tr("ui.done")}});
        tabRow(ui, titleBar(ui, screen, tr("action.settings")), kPageNames,
               searching() ? -1 : static_cast<int>(page_), [this](int page) { turnTo(page); });
        Box body = screen.inset(kMargin, 16);
        const Box frame = showsPreview() ? body.cutLeft(560, 20) : body.centered(820, body.height);
        ui.panel(frame, kBackground.faded(0.88));
        Box inside = frame.inset(14);
        const auto clear = [this] { turnTo(static_cast<int>(page_)); };
        drawSearchBar(ui, inside.cutTop(34, 10), search_, tr("setting_page.search"), {[] {}, clear, nullptr});
        form_.drawHelp(ui, inside.cutBottom(60, 8).inset(16, 0));
        form_.draw(ui, inside);
        if (form_.empty()) ui.text(tr("setting_page.no_match"), inside, kBodyStyle.in(kMuted).centered());
        if (!showsPreview()) return;
        // It has the shape of the window, so that it shows what a play will.
        const Box whole = ui.screen();
        const Box preview =
            body.centered(body.width, std::min(body.width * whole.height / whole.width, body.height));
        ui.fill(preview.inset(-2), kLine);
        previewArea_ = ui.pixels(preview);
    }

    Skins& skins_;
    const SongLibrary& library_;
    Sources& sources_;
    const PlayHistory& history_;
    std::vector<Skins::Choice> skinChoices_;
    Page page_;
    Form form_;
    TextField search_;
    bool refilled_ = false;
    std::optional<KeyPrompt> prompt_;
    std::shared_ptr<const SongList> songs_;
    bool scanning_ = false;

    Stage stage_;
    AutoLoop loop_;
    bool looping_ = false;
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
