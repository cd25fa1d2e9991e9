#include <chrono>
#include <random>

#include "app/router.h"
#include "app/screens/coach/coach_button.h"
#include "app/screens/select/name_question.h"
#include "app/screens/select/select_bars.h"
#include "app/screens/select/select_menus.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/song_rows.h"
#include "app/services.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class SongSelectScreen final : public MenuScreen {
public:
    // It is the way to everything else, so it uses most of the services.
    struct Uses {
        const Environment& environment;
        SongLibrary& library;
        Sources& sources;
        Selection& selection;
        PlayHistory& history;
        CollectionStore& collections;
        const Coach& coach;
        MapSyncer& syncer;
        Opener& opener;
    };

    SongSelectScreen(Shell& shell, const Uses& uses)
        : MenuScreen(shell),
          library_(uses.library),
          selection_(uses.selection),
          history_(uses.history),
          collections_(uses.collections),
          coach_(uses.coach),
          catalog_(shell, uses.environment.data, library_, history_, collections_),
          deleter_(shell, uses.environment, library_, uses.sources, catalog_.beingDeleted),
          details_(shell, history_, uses.syncer),
          selected_(shell, uses.syncer),
          rows_(shell, browser_, details_, history_,
                {[this] { remember(); }, [this] { play(); },
                 [this] { menus_.offerOptions(shell_.ui.mouse()); }}),
          remakes_(shell, loading_, uses.environment.data.files(), history_, collections_, coach_,
                   uses.opener, [this](Popup::Content content) { showPopup(std::move(content)); }),
          menus_(shell, loading_, catalog_, collections_, deleter_, remakes_, browser_, controls_,
                 {[this](Popup::Content content) { showPopup(std::move(content)); },
                  [this](Action action) { controls_.press(action); }, [this] { search(); },
                  [this](MapKey map) { selection_.choose(map); }}),
          field_(clipboardOf(shell.machine)),
          offersCalibration_(!settings().calibrationOffered) {}

    void enter() override {
        settings().calibrationOffered = true;
        afterSearch_ = nullptr;
        closePopup();
        shell_.sound.releaseFiles();
        selected_.restartPreview();
        search();
    }

    void onText(const TypedText& typed) override {
        if (TextField* field = fieldInUse()) field->type(typed);
        searchIfTextChanged();
    }

    void onWheel(int steps) override { popup_ ? popup_->move(steps) : rows_.scroll(steps); }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        selected_.restartPreview();
    }

    void update() override {
        if (shell_.time.frameTime() >= refreshAt_ && !shell_.window.minimised) refresh();
        deleter_.update();
        if (selection_.takeReveal()) {
            showAll();
        } else if (catalog_.isStale() && !catalog_.searching()) {
            search(Follow::IfMoved);
        }
        if (rows_.moving()) redraw(rows_.area());
        if (!deleter_.waitsForSound()) selected_.update();
    }

    bool loading() const override { return afterSearch_ || MenuScreen::loading(); }
    bool animated() const override { return rows_.moving(); }
    InputMode inputMode() const override { return InputMode::Text; }
    std::string title() const override { return ""; }

private:
    static constexpr double kFirstLookMs = 120;
    static constexpr double kRefreshMs = 2000;
    static constexpr int kSetsPerPage = 8;
    static constexpr double kOfferHeight = 54;
    static constexpr double kQuestionHeight = 74;

    // A scan must not pull the list away from a player who is scrolling it.
    enum class Follow { Always, IfMoved };

    Settings& settings() { return shell_.preferences.settings(); }

    TextField* fieldInUse() { return popup_ ? popup_->field() : &field_; }

    // Without it, the IME would finish its syllable in the next field, or after the text has been cleared.
    void finishComposition() {
        if (TextField* field = fieldInUse()) field->finishComposition();
        shell_.machine.abandonComposition();
    }

    void showPopup(Popup::Content content) {
        finishComposition();
        popup_.emplace(std::move(content), [this] { closePopup(); });
        bindControls();
    }

    void closePopup() {
        finishComposition();
        popup_.reset();
        bindControls();
    }

    void bindControls() {
        controls_.clear();
        shell_.ui.forgetClickables();
        if (popup_) return popup_->bind(controls_);
        bindMoves();
        bindScreens();
        bindList();
        question_.bind(controls_);
        field_.bind(controls_, [this] {
            editing_ = true;
            searchIfTextChanged();
        });
    }

    void bindMoves() {
        const auto move = [this](Action action, const std::function<void()>& how) {
            controls_.onRepeated(action, [this, how] {
                how();
                remember();
            });
        };
        // These move the caret once the player has taken hold of it.
        const auto moveOrEdit = [this](Action action, int direction, TextField::Step step, int sets) {
            controls_.onRepeated(action, [=, this] {
                if (editing_ && !searched_.empty()) return field_.moveCaret(direction, step);
                browser_.selectSet(browser_.setIndex() + direction * sets);
                remember();
            });
        };
        constexpr int kAllSets = 100'000'000;
        moveOrEdit(Action::Left, -1, TextField::Step::Character, 1);
        moveOrEdit(Action::Right, 1, TextField::Step::Character, 1);
        moveOrEdit(Action::First, -1, TextField::Step::All, kAllSets);
        moveOrEdit(Action::Last, 1, TextField::Step::All, kAllSets);
        move(Action::Up, [this] { browser_.moveByMap(-1); });
        move(Action::Down, [this] { browser_.moveByMap(1); });
        move(Action::PageUp, [this] { browser_.selectSet(browser_.setIndex() - kSetsPerPage); });
        move(Action::PageDown, [this] { browser_.selectSet(browser_.setIndex() + kSetsPerPage); });
        move(Action::PreviousGroup, [this] { browser_.selectGroup(browser_.groupIndex() - 1); });
        move(Action::NextGroup, [this] { browser_.selectGroup(browser_.groupIndex() + 1); });
        move(Action::Random, [this] { browser_.selectRandom(static_cast<std::uint32_t>(random_())); });
        move(Action::RandomBack, [this] { browser_.undoRandom(); });
    }

    void bindScreens() {
        Router& router = shell_.router;
        const Mods& mods = shell_.preferences.mods();
        controls_.on(Action::Confirm, [this] { play(); });
        controls_.on(Action::Autoplay,
                     [&] { open([&](const SharedMap& map) { return router.autoplay(map, mods); }); });
        controls_.on(Action::Practice,
                     [&] { open([&](const SharedMap& map) { return router.practice(map, mods); }); });
        controls_.on(Action::Scores, [&] { open([&](const SharedMap& map) { return router.scores(map); }); });
        controls_.on(Action::Profile, [this] { shell_.screens.push(shell_.router.profile()); });
        controls_.on(Action::Mods, [this] { shell_.screens.push(shell_.router.mods()); });
        controls_.on(Action::Settings, [this] { openSettings(false); });
        controls_.on(Action::Calibrate, [this] {
            offersCalibration_ = false;
            shell_.screens.push(shell_.router.calibration());
        });
        controls_.on(Action::AddSongs, [this] { shell_.machine.askFor(Picking::Files); });
        controls_.on(Action::Back, [this] { onBack(); });
    }

    void bindList() {
        controls_.on(Action::Favourite, [this] { toggleFavourite(); });
        controls_.on(Action::FavouritesOnly, [this] { showOnly({Shown::Kind::Favourites, "Favourites"}); });
        controls_.on(Action::Show, [this] { menus_.offerWhatIsShown(menuCorners_[0]); });
        controls_.on(Action::Group, [this] { menus_.offerGroupings(menuCorners_[1]); });
        controls_.on(Action::Sort, [this] { menus_.offerOrders(menuCorners_[2]); });
        for (const Action action : {Action::Options, Action::MenuKey})
            controls_.on(action, [this] { menus_.offerOptions(rows_.menuCorner()); });
        controls_.on(Action::RightClick, [this] {
            shell_.ui.pressRightButton(shell_.window.pressedAt.x, shell_.window.pressedAt.y);
        });
        for (const int direction : {-1, 1}) {
            controls_.onRepeated(direction < 0 ? Action::RateDown : Action::RateUp, [this, direction] {
                shell_.preferences.mods().rate = shell_.preferences.mods().rate.stepped(direction);
                search();
            });
            controls_.onRepeated(direction < 0 ? Action::ScrollSlower : Action::ScrollFaster,
                                 [this, direction] { settings().nudgeScrollSpeed(direction); });
        }
    }

    void searchIfTextChanged() {
        if (field_.text() != searched_) search();
    }

    void search(Follow follow = Follow::Always) {
        searched_ = field_.text();
        awaitsSearch_ = awaitsSearch_ || follow == Follow::Always;
        catalog_.search(searched_, [this](std::shared_ptr<const SongList> songs, GroupedSongs found) {
            const MapKey before = browser_.map() ? browser_.map()->key : MapKey{};
            browser_.show(std::move(songs), std::move(found), selection_.map());
            if (shell_.screens.top() != this) return;
            if (std::exchange(awaitsSearch_, false) || !browser_.map() || browser_.map()->key != before)
                showSelection();
            count_.reset();
            shell_.ui.forgetClickables(Ui::Drag::GoesOn);
            if (afterSearch_) std::exchange(afterSearch_, nullptr)();
        });
    }

    void showAll() {
        if (!popup_) finishComposition();
        field_.setText("");
        catalog_.shown = {};
        search();
    }

    // Or all again, if that is what is shown.
    void showOnly(const Shown& shown) {
        catalog_.shown = catalog_.shown == shown ? Shown{} : shown;
        search();
    }

    // Only the player's own moves are remembered: the last map may be in a part of the library still to come.
    void remember() {
        if (browser_.map()) selection_.choose(browser_.map()->key);
        editing_ = false;
        showSelection();
    }

    // Another copy of the game may have saved something, and an editor may have changed the map.
    void refresh() {
        refreshAt_ = shell_.time.frameTime() + kRefreshMs;
        collections_.refresh();
        if (!browser_.set()) return;
        for (const MapInfo& map : browser_.set()->maps) history_.refresh(map.key);
        library_.refresh(*browser_.set());
    }

    void showSelection() {
        const SharedSet set = browser_.shared(browser_.set());
        selected_.select(set, browser_.map());
        if (!browser_.map()) return;
        rows_.centreOnSelection();
        refreshAt_ = shell_.time.frameTime() + kFirstLookMs;
        details_.show(set, browser_.map()->key, shell_.preferences.mods().rate);
    }

    // A key that is pressed before a search has ended acts on what that search finds.
    void open(const std::function<std::unique_ptr<Screen>(const SharedMap&)>& makeScreen,
              IfEdited edited = IfEdited::Accept) {
        if (awaitsSearch_) return static_cast<void>(afterSearch_ = [=, this] { open(makeScreen, edited); });
        if (!browser_.map()) return;
        remember();
        const auto show = [this, makeScreen](const Result<SharedMap>& map) {
            if (!map) return shell_.notices.warn(map.error().message);
            selection_.choose((*map)->key);
            shell_.screens.push(makeScreen(*map));
        };
        library_.load(loading_, browser_.map()->key, show, edited);
    }

    void play() {
        open([this](const SharedMap& map) {
            return shell_.router.playOrAutoplay(map, shell_.preferences.mods());
        });
    }

    void openSettings(bool atSongs) {
        library_.load(loading_, browser_.map() ? browser_.map()->key : MapKey{},
                      [this, atSongs](const Result<SharedMap>& map) {
                          shell_.screens.push(shell_.router.settings(atSongs, map ? *map : nullptr));
                      });
    }

    void watch(const SharedPlay& play) {
        history_.loadReplay(loading_, play, [this, play](const Result<Replay>& replay) {
            if (!replay) return shell_.notices.warn(replay.error().message);
            const std::vector<SharedPlay> plays =
                scoreTable(*history_.plays(), browser_.map() ? browser_.map()->key : MapKey{}, std::nullopt);
            if (std::ranges::count(plays, play->id, &Play::id) == 0) return;  // The selection has moved on.
            open([=, this](const SharedMap& map) { return shell_.router.replay(map, *replay, play->id); },
                 IfEdited::Refuse);
        });
    }

    void toggleFavourite() {
        if (!browser_.set()) return;
        if (settings().favourites.erase(browser_.set()->key) == 0)
            settings().favourites.insert(browser_.set()->key);
        search();
    }

    bool narrowed() const { return !searched_.empty() || catalog_.shown != Shown{}; }

    void onBack() {
        constexpr double kConfirmingMs = 2000;
        if (narrowed()) {
            remember();
            showAll();
        } else if (shell_.time.frameTime() < quitsUntil_) {
            shell_.screens.quit();
        } else {
            quitsUntil_ = shell_.time.frameTime() + kConfirmingMs;
            shell_.notices.tell("Press " + controls_.keyOf(Action::Back) + " again to quit.");
        }
    }

    void drawMenu(Ui& ui) override {
        Box screen = hintBar(ui, controls_,
                             {{Action::Confirm, "Play"},
                              {Action::Options, "Menu"},
                              {Action::Left, "Song", Action::Right},
                              {Action::Practice, "Practice"},
                              {Action::Autoplay, "Autoplay"},
                              {Action::Random, "Random, back", Action::RandomBack},
                              {Action::Settings, "Settings"},
                              {Action::Back, narrowed() ? "Show all" : "Quit"}});
        Box top = titleBar(ui, screen, "Koolkey");
        Box body = screen.inset(kMargin, 16);
        Box left = body.cutLeft(std::min(body.width * 0.45, 640.0), 20);
        drawSearch(ui, top.cutRight(body.width, kGap).inset(0, 13));
        drawProfileButton(ui, top.cutRight(std::min(top.width, 340.0)), controls_, coach_);
        if (question_.isOpen()) {
            question_.draw(ui, left.cutBottom(kQuestionHeight, kGap), controls_);
        } else if (offersCalibration_) {
            drawCalibrationOffer(ui, left.cutBottom(kOfferHeight, kGap), controls_);
        }
        if (const MapInfo* map = browser_.map()) {
            details_.draw(ui, left, controls_, *browser_.set(), *map,
                          {[this](const SharedPlay& play) { watch(play); },
                           [this](Pattern pattern) { showOnly(shownByPattern(pattern)); }});
        }
        drawMenuButtons(ui, body.cutTop(34, 8));
        if (const std::string problem = problemWithSearch(searched_); !problem.empty()) {
            const Box line = body.cutTop(30, 8);
            ui.panel(line, kPanel, 8);
            ui.text(problem, line.inset(14, 0), kNoteStyle.in(kWarm));
        }
        if (!browser_.songs()) return;
        drawLibraryLine(ui, body.cutBottom(30, 8), controls_, countOfListed(), library_.progress(),
                        [this] { openSettings(true); });
        rows_.draw(ui, body);
        if (!browser_.map()) {
            const Box frame = body.centered(440, 80);
            ui.panel(frame);
            ui.text(searched_.empty() ? "Nothing is here yet." : "No map matches.", frame,
                    kHeadingStyle.centered());
        }
        if (popup_) popup_->draw(ui);
    }

    void drawSearch(Ui& ui, const Box& frame) {
        const auto clear = [this] {
            field_.setText("");
            search();
        };
        const auto paste = [this] {
            field_.paste();
            search();
        };
        const auto offerMenu = [=, this] {
            showPopup({"SEARCH", {{"Paste", paste, "Ctrl+V"}, {"Clear", clear}}, shell_.ui.mouse()});
        };
        drawSearchBar(ui, frame, field_, editing_, {[this] { editing_ = true; }, clear, offerMenu});
    }

    void drawMenuButtons(Ui& ui, const Box& line) {
        const auto button = [&](int place, Action action, std::string_view chosen, bool lit) {
            const Box frame = line.column(place, 3, 8);
            menuCorners_[place] = {frame.x, frame.bottom() + 4};
            drawMenuButton(ui, frame, controls_, action, chosen, lit);
        };
        button(0, Action::Show, catalog_.shown.name, catalog_.shown != Shown{});
        button(1, Action::Group, groupingName(settings().grouping),
               settings().grouping != SongGrouping::None);
        button(2, Action::Sort, "Sort: " + std::string(orderName(settings().sortOrder)), false);
    }

    const std::string& countOfListed() {
        if (count_) return *count_;
        std::int64_t maps = 0;
        std::int64_t skipped = 0;
        for (const FoundSet& found : browser_.found()) maps += std::ssize(found.maps);
        for (const SkippedFiles& reason : browser_.songs()->skipped()) skipped += reason.count;
        // A set may be in several groups.
        const std::string within = browser_.groups().empty()
                                       ? countText(browser_.setCount(), "set")
                                       : countText(std::ssize(browser_.groups()), "group");
        return count_.emplace(countText(maps, "map") + " in " + within +
                              (skipped > 0 ? "  ·  " + formatGrouped(skipped) + " left out: see why" : ""));
    }

    SongLibrary& library_;
    Selection& selection_;
    PlayHistory& history_;
    CollectionStore& collections_;
    const Coach& coach_;
    SongCatalog catalog_;
    SongDeleter deleter_;
    NameQuestion question_{history_, settings()};
    SongBrowser browser_;
    MapDetails details_;
    SelectedSong selected_;
    SongRows rows_;
    RemakeMenus remakes_;
    SelectMenus menus_;
    std::optional<Popup> popup_;
    std::array<PointF, 3> menuCorners_{};
    TextField field_;
    std::string searched_;
    bool editing_ = false;
    std::optional<std::string> count_;
    bool offersCalibration_;
    bool awaitsSearch_ = false;  // The list on the screen is not yet the one that the player has asked for.
    std::function<void()> afterSearch_;
    Instant refreshAt_;
    Instant quitsUntil_;

    // Not std::random_device, whose every use can take a quarter of a frame.
    std::minstd_rand random_{
        static_cast<std::uint32_t>(std::chrono::system_clock::now().time_since_epoch().count())};
};

}  // namespace

std::unique_ptr<Screen> Router::songSelect() {
    return std::make_unique<SongSelectScreen>(
        shell_, SongSelectScreen::Uses{app_.environment, app_.library, app_.sources, app_.selection,
                                       app_.history, app_.collections, app_.coach, app_.syncer, opener_});
}

}  // namespace koolkey
