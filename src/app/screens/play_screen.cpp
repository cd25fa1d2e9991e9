#include "app/router.h"
#include "app/screens/coach/coach_art.h"
#include "app/services.h"
#include "app/stage/live_run.h"
#include "app/stage/pause_menu.h"

namespace koolkey {
namespace {

// This is the play that the pace is measured against.
struct Rival {
    Replay replay;
    std::string name;
};

class PlayScreen final : public Screen {
public:
    PlayScreen(Shell& shell, Skins& skins, MapSyncer& syncer, PlayHistory& history, Coach& coach,
               const ScriptedRun& script, SharedMap map, const Mods& mods,
               std::optional<Rival> raced = std::nullopt, Router::OnFinished inCourse = nullptr)
        : Screen(shell),
          history_(history),
          coach_(coach),
          script_(script),
          stage_(shell, skins, syncer, std::move(map), reshuffled(mods)),
          run_(shell, stage_),
          pauseMenu_(shell, stage_),
          raced_(std::move(raced)),
          inCourse_(std::move(inCourse)) {
        stage_.setCeremonies(Stage::Ceremonies::Both);
    }

    // However the screen is left, a play that has finished is kept.
    ~PlayScreen() override { saveScore(); }  // NOLINT(bugprone-exception-escape)
    PlayScreen(const PlayScreen&) = delete;
    PlayScreen& operator=(const PlayScreen&) = delete;

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        if (std::exchange(started_, true)) {  // Back from the settings, and still paused.
            stage_.reloadSound();
            stage_.restyle();
        } else {
            stage_.loadSound(stage_.mods().rate);
            run_.start(stage_.openingTime());
            coach_.noteBegun(stage_.map()->key);
        }
        findPace();
        bindControls();
    }

    void update() override {
        run_.update();
        if (run_.paused() != showsPause_) bindControls();
        const Performance& performance = stage_.performance();
        if (pace_) stage_.setPace(pace_->leadOf(stage_.standing()));
        if (!performance.finished()) return;
        if (!finishedAt_) {
            finishedAt_ = shell_.time.frameTime();
            if (performance.failed()) shell_.sound.pause();
        }
        if (performance.failed() || performance.now() > stage_.played()->lastEnd() + kRecordedTailMs)
            saveScore();
        if (shell_.time.frameTime() - *finishedAt_ > kCurtainMs) conclude();
    }

    void onWheel(int steps) override {
        if (showsPause_) pauseMenu_.move(steps);
    }

    void onClose() override {
        if (script_.wantsResult()) shell_.router.abandon(outcome());
    }

    void draw(BackBuffer& buffer, bool changed) override {
        if (showsPause_ && !changed && pauseDrawn_) return;
        if (showsPause_ || pauseDrawn_) stage_.invalidate();
        pauseDrawn_ = showsPause_;
        stage_.draw(buffer, buffer.bounds(), run_.shownTime(), !showsPause_);
        if (!showsPause_) return;
        shell_.ui.begin(buffer.canvas());
        pauseMenu_.draw(shell_.ui, controls_);
        drawOver(shell_.ui);
        buffer.markAllDirty();
    }

    bool animated() const override { return !showsPause_; }
    InputMode inputMode() const override { return showsPause_ ? InputMode::Menu : InputMode::Play; }
    std::string title() const override {
        return tr(showsPause_ ? "pause.window" : "pause.playing_window", stage_.title());
    }

private:
    static constexpr double kCurtainMs = 1000;
    // Other games' rules take presses and releases later than ours.
    static constexpr Millis kRecordedTailMs = 400;

    bool showsHints() const override { return showsPause_; }

    // A script waits for this play's result, which closing the window in the settings would lose.
    bool offersSettings() const { return !script_.wantsResult(); }

    void openSettings() {
        run_.pause();
        if (run_.paused()) shell_.screens.push(shell_.router.settings(false, stage_.map()));
    }

    void bindControls() {
        controls_.clear();
        shell_.ui.forgetClickables();
        showsPause_ = run_.paused();
        if (showsPause_) {
            PauseMenu::Choices choices{.resume = [this] { run_.resume(); }, .quit = [this] { quit(); }};
            if (!inCourse_) choices.retry = [this] { retry(); };
            if (offersSettings()) choices.openSettings = [this] { openSettings(); };
            pauseMenu_.open(controls_, choices);
        } else {
            run_.bind(controls_);
            controls_.on(Action::Back, [this] { finishedAt_ ? conclude() : run_.pause(); });
        }
        if (!inCourse_ || !showsPause_) controls_.on(Action::Retry, [this] { retry(); });
        if (offersSettings()) controls_.on(Action::Settings, [this] { openSettings(); });
        stage_.bindNudges(controls_);
    }

    void quit() {
        const auto abandon = [this] { shell_.router.abandon(outcome()); };
        if (!inCourse_) return abandon();
        showPopup(leaveCoursePopup(abandon));
    }

    void conclude() {
        saveScore();
        inCourse_ && !script_.wantsResult() ? shell_.screens.pop() : shell_.router.conclude(outcome());
    }

    void retry() {
        if (inCourse_) return shell_.notices.tell(tr("course.no_retry"));
        saveScore();
        finishedAt_.reset();
        const bool scoreWasAdded = std::exchange(saved_, 0) != 0;
        const bool lanesMove = stage_.mods().random;
        stage_.arrange(reshuffled(stage_.mods()));
        if (lanesMove || stage_.syncIsStale()) stage_.loadSound(stage_.mods().rate);
        run_.start(stage_.openingTime());
        if (scoreWasAdded) findPace();
    }

    void paceBy(const Replay& replay, std::string name) {
        const Outcome rival = outcomeOfReplay(stage_.map(), replay, 0);
        pace_.emplace(stage_.rules(), stage_.map()->chart, rival.performance, rival.osu.get());
        stage_.setRival(std::move(name), raced_.has_value());
    }

    void findPace() {
        if (raced_) return paceBy(raced_->replay, raced_->name);
        const SharedPlay best =
            history_.plays()->best(stage_.map()->key, stage_.mods(), PlayList::Among::Own);
        if (!best || !shell_.preferences.settings().paceDisplay) return;
        history_.loadReplay(loading_, best, stage_.map(), [this](const Result<Replay>& replay) {
            if (replay) paceBy(*replay, tr("field.best"));
        });
    }

    void saveScore() {
        const Performance& performance = stage_.performance();
        if (!performance.finished() || saved_ != 0) return;
        saved_ = history_.add(recordPlay(stage_.map()->key, performance, run_.timing().stalls), stage_.map());
        if (inCourse_) inCourse_(performance);
    }

    Outcome outcome() {
        saveScore();
        return {.origin = Outcome::Origin::Played,
                .map = stage_.map(),
                .played = stage_.played(),
                .performance = stage_.performance(),
                .timing = run_.timing(),
                .audioOffset = stage_.audioOffset(),
                .id = saved_};
    }

    PlayHistory& history_;
    Coach& coach_;
    const ScriptedRun& script_;
    Stage stage_;
    LiveRun run_;
    PauseMenu pauseMenu_;
    std::optional<Rival> raced_;
    Router::OnFinished inCourse_;
    bool started_ = false;
    bool showsPause_ = false;
    bool pauseDrawn_ = false;
    std::optional<Pace> pace_;
    std::optional<Instant> finishedAt_;
    PlayId saved_ = 0;
};

}  // namespace

std::unique_ptr<Screen> Router::play(SharedMap map, Mods mods, OnFinished inCourse) {
    if (!inCourse) mods.lifeLost = 0;
    return std::make_unique<PlayScreen>(shell_, app_.skins, app_.syncer, app_.history, app_.coach,
                                        app_.script, std::move(map), mods, std::nullopt, std::move(inCourse));
}

std::unique_ptr<Screen> Router::race(SharedMap map, Replay replay, std::string name) {
    const Mods mods = withChallengeOf(replay.summary.mods, shell_.preferences.mods());
    return std::make_unique<PlayScreen>(shell_, app_.skins, app_.syncer, app_.history, app_.coach,
                                        app_.script, std::move(map), mods,
                                        Rival{std::move(replay), std::move(name)});
}

}  // namespace koolkey
