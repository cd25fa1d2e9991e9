#include "app/router.h"
#include "app/screens/welcome/lesson.h"
#include "app/services.h"
#include "app/stage/live_run.h"
#include "base/message.h"
#include "base/text.h"
#include "play/calibration.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// The music of the lesson plays on behind it.
class LessonEndScreen final : public MenuScreen {
public:
    LessonEndScreen(Shell& shell, Selection& selection, SharedMap song, Message offsetNews)
        : MenuScreen(shell),
          selection_(selection),
          song_(std::move(song)),
          offsetNews_(std::move(offsetNews)) {}

    void enter() override {
        controls_.on(Action::Confirm, [this] { shell_.screens.holdsPlay() ? shell_.screens.pop() : play(); });
        controls_.on(Action::Retry, [this] { shell_.screens.replace(shell_.router.lesson()); });
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    std::string title() const override { return tr("lesson.done_title"); }

private:
    void play() {
        selection_.reveal(song_->key);
        shell_.screens.returnToFirst(shell_.router.play(song_, {}));
    }

    double wallpaperDim() const override { return 0; }

    void drawMenu(Ui& ui) override {
        // A play that waits under the settings must not be lost to another.
        const bool offersSong = !shell_.screens.holdsPlay();
        const std::string next = offersSong ? tr("lesson.play_song") : tr("ui.done");
        const Box whole = ui.screen();
        ui.horizontalGradient({0, 0, whole.width * 0.55, whole.height}, kBackground.faded(0.9), kTransparent);
        const Box screen = hintBar(
            ui, controls_,
            {{Action::Confirm, next}, {Action::Retry, tr("lesson.again")}, {Action::Back, tr("ui.back")}});
        Box box{80, screen.centerY() - 220, 560, 440};
        const std::string heading = tr("lesson.done");
        const Style style = shrunkToFit(ui, heading, box.width, {72, kText, Weight::Display});
        const Box line = box.cutTop(96, 10);
        ui.text(heading, {line.x + 5, line.y + 5, line.width, line.height}, style.in(kPink));
        ui.text(heading, line, style);
        ui.paragraph(offsetNews_.translated(), box.cutTop(116), {19});
        if (offersSong) {
            const ChartInfo& info = song_->chart.info;
            ui.text(tr("lesson.first_song"), box.cutTop(24), kStrongStyle.in(kMuted));
            Box name = box.cutTop(50, 26);
            name.cutLeft(ui.text(info.title, name, {38, kText, Weight::Display}), 18);
            tag(ui, name, info.version, kAccent);
        }
        button(ui, box.cutTop(68).cutLeft(400), next, controls_, Action::Confirm, ButtonKind::Primary);
    }

    Selection& selection_;
    SharedMap song_;
    Message offsetNews_;
};

// Teaches the game in a minute, and measures the audio offset meanwhile. It saves no score.
class LessonScreen final : public Screen {
public:
    LessonScreen(Shell& shell, Skins& skins, MapSyncer& syncer, Selection& selection,
                 const JobQueue& osuSetup)
        : Screen(shell),
          selection_(selection),
          osuSetup_(osuSetup),
          song_(firstMap(shell.embedded)),
          stage_(shell, skins, syncer, lessonMap(*song_), {}),
          run_(shell, stage_),
          byEar_(lessonBeatMs(song_->chart)),
          onNotes_(byEar_) {
        // A first try is not graded.
        stage_.showLanesOnly();
    }

    bool prepare() override { return !osuSetup_.busy() && stage_.prepare(); }

    void enter() override {
        stage_.loadSound({});
        run_.start(-Stage::kLeadInMs);
        bindControls();
    }

    void update() override {
        run_.update();
        if (run_.paused() != showsPause_) bindControls();
        if (showsPause_) return;
        // The first step is not an intro to be skipped.
        if (stage_.skipTarget(run_.shownTime())) stage_.setHint("");
        takeTaps();
        const auto next = static_cast<LessonStep>(static_cast<int>(step_) + 1);
        if (run_.shownTime() < lessonStepStart(song_->chart, next)) return;
        if (step_ == LessonStep::Beat) useOffsetOf(byEar_);
        if (next != LessonStep::Over) {
            step_ = next;
            panelDue_ = true;
            return;
        }
        if (offsetNews_.empty()) useOffsetOf(onNotes_);
        shell_.screens.replace(std::make_unique<LessonEndScreen>(
            shell_, selection_, song_, offsetNews_.empty() ? msg("lesson.offset_unknown") : offsetNews_));
    }

    void draw(BackBuffer& buffer, bool changed) override {
        Ui& ui = shell_.ui;
        const bool due = std::exchange(panelDue_, false) || changed;
        if (due) ui.begin(buffer.canvas());
        const Box panel = ui.screen().cutLeft(420);
        const Rect pixels = ui.pixels(panel);
        stage_.draw(buffer, Rect::between(pixels.right(), 0, buffer.size().width, buffer.size().height),
                    run_.shownTime(), true);
        if (!due) return;
        drawPanel(ui, panel);
        buffer.markDirty(pixels);
    }

    bool animated() const override { return !showsPause_; }
    // It is not Play, so that the mouse can reach the button.
    InputMode inputMode() const override { return showsPause_ ? InputMode::Menu : InputMode::Tapping; }
    std::string title() const override { return tr("lesson.title"); }

private:
    void bindControls() {
        controls_.clear();
        showsPause_ = run_.paused();
        panelDue_ = true;
        showsPause_ ? controls_.on(Action::Confirm, [this] { run_.resume(); }) : run_.bind(controls_);
        controls_.on(Action::Back, [this] { shell_.screens.pop(); });
    }

    void takeTaps() {
        constexpr Millis kSameChordMs = 80;
        const std::span<const LaneEdge> edges = stage_.performance().edges();
        for (const LaneEdge& edge : edges.subspan(std::exchange(edgesTaken_, edges.size()))) {
            if (!edge.down) continue;
            tried_[edge.lane] = true;
            if (step_ == LessonStep::Keys || edge.time - std::exchange(lastTap_, edge.time) < kSameChordMs)
                continue;
            (step_ == LessonStep::Beat ? byEar_ : onNotes_).tap(edge.time + stage_.audioOffset());
        }
    }

    void useOffsetOf(const Calibration& taps) {
        const DeviceStatus device = shell_.sound.deviceStatus();
        const std::optional<Millis> offset = taps.supportedOffset(stage_.audioOffset());
        if (!offset || !device.problem.empty()) return;
        const std::string figure = formatSigned(*offset, 0);
        offsetNews_ = *offset == stage_.audioOffset() ? msg("lesson.offset_fine", figure)
                                                      : msg("lesson.offset_set", figure);
        shell_.preferences.setAudioOffset(device.name, *offset);
        stage_.readOffsets();
    }

    std::pair<std::string, std::string> headingAndLine() const {
        if (showsPause_) return {tr("lesson.paused"), tr("lesson.paused_line")};
        switch (step_) {
            case LessonStep::Keys: return {tr("lesson.keys"), tr("lesson.keys_line")};
            case LessonStep::Taps: return {tr("lesson.taps"), tr("lesson.taps_line")};
            case LessonStep::Beat: return {tr("lesson.beat"), tr("lesson.beat_line")};
            case LessonStep::Chords: return {tr("lesson.chords"), tr("lesson.chords_line")};
            default: return {tr("lesson.holds"), tr("lesson.holds_line")};
        }
    }

    void drawPanel(Ui& ui, const Box& panel) {
        constexpr int kSteps = static_cast<int>(LessonStep::Over);
        ui.verticalGradient(panel, kBackground, kRaised.mixed(kPink, 0.1));
        ui.verticalGradient({panel.right() - 3, 0, 3, panel.height}, kAccent, kPink);
        Box box = panel.inset(40, 36);
        const Box steps = box.cutTop(10, 12);
        for (int step = 0; step < kSteps; ++step)
            ui.slab(steps.column(step, kSteps, 6), step <= static_cast<int>(step_) ? kAccent : kLine);
        ui.text(tr("lesson.step", static_cast<int>(step_) + 1, kSteps), box.cutTop(22, 26), kNoteStyle);
        hint(ui, box.cutBottom(30, 10), controls_, {Action::Back, tr("lesson.skip")});
        if (step_ == LessonStep::Chords)
            ui.paragraph(offsetNews_.translated(), box.cutBottom(62), kNoteStyle.in(kWarm));

        const auto [heading, line] = headingAndLine();
        drawFitted(ui, heading, box.cutTop(64, 8), {48, kText, Weight::Display});
        ui.paragraph(line, box.cutTop(124), {22});
        const Box picture = box.cutTop(250);
        if (showsPause_) {
            button(ui, {picture.x, picture.y, picture.width, 60}, tr("lesson.resume"), controls_,
                   Action::Confirm, ButtonKind::Primary);
        } else {
            drawExample(ui, picture);
        }
    }

    void drawExample(Ui& ui, Box box) {
        const bool upscroll = shell_.preferences.settings().upscroll;
        const Box keys = upscroll ? box.cutTop(72, 8) : box.cutBottom(72, 8);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            const bool hasNote = step_ == LessonStep::Chords
                                     ? lane == 0 || lane == kLaneCount - 1
                                     : lane == 1 && (step_ == LessonStep::Taps || step_ == LessonStep::Holds);
            const bool ticked = step_ == LessonStep::Keys && tried_[lane];
            laneKeyTile(ui, keys.column(lane, kLaneCount, 10), controls_.keyOf(laneAction(lane)),
                        stage_.performance().keyDown(lane), hasNote || ticked ? kAccent : kLine);
            if (step_ == LessonStep::Beat) continue;
            const Box column = box.column(lane, kLaneCount, 10);
            const Color shade = ticked ? kAccent.faded(0.45) : kText.faded(0.1);
            ui.verticalGradient(column, upscroll ? shade : kTransparent, upscroll ? kTransparent : shade);
            if (!hasNote) continue;
            const auto fromLine = [&](double length) {
                return Box{column.x, upscroll ? column.y : column.bottom() - length, column.width, length};
            };
            if (step_ == LessonStep::Holds) ui.panel(fromLine(140).inset(12, 0), kAccent.faded(0.5));
            ui.panel(fromLine(24), kAccent, 5);
        }
        if (step_ != LessonStep::Beat)
            return ui.fill({box.x - 8, upscroll ? box.y - 2 : box.bottom() - 1, box.width + 16, 3}, kText);
        constexpr int kDots = static_cast<int>(Calibration::kTapsNeeded);
        for (int dot = 0; dot < kDots; ++dot) {
            ui.dot({box.column(dot, kDots).centerX(), box.centerY()}, 9,
                   dot < std::ssize(byEar_.errors()) ? kWarm : kLine);
        }
    }

    Selection& selection_;
    const JobQueue& osuSetup_;
    SharedMap song_;
    Stage stage_;
    LiveRun run_;
    Calibration byEar_;
    Calibration onNotes_;  // It serves if the player has not tapped by ear.
    LessonStep step_ = LessonStep::Keys;
    PerLane<bool> tried_{};
    std::size_t edgesTaken_ = 0;
    Millis lastTap_ = 0;
    Message offsetNews_;
    bool showsPause_ = false;
    bool panelDue_ = true;
};

}  // namespace

std::unique_ptr<Screen> Router::lesson() {
    return std::make_unique<LessonScreen>(shell_, app_.skins, app_.syncer, app_.selection, app_.osuSetup);
}

}  // namespace koolkey
