#include "app/screens/select/song_select_screen.h"

#include <chrono>
#include "app/router.h"
#include "app/services.h"
#include "app/widgets/text_prompt.h"
#include "editor/edit_files.h"

namespace koolkey {

namespace {

std::function<bool(const SongSet&)> editedCopyTest(const DataFolder& data) {
    return [&data](const SongSet& set) { return isEditedCopy(data, set.folder); };
}

}  // namespace

SongSelectScreen::SongSelectScreen(Shell& shell, const Uses& uses)
    : MenuScreen(shell),
      library_(uses.library),
      selection_(uses.selection),
      history_(uses.history),
      collections_(uses.collections),
      coach_(uses.coach),
      catalog_(shell, uses.environment.data, library_, history_, collections_),
      deleter_(shell, uses.environment, library_, uses.sources, catalog_.beingDeleted),
      drafts_(shell, uses.environment, uses.saver, uses.sources, coach_),
      details_(shell, history_, uses.syncer),
      selected_(shell, uses.syncer),
      rows_(shell, browser_, details_, history_,
            {[this] { remember(); }, [this] { play(); }, [this] { menus_.offerOptions(shell_.ui.mouse()); },
             editedCopyTest(uses.environment.data)}),
      remakes_(shell, loading_, uses.environment.data, history_, collections_, coach_, uses.opener, drafts_,
               [this](Popup::Content content) { showPopup(std::move(content)); }),
      menus_(shell, loading_, catalog_, collections_, deleter_, remakes_, browser_, controls_,
             {[this](Popup::Content content) { showPopup(std::move(content)); },
              [this](Action action) { controls_.press(action); }, [this] { search(); },
              [this](MapKey map) { selection_.choose(map); },
              [this] { openMap([this](const SharedMap& map) { return shell_.router.newDifficulty(map); }); },
              std::bind_front(&Opener::saveAsOsz, &uses.opener), editedCopyTest(uses.environment.data)}),
      field_(clipboardOf(shell.machine)),
      // It is not seeded by std::random_device, whose every use can take a quarter of a frame.
      random_(static_cast<std::uint32_t>(std::chrono::system_clock::now().time_since_epoch().count())) {}

void SongSelectScreen::enter() {
    afterSearch_ = nullptr;
    typingUntil_.reset();
    drafts_.stopWaiting();
    onPopup();
    bindMoves();
    bindScreens();
    bindList();
    question_.bind(controls_);
    field_.bind(controls_, [this] {
        editing_ = true;
        searchIfTextChanged();
    });
    shell_.sound.releaseFiles();
    selected_.restartPreview();
    search();
}

void SongSelectScreen::onText(const TypedText& typed) {
    field_.type(typed);
    searchIfTextChanged();
}

void SongSelectScreen::onMinimised(bool minimised) {
    MenuScreen::onMinimised(minimised);
    selected_.restartPreview();
}

void SongSelectScreen::update() {
    if (shell_.time.frameTime() >= refreshAt_ && !shell_.window.minimised) refresh();
    deleter_.update();
    if (selection_.takeReveal()) {
        showAll();
    } else if (catalog_.isStale() && !catalog_.searching()) {
        search(Follow::IfMoved);
    }
    followDraft();
    drafts_.resume();
    if (rows_.moving()) redraw(rows_.area());
    if (typingUntil_ && shell_.time.frameTime() >= *typingUntil_) {
        typingUntil_.reset();
        redraw(rows_.area());
    }
    if (!typingUntil_ && !deleter_.waitsForSound()) selected_.update();
}

// Without it, the IME would finish its syllable in the next field, or after the text has been cleared.
void SongSelectScreen::onPopup() {
    field_.finishComposition();
    shell_.machine.abandonComposition();
}

void SongSelectScreen::searchIfTextChanged() {
    constexpr double kBetweenKeysMs = 250;
    if (field_.text() == searched_) return;
    typingUntil_ = shell_.time.frameTime() + kBetweenKeysMs;
    search();
}

void SongSelectScreen::search(Follow follow) {
    searched_ = field_.text();
    awaitsSearch_ = awaitsSearch_ || follow == Follow::Always;
    if (shell_.preferences.mods().rate != Rate{} &&
        (shell_.preferences.settings().showStars || searchFiltersByStars(searched_)))
        library_.wantStarsAtAllRates();
    catalog_.search(searched_, [this](std::shared_ptr<const SongList> songs, GroupedSongs found) {
        const MapKey before = browser_.map() ? browser_.map()->key : MapKey{};
        browser_.show(std::move(songs), std::move(found), selection_.map());
        if (shell_.screens.top() != this) return;
        if (std::exchange(awaitsSearch_, false) || !browser_.map() || browser_.map()->key != before)
            showSelection();
        shell_.ui.forgetClickables(Ui::Drag::GoesOn);
        if (afterSearch_) std::exchange(afterSearch_, nullptr)();
    });
}

void SongSelectScreen::showAll() {
    if (!hasPopup()) onPopup();
    field_.setText("");
    catalog_.shown = {};
    search();
}

void SongSelectScreen::showOnly(const Shown& shown) {
    catalog_.shown = catalog_.shown == shown ? Shown{} : shown;
    search();
}

// Only the player's own moves are remembered: the last map may be in a part of the library still to come.
void SongSelectScreen::remember() {
    if (const SongSet* set = browser_.set())
        selection_.choose((set->isDraft ? set->lentMap : browser_.map())->key);
    editing_ = false;
    typingUntil_.reset();
    showSelection();
}

// Another copy of the game may have saved something, and an editor may have changed the map.
void SongSelectScreen::refresh() {
    constexpr double kRefreshMs = 2000;
    refreshAt_ = shell_.time.frameTime() + kRefreshMs;
    collections_.refresh();
    if (!browser_.set()) return;
    for (const MapInfo& map : browser_.set()->maps) history_.refresh(map.key);
    library_.refresh(*browser_.set());
}

void SongSelectScreen::showSelection() {
    constexpr double kFirstLookMs = 120;
    const SharedSet set = browser_.shared(browser_.set());
    selected_.select(set, browser_.map());
    if (!browser_.map()) return;
    rows_.centreOnSelection();
    refreshAt_ = shell_.time.frameTime() + kFirstLookMs;
    details_.show(set, browser_.map()->key, shell_.preferences.mods().rate);
}

void SongSelectScreen::followDraft() {
    const SongSet* set = browser_.set();
    SharedSet song = set && set->isDraft ? set->lender : nullptr;
    if (set && set->unmade()) song = browser_.songs()->find(browser_.map()->key)->set;
    drafts_.follow(song);
    if (!browser_.showDraft(drafts_.set(), drafts_.firstChoice())) return;
    showSelection();
    shell_.ui.forgetClickables(Ui::Drag::GoesOn);
    redraw();
}

// A key that is pressed before a search has ended acts on what that search finds.
void SongSelectScreen::openMap(const std::function<std::unique_ptr<Screen>(const SharedMap&)>& makeScreen,
                               IfEdited edited, IfDraft ifDraft) {
    const auto again = [=, this] { openMap(makeScreen, edited, ifDraft); };
    if (awaitsSearch_) return static_cast<void>(afterSearch_ = again);
    if (!browser_.map()) return;
    followDraft();
    remember();
    const SharedSet set = browser_.shared(browser_.set());
    if (set->unmade()) return drafts_.await(again);
    const auto show = [=, this](const Result<SharedMap>& map) {
        if (!map) return shell_.notices.warn(map.error().message);
        if (set->isDraft && ifDraft == IfDraft::Keep) drafts_.keep(set);
        if (!set->isDraft || ifDraft == IfDraft::Keep) selection_.choose((*map)->key);
        shell_.screens.push(makeScreen(*map));
    };
    if (set->isDraft) return drafts_.load(loading_, set, *browser_.map(), show);
    library_.load(loading_, browser_.map()->key, show, edited);
}

void SongSelectScreen::watch(const SharedPlay& play) {
    if (history_.plays()->isOfEarlierVersion(*play)) return controls_.press(Action::Scores);
    const auto show = [this, play](const Result<Replay>& replay) {
        if (!replay) return shell_.notices.warn(replay.error().message);
        const std::vector<SharedPlay> plays =
            scoreTable(*history_.plays(), browser_.map() ? browser_.map()->key : MapKey{}, std::nullopt);
        if (std::ranges::count(plays, play->id, &Play::id) == 0) return;  // The selection has moved on.
        openMap([=, this](const SharedMap& map) { return shell_.router.replay(map, *replay, play->id); },
                IfEdited::Refuse);
    };
    const auto loadKeys = [this, play, show](const Result<SharedMap>& map) {
        if (!map) return shell_.notices.warn(map.error().message);
        history_.loadReplay(loading_, play, *map, show);
    };
    library_.load(loading_, play->summary.map, loadKeys, IfEdited::Refuse);
}

std::unique_ptr<Screen> Router::songSelect() {
    return std::make_unique<SongSelectScreen>(
        shell_,
        SongSelectScreen::Uses{app_.environment, app_.library, app_.sources, app_.selection, app_.history,
                               app_.collections, app_.coach, app_.syncer, opener_, app_.saver});
}

}  // namespace koolkey
