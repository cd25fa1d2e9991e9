#include "app/router.h"
#include "app/screens/settings_rows.h"
#include "app/services.h"
#include "app/stage/live_run.h"
#include "play/analysis.h"
#include "ui/form.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

class PlayScreen final : public Screen {
public:
    PlayScreen(Shell& shell, Skins& skins, MapSyncer& syncer, PlayHistory& history, Coach& coach,
               const ScriptedRun& script, SharedMap map, const Mods& mods)
        : Screen(shell),
          history_(history),
          coach_(coach),
          script_(script),
          stage_(shell, skins, syncer, std::move(map), reshuffled(mods)),
          run_(shell, stage_) {
        pauseMenu_.setRows(pauseRows());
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
        findBest();
        bindControls();
    }

    void update() override {
        run_.update();
        if (run_.paused() != showsPause_) bindControls();
        const Performance& performance = stage_.performance();
        if (pace_) {
            const auto lead =
                performance.judgements().empty() ? std::nullopt : pace_->leadOf(performance.score());
            stage_.setPace(lead ? std::optional(lead->accuracy) : std::nullopt);
        }
        if (!performance.finished()) return;
        if (!finishedAt_) {
            finishedAt_ = shell_.time.frameTime();
            if (performance.failed()) shell_.sound.pause();
        }
        if (performance.failed() || performance.now() > stage_.played()->lastEnd() + kRecordedTailMs)
            saveScore();
        if (shell_.time.frameTime() - *finishedAt_ > kCurtainMs) shell_.router.conclude(outcome());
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
        if (showsPause_) drawPause(buffer);
    }

    bool animated() const override { return !showsPause_; }
    InputMode inputMode() const override { return showsPause_ ? InputMode::Menu : InputMode::Play; }
    std::string title() const override { return (showsPause_ ? "Paused: " : "Playing: ") + stage_.title(); }

private:
    static constexpr double kCurtainMs = 1000;
    // Other games' rules take presses and releases later than ours.
    static constexpr Millis kRecordedTailMs = 400;

    // A script waits for this play's result, which closing the window in the settings would lose.
    bool offersSettings() const { return !script_.wantsResult(); }

    void openSettings() {
        run_.pause();
        if (run_.paused()) shell_.screens.push(shell_.router.settings(false, stage_.map()));
    }

    std::vector<Row> pauseRows() {
        Settings& settings = shell_.preferences.settings();
        std::vector<Row> rows{
            buttonRow("Resume", "The music takes a run-up first.", [this] { run_.resume(); }),
            buttonRow("Retry", "From the start.", [this] { retry(); }),
            buttonRow("Quit", "No score is saved.", [this] { shell_.router.abandon(outcome()); }),
            volumeRow(settings),
            scrollSpeedRow(settings.scrollSpeed),
            offsetRow(
                "This song's offset", "If you hit late in this song alone, raise it.",
                [this] { return stage_.songOffset(); }, [this](int ms) { stage_.chooseSetOffset(ms); }),
            audioOffsetRow(shell_)};
        if (offersSettings())
            rows.push_back(buttonRow("All settings…", "The play waits for you.", [this] { openSettings(); }));
        return rows;
    }

    void bindControls() {
        controls_.clear();
        shell_.ui.forgetClickables();
        showsPause_ = run_.paused();
        if (showsPause_) {
            pauseMenu_.select(0);
            pauseMenu_.bind(controls_);
            controls_.on(Action::Back, [this] { run_.resume(); });
            controls_.on(Action::AutoOffset, [this] { stage_.forgetSetOffset(); });
        } else {
            run_.bind(controls_);
            controls_.on(Action::Back,
                         [this] { finishedAt_ ? shell_.router.conclude(outcome()) : run_.pause(); });
        }
        controls_.on(Action::Retry, [this] { retry(); });
        if (offersSettings()) controls_.on(Action::Settings, [this] { openSettings(); });
        stage_.bindNudges(controls_);
    }

    void retry() {
        saveScore();
        finishedAt_.reset();
        const bool scoreWasAdded = std::exchange(saved_, 0) != 0;
        const bool lanesMove = stage_.mods().random;
        stage_.arrange(reshuffled(stage_.mods()));
        if (lanesMove || stage_.syncIsStale()) stage_.loadSound(stage_.mods().rate);
        run_.start(stage_.openingTime());
        if (scoreWasAdded) findBest();
    }

    void findBest() {
        const SharedPlay best =
            history_.plays()->best(stage_.map()->key, stage_.mods(), PlayList::Among::Own);
        if (!best) return;
        previousBest_ = best->summary;
        if (!shell_.preferences.settings().paceDisplay) return;
        history_.loadReplay(loading_, best, [this](const Result<Replay>& replay) {
            if (replay) pace_.emplace(outcomeOfReplay(stage_.map(), *replay, 0).performance.judgements());
        });
    }

    void saveScore() {
        if (stage_.performance().finished() && saved_ == 0)
            saved_ = history_.add(recordPlay(stage_.map()->key, stage_.performance()), stage_.map());
    }

    Outcome outcome() {
        saveScore();
        return {Outcome::Origin::Played, stage_.map(),  stage_.played(),
                stage_.performance(),    run_.timing(), previousBest_,
                stage_.audioOffset(),    nullptr,       saved_};
    }

    void drawPause(BackBuffer& buffer) {
        Ui& ui = shell_.ui;
        ui.begin(buffer.canvas());
        ui.fill(ui.screen(), kBackground.faded(0.6));
        const Box screen = hintBar(ui, controls_,
                                   {{Action::Back, "Resume"},
                                    {Action::Retry, "Retry"},
                                    {Action::Up, "Choose", Action::Down},
                                    {Action::Left, "Change", Action::Right},
                                    {Action::Confirm, "Confirm"}});
        const MapSync sync = stage_.sync();
        const bool ownOffset = sync.reason == MapSync::Reason::OwnOffset;
        const Box frame = screen.centered(580, pauseMenu_.height() + 204);
        ui.panel(frame, kPanel);
        ui.outline(frame, kLine);
        Box inside = frame.inset(20);
        ui.text("Paused", inside.cutTop(44), kTitleStyle.centered());
        ui.text(stage_.title(), inside.cutTop(28, 20), kNoteStyle.centered());
        pauseMenu_.draw(ui, inside.cutTop(pauseMenu_.height(), 8));
        inside = inside.inset(16, 0);
        Box syncLine = inside.cutBottom(30);
        pauseMenu_.drawHelp(ui, inside);
        ui.fill({syncLine.x, syncLine.y - 5, syncLine.width, 1}, kRaised);
        if (ownOffset) {
            const Hint forget{Action::AutoOffset, "Let Koolkey sync it"};
            hint(ui, syncLine.cutRight(hintWidth(ui, controls_, forget), kGap), controls_, forget);
        }
        ui.text("Sync " + sync.text(), syncLine, kNoteStyle);
        shell_.notices.draw(ui);
        buffer.markAllDirty();
    }

    PlayHistory& history_;
    Coach& coach_;
    const ScriptedRun& script_;
    Stage stage_;
    LiveRun run_;
    Form pauseMenu_;
    bool started_ = false;
    bool showsPause_ = false;
    bool pauseDrawn_ = false;
    std::optional<PlaySummary> previousBest_;
    std::optional<Pace> pace_;
    std::optional<Instant> finishedAt_;
    PlayId saved_ = 0;
};

}  // namespace

std::unique_ptr<Screen> Router::play(SharedMap map, const Mods& mods) {
    return std::make_unique<PlayScreen>(shell_, app_.skins, app_.syncer, app_.history, app_.coach,
                                        app_.script, std::move(map), mods);
}

}  // namespace koolkey
