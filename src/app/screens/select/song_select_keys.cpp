#include "app/router.h"
#include "app/screens/select/mods_popup.h"
#include "app/screens/select/song_select_screen.h"
#include "base/text.h"

namespace koolkey {

void SongSelectScreen::bindMoves() {
    constexpr int kSetsPerPage = 8;
    constexpr int kAllSets = 100'000'000;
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

void SongSelectScreen::bindScreens() {
    Router& router = shell_.router;
    const Mods& mods = shell_.preferences.mods();
    controls_.on(Action::Confirm, [this] { play(); });
    controls_.on(Action::Autoplay, [this] { autoplay(); });
    controls_.on(Action::Practice,
                 [&] { openMap([&](const SharedMap& map) { return router.practice(map, mods); }); });
    controls_.on(Action::Scores, [&] {
        openMap([&](const SharedMap& map) { return router.scores(map); }, IfEdited::Accept,
                IfDraft::OnlyLook);
    });
    controls_.on(Action::Edit, [&] { openMap([&](const SharedMap& map) { return router.editor(map); }); });
    controls_.on(Action::Profile, [this] { shell_.screens.push(shell_.router.profile()); });
    controls_.on(Action::Courses, [this] { shell_.screens.push(shell_.router.ladder()); });
    controls_.on(Action::Mods, [this] { showPopup(modsPopup(shell_.preferences, [this] { search(); })); });
    controls_.on(Action::Settings, [this] { openSettings(false); });
    controls_.on(Action::Calibrate, [this] { shell_.screens.push(shell_.router.calibration()); });
    controls_.on(Action::AddSongs, [this] { shell_.machine.askFor(Picking::Files); });
    controls_.on(Action::NextTab, [this] { showsDetails_ = !showsDetails_; });
    controls_.on(Action::Back, [this] { onBack(); });
}

void SongSelectScreen::bindList() {
    controls_.on(Action::Favourite, [this] { toggleFavourite(); });
    controls_.on(Action::FavouritesOnly, [this] { showOnly(shownFavourites()); });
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
        controls_.onRepeated(direction < 0 ? Action::ScrollSlower : Action::ScrollFaster, [this, direction] {
            settings().nudgeScrollSpeed(direction);
            shell_.notices.tell(tr("select.scroll_speed", formatFixed(settings().scrollSpeed, 1)));
        });
    }
}

void SongSelectScreen::play() {
    openMap([this](const SharedMap& map) {
        return shell_.router.playOrAutoplay(map, shell_.preferences.mods());
    });
}

// Its results lead to a play, whose score needs a stored map. So a draft that is watched to its end is kept.
void SongSelectScreen::autoplay() {
    const auto makeScreen = [this](const SharedMap& map) {
        const auto keep = [this, draft = drafts_.set(), key = map->key] {
            if (!draft) return;
            drafts_.keep(draft);
            selection_.choose(key);
        };
        return shell_.router.autoplay(map, shell_.preferences.mods(), keep);
    };
    openMap(makeScreen, IfEdited::Accept, IfDraft::OnlyLook);
}

void SongSelectScreen::openSettings(bool atSongs) {
    library_.load(loading_, browser_.map() ? browser_.map()->key : MapKey{},
                  [this, atSongs](const Result<SharedMap>& map) {
                      shell_.screens.push(shell_.router.settings(atSongs, map ? *map : nullptr));
                  });
}

void SongSelectScreen::toggleFavourite() {
    if (!browser_.set()) return;
    if (settings().favourites.erase(browser_.set()->key) == 0)
        settings().favourites.insert(browser_.set()->key);
    search();
}

void SongSelectScreen::onBack() {
    constexpr double kConfirmingMs = 2000;
    if (drafts_.awaited()) {
        drafts_.stopWaiting();
    } else if (narrowed()) {
        remember();
        showAll();
    } else if (shell_.time.frameTime() < quitsUntil_) {
        shell_.screens.quit();
    } else {
        quitsUntil_ = shell_.time.frameTime() + kConfirmingMs;
        shell_.notices.tell(tr("select.again_to_quit", controls_.keyOf(Action::Back)));
    }
}

}  // namespace koolkey
