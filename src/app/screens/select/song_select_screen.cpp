#include <chrono>
#include <random>

#include "app/screens/coach/coach_button.h"
#include "app/screens/screens.h"
#include "app/screens/select/select_bars.h"
#include "app/screens/select/select_menus.h"
#include "app/screens/select/selected_song.h"
#include "app/screens/select/song_rows.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class SongSelectScreen final : public MenuScreen {
public:
    explicit SongSelectScreen(Context& context)
        : MenuScreen(context),
          catalog_(context),
          details_(context, catalog_.records()),
          selected_(context),
          rows_(context, browser_, details_, catalog_.records(),
                {[this] { remember(); }, [this] { open(playOrAutoplayScreen); },
                 [this] { menus_.offerOptions(game_.ui.mouse()); }}),
          menus_(context, catalog_, browser_, controls_,
                 {[this](Popup::Content content) { showPopup(std::move(content)); },
                  [this](Action action) { controls_.press(action); }, [this] { search(); },
                  [this](MapKey map) { settings().lastMap = remembered_ = map; }}),
          field_(clipboardOf(context.machine)),
          offersCalibration_(!settings().calibrationOffered),
          advisesCalibration_(!settings().recalibrationAdvised) {}

    void enter() override {
        settings().calibrationOffered = settings().recalibrationAdvised = true;
        closePopup();
        game_.sound.pause();
        selected_.restartPreview();
        catalog_.lookAgain(settings().lastMap);
        catalog_.update();
        settings().lastMap == remembered_ ? search() : showAll();  // Another screen may have chosen a map.
    }

    void onText(const std::string& typed) override {
        if (TextField* field = popup_ ? popup_->field() : &field_) field->type(typed);
        searchIfTextChanged();
    }

    void onWheel(int steps) override { popup_ ? popup_->move(steps) : rows_.scroll(steps); }

    void onMinimised(bool minimised) override {
        MenuScreen::onMinimised(minimised);
        selected_.restartPreview();
    }

    void update() override {
        const Instant time = game_.time.frameTime();
        if (time >= lookAgainAt_ && !game_.news.minimised) lookAgain();
        const bool changed = catalog_.update();
        if (settings().lastMap != remembered_) {  // An import has chosen a map.
            showAll();
        } else if (changed) {
            search(Follow::IfMoved);
        }
        if (details_.update()) redraw();
        if (rows_.update()) redraw(rows_.area());
        const ScanProgress progress = game_.library.progress();
        if (const int scanned = progress.scanning ? progress.foldersDone : -1;
            scanned != scanShown_ && time > scanRedrawDue_) {
            scanShown_ = scanned;
            scanRedrawDue_ = time + kScanRedrawMs;
            redraw();
        }
        selected_.update();
    }

    bool animated() const override { return rows_.moving(); }
    InputMode inputMode() const override { return InputMode::Text; }
    std::string title() const override { return ""; }

private:
    static constexpr double kScanRedrawMs = 200;
    static constexpr double kFirstLookMs = 120;
    static constexpr double kLookAgainMs = 2000;
    static constexpr int kSetsPerPage = 8;
    static constexpr double kOfferHeight = 54;

    // A scan must not pull the list away from a player who is scrolling it.
    enum class Follow { Always, IfMoved };

    Settings& settings() { return game_.profile.settings(); }

    void showPopup(Popup::Content content) {
        popup_.emplace(std::move(content), [this] { closePopup(); });
        bindControls();
    }

    void closePopup() {
        popup_.reset();
        bindControls();
    }

    void bindControls() {
        controls_.clear();
        game_.ui.forgetClickables();
        if (popup_) return popup_->bind(controls_);
        bindMoves();
        bindScreens();
        bindList();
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
        controls_.on(Action::Confirm, [this] { open(playOrAutoplayScreen); });
        controls_.on(Action::Autoplay, [this] { open(autoplayScreen); });
        controls_.on(Action::Practice, [this] {
            open([](Context& game, const SharedMap& map, const Mods& mods) {
                return practiceScreen(game, map, mods);
            });
        });
        controls_.on(Action::Scores, [this] {
            open([](Context& game, const SharedMap& map, const Mods&) { return scoresScreen(game, map); });
        });
        controls_.on(Action::Profile, [this] { game_.screens.push(coachScreen(game_)); });
        controls_.on(Action::Mods, [this] { game_.screens.push(modsScreen(game_)); });
        controls_.on(Action::Settings, [this] { openSettings(false); });
        controls_.on(Action::Calibrate, [this] {
            offersCalibration_ = advisesCalibration_ = false;
            game_.screens.push(calibrationScreen(game_));
        });
        controls_.on(Action::AddSongs, [this] { game_.machine.askFor(Picking::Files); });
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
        controls_.on(Action::RightClick,
                     [this] { game_.ui.pressRightButton(game_.news.pressedAt.x, game_.news.pressedAt.y); });
        for (const int direction : {-1, 1}) {
            controls_.onRepeated(direction < 0 ? Action::RateDown : Action::RateUp, [this, direction] {
                game_.profile.mods().rate = game_.profile.mods().rate.stepped(direction);
                catalog_.update();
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
        const MapKey before = browser_.map() ? browser_.map()->key : MapKey{};
        searched_ = field_.text();
        remembered_ = settings().lastMap;
        browser_.show(catalog_.songs(), catalog_.search(searched_), remembered_);
        if (follow == Follow::Always || !browser_.map() || browser_.map()->key != before) showSelection();
        count_.reset();
        game_.ui.forgetClickables(Ui::Drag::GoesOn);
        redraw();
    }

    void showAll() {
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
        if (browser_.map()) settings().lastMap = remembered_ = browser_.map()->key;
        editing_ = false;
        showSelection();
    }

    // Another copy of the game may have saved something, and an editor may have changed the map.
    void lookAgain() {
        lookAgainAt_ = game_.time.frameTime() + kLookAgainMs;
        catalog_.lookAgain(browser_.map() ? browser_.map()->key : MapKey{});
        if (browser_.set()) game_.library.check(*browser_.set());
    }

    void showSelection() {
        const SharedSet set = browser_.shared(browser_.set());
        selected_.select(set, browser_.map());
        if (!browser_.map()) return;
        rows_.followSelection();
        lookAgainAt_ = game_.time.frameTime() + kFirstLookMs;
        details_.show(set, browser_.map()->key, game_.profile.mods().rate);
    }

    template <class MakeScreen>
    void open(MakeScreen makeScreen) {
        if (!browser_.map()) return;
        remember();
        const Result<SharedMap> map = browser_.set()->load(*browser_.map());
        if (!map || (*map)->key != remembered_) game_.library.refresh(*browser_.set());
        if (!map) return game_.notices.warn(map.error().message);
        settings().lastMap = remembered_ = (*map)->key;
        game_.screens.push(makeScreen(game_, *map, game_.profile.mods()));
    }

    void openSettings(bool atSongs) {
        const Result<SharedMap> map = browser_.map() ? browser_.set()->load(*browser_.map()) : Error{};
        game_.screens.push(settingsScreen(game_, atSongs, map ? *map : nullptr));
    }

    void watch(const StoredPlay& play) {
        Result<Replay> replay = catalog_.replayOf(play);
        if (!replay) return game_.notices.warn(replay.error().message);
        open([&](Context& game, const SharedMap& map, const Mods&) {
            return replayScreen(game, map, replay->summary.mods, replay->edges, replay->osu);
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
        } else if (game_.time.frameTime() < quitsUntil_) {
            game_.screens.quit();
        } else {
            quitsUntil_ = game_.time.frameTime() + kConfirmingMs;
            game_.notices.tell("Press " + controls_.keyOf(Action::Back) + " again to quit.");
        }
    }

    bool showsOffer() const { return offersCalibration_ || advisesCalibration_; }
    double liftOfNotices() const override { return showsOffer() ? kOfferHeight : 0; }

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
        drawProfileButton(ui, top.cutRight(std::min(top.width, 340.0)), controls_, game_.coach);
        if (showsOffer())
            drawCalibrationOffer(ui, left.cutBottom(kOfferHeight, kGap), controls_, advisesCalibration_);
        if (const MapInfo* map = browser_.map()) {
            details_.draw(ui, left, controls_, *browser_.set(), *map,
                          {[this](const StoredPlay& play) { watch(play); },
                           [this](Pattern pattern) { showOnly(shownByPattern(pattern)); }});
        }
        drawMenuButtons(ui, body.cutTop(34, 8));
        if (const std::string problem = problemWithSearch(searched_); !problem.empty()) {
            const Box line = body.cutTop(30, 8);
            ui.panel(line, kPanel, 8);
            ui.text(problem, line.inset(14, 0), kNoteStyle.in(kWarm));
        }
        drawLibraryLine(ui, body.cutBottom(30, 8), controls_, countOfListed(), game_.library.progress(),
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
            showPopup({"SEARCH", {{"Paste", paste, "Ctrl+V"}, {"Clear", clear}}, game_.ui.mouse()});
        };
        const Rect caret =
            drawSearchBar(ui, frame, field_, editing_, {[this] { editing_ = true; }, clear, offerMenu});
        if (std::exchange(caret_, caret) != caret) game_.machine.setCaret({caret.x, caret.y});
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
        std::int64_t leftOut = 0;
        for (const FoundSet& found : browser_.found()) maps += std::ssize(found.maps);
        for (const LeftOut& reason : catalog_.songs()->leftOut()) leftOut += reason.count;
        // A set may be in several groups.
        const std::string within = browser_.groups().empty()
                                       ? countText(browser_.setCount(), "set")
                                       : countText(std::ssize(browser_.groups()), "group");
        return count_.emplace(countText(maps, "map") + " in " + within +
                              (leftOut > 0 ? "  ·  " + formatGrouped(leftOut) + " left out: see why" : ""));
    }

    SongCatalog catalog_;
    SongBrowser browser_;
    MapDetails details_;
    SelectedSong selected_;
    SongRows rows_;
    SelectMenus menus_;
    std::optional<Popup> popup_;
    std::array<PointF, 3> menuCorners_{};
    TextField field_;
    std::string searched_;
    bool editing_ = false;
    std::optional<std::string> count_;
    bool offersCalibration_;
    bool advisesCalibration_;
    MapKey remembered_;
    Instant lookAgainAt_;
    Instant quitsUntil_;
    Rect caret_;
    int scanShown_ = 0;
    Instant scanRedrawDue_;
    // Not std::random_device, whose every use can take a quarter of a frame.
    std::minstd_rand random_{
        static_cast<std::uint32_t>(std::chrono::system_clock::now().time_since_epoch().count())};
};

}  // namespace

std::unique_ptr<Screen> songSelectScreen(Context& context) {
    return std::make_unique<SongSelectScreen>(context);
}

}  // namespace koolkey
