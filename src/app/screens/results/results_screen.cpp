#include "app/screens/results/results_screen.h"

#include "app/router.h"
#include "app/services.h"
#include "app/widgets/grades.h"
#include "base/text.h"

namespace koolkey {

ResultsScreen::ResultsScreen(Shell& shell, const PlayHistory& history, Coach& coach, SongLibrary& library,
                             Selection& selection, MapSyncer& syncer, Outcome outcome)
    : MenuScreen(shell),
      history_(history),
      next_({shell, coach, library, selection, loading_}, syncer),
      outcome_(std::move(outcome)),
      difficulty_(
          Difficulty::of(outcome_.map->chart, performance().mods().rate, shell.preferences.settings())),
      analysis_(analysePlay(performance().judgements())) {
    review();
}

void ResultsScreen::enter() {
    rivals_ = otherPlays(*history_.plays(), outcome_);
    panel_.compareWith(*history_.plays());
    shell_.wallpaper.show(*outcome_.map);
    bindKeys();
    if (outcome_.id != 0) bindSharing();
    // The music of a failed play has stopped for good.
    if (openedAt_ || (outcome_.timing && performance().failed())) shell_.sound.releaseFiles();
    if (openedAt_ || !shell_.preferences.settings().motion) elapsedMs_ = panel_.lengthMs();
    fanfareDue_ = !openedAt_;
    openedAt_ = shell_.time.frameTime();
}

void ResultsScreen::update() {
    panel_.compareWith(*history_.plays());
    next_.update();
    if (animated()) countOn();
    if (elapsedMs_ < ScorePanel::kCountMs || !std::exchange(fanfareDue_, false)) return;
    if (const std::optional<MenuSound> fanfare = panel_.fanfare()) shell_.menuSounds.ask(*fanfare);
}

std::string ResultsScreen::title() const {
    return tr(outcome_.origin == Outcome::Origin::Played ? "results.window" : "results.replay_window",
              formatGrouped(score().total), panel_.shown().accuracy);
}

void ResultsScreen::review() {
    const ChartPatterns patterns = findPatterns(*outcome_.played);
    const std::vector<PlacedJudgement> play =
        placeJudgements(*outcome_.played, patterns, performance().judgements());
    breakdown_ = breakDownPlay(play);
    const PlayPart& part = weakPart();
    for (const Stretch& stretch : patterns.stretches) {
        if (part.pattern && part.covers(stretch.pattern, stretch.bpm)) weakStretches_.push_back(stretch.span);
    }
}

void ResultsScreen::bindKeys() {
    const SharedMap map = outcome_.map;
    const Mods mods = performance().mods();
    Navigator& screens = shell_.screens;
    for (const Action action : {Action::Back, Action::Confirm})
        controls_.on(action, [&screens] { screens.pop(); });
    controls_.on(Action::Retry, [this, map, mods] { shell_.screens.replace(shell_.router.play(map, mods)); });
    controls_.on(Action::Practice, [this, map, mods] {
        shell_.screens.push(shell_.router.practice(map, mods, advice_.advice().drill));
    });
    controls_.on(Action::Edit, [this, map, mods] {
        const Millis weakest = advice_.advice().drill.value_or(TimeSpan{map->chart.firstStart()}).from;
        shell_.screens.returnToFirst(
            shell_.router.editor(map, cursor_ ? roundToInt(*cursor_ * mods.rate.factor()) : weakest));
    });
    controls_.on(Action::Watch, [this] { watchFrom(cursor_); });
    advice_.bind(controls_);
    if (!rivals_.empty())
        controls_.on(Action::Compare,
                     [this] { shell_.screens.push(shell_.router.compare(outcome_, rivals_)); });
    controls_.on(Action::NextSuggestion, [this] { next_.play(); });
    controls_.on(Action::NextTab, [this] { turnTo(static_cast<int>(page_) + 1); });
    controls_.on(Action::PreviousTab, [this] { turnTo(static_cast<int>(page_) - 1); });
    controls_.onRepeated(Action::Left, [this] { moveCursor(-1); });
    controls_.onRepeated(Action::Right, [this] { moveCursor(1); });
}

void ResultsScreen::countOn() {
    constexpr double kTickMs = 60;
    const auto ticks = [this] {
        return static_cast<int>(std::min(elapsedMs_, ScorePanel::kCountMs) / kTickMs);
    };
    const int ticksBefore = ticks();
    elapsedMs_ = shell_.time.frameTime() - *openedAt_;
    if (ticks() > ticksBefore) shell_.menuSounds.ask(MenuSound::Tick);
    redraw();
}

void ResultsScreen::turnTo(int page) {
    constexpr int kCount = static_cast<int>(kPages.size());
    page_ = static_cast<Page>((page + kCount) % kCount);
    if (page_ == Page::Games && !games_)
        games_ = judgeByRulesets(outcome_.map->chart, performance(), outcome_.osu.get());
}

// It comes in at one end of the song, and goes away past either.
void ResultsScreen::moveCursor(int steps) {
    constexpr int kStepsInSong = 100;
    const auto [from, to] = song();
    const Millis step = std::max(1000, (to - from) / kStepsInSong);
    cursor_ = cursor_ ? *cursor_ + steps * step : (steps > 0 ? from : to);
    if (*cursor_ < from || *cursor_ > to) cursor_.reset();
    page_ = Page::Graph;
}

std::string ResultsScreen::otherPlayer() const {
    const SharedPlay play = storedPlay();
    return play ? play->aside.translated() : "";
}

Replay ResultsScreen::shownReplay() const {
    const auto edges = performance().edges();
    return {
        {.mods = performance().mods()}, {edges.begin(), edges.end()}, outcome_.osu, {}, outcome_.stalls()};
}

void ResultsScreen::bindSharing() {
    controls_.on(Action::Save, [this] {
        const SharedPlay play = storedPlay();
        if (auto question = play ? shell_.router.saveReplay(play) : std::nullopt)
            showPopup(std::move(*question));
    });
    if (otherPlayer().empty()) return;
    controls_.on(Action::Race, [this] {
        shell_.screens.replace(shell_.router.race(outcome_.map, shownReplay(), otherPlayer()));
    });
}

void ResultsScreen::watchFrom(std::optional<Millis> moment) {
    shell_.screens.push(shell_.router.replay(outcome_.map, shownReplay(), outcome_.id, moment));
}

std::unique_ptr<Screen> Router::results(Outcome outcome) {
    return std::make_unique<ResultsScreen>(shell_, app_.history, app_.coach, app_.library, app_.selection,
                                           app_.syncer, std::move(outcome));
}

}  // namespace koolkey
