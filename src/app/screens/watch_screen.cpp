#include <cmath>

#include "app/router.h"
#include "app/services.h"
#include "app/stage/stage.h"
#include "app/widgets/grades.h"
#include "base/text.h"
#include "play/autoplay.h"
#include "play/edge_player.h"
#include "store/osu/osr.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

// Autoplay, or a replay.
class WatchScreen final : public Screen {
public:
    WatchScreen(Shell& shell, Skins& skins, MapSyncer& syncer, const ScriptedRun& script, SharedMap map,
                const Mods& mods, std::optional<std::vector<LaneEdge>> edges, PlayId id = 0,
                SharedOsuPlay osu = nullptr, std::optional<Millis> moment = std::nullopt,
                std::vector<Stall> stalls = {})
        : Screen(shell),
          script_(script),
          id_(id),
          origin_(edges ? Outcome::Origin::Replay : Outcome::Origin::Autoplay),
          stage_(shell, skins, syncer, std::move(map), mods),
          strokes_(edges ? keyStrokesOf(performEdges(*stage_.played(), mods, *edges)) : KeyStrokes{}),
          player_(edges ? std::move(*edges) : autoplayEdges(*stage_.played())),
          soundRate_(mods.rate),
          osu_(std::move(osu)),
          moment_(moment),
          stalls_(std::move(stalls)) {
        // The panel of controls would cover a title card.
        stage_.setCeremonies(Stage::Ceremonies::Ending);
        stage_.setOsuPlay(osu_);
    }

    void setOnEnd(std::function<void()> onEnd) { onEnd_ = std::move(onEnd); }

    bool prepare() override { return stage_.prepare(); }

    void enter() override {
        stage_.loadSound(soundRate_);
        seek(moment_ ? *moment_ - Stage::kLeadInMs : stage_.openingTime());
        controls_.on(Action::Back, [this] { onBack(); });
        controls_.on(Action::Confirm, [this] { togglePause(); });
        controls_.on(Action::Skip, [this] { skipIntro(); });
        controls_.on(Action::Retry, [this] { seek(stage_.openingTime()); });
        controls_.onRepeated(Action::Left, [this] { seek(time_ - kSeekMs); });
        controls_.onRepeated(Action::Right, [this] { seek(time_ + kSeekMs); });
        controls_.on(Action::RateDown, [this] { changeSpeed(-kRateSteps); });
        controls_.on(Action::RateUp, [this] { changeSpeed(kRateSteps); });
        if (isReplay()) controls_.on(Action::NextTab, [this] { markKeys(!marksKeys_); });
        markKeys(isReplay());
        stage_.bindNudges(controls_);
        skipHint_ = tr("field.skip", controls_.keyOf(Action::Skip));
        std::vector<Hint> hints{{Action::Confirm, tr("watch.pause")},
                                {Action::Left, tr("watch.seek"), Action::Right},
                                {Action::Retry, tr("watch.restart")},
                                {Action::Back, tr("ui.back")}};
        if (isReplay()) hints.push_back({Action::NextTab, tr("watch.next_view")});
        controls_.describe(std::move(hints));
    }

    void update() override {
        stage_.update();
        while (shell_.sound.pollEvent()) {
        }
        if (!paused_) time_ = stage_.shownTime();
        Performance& performance = stage_.performance();
        player_.playTo(performance, static_cast<Millis>(std::floor(time_)));
        stage_.setHint(stage_.skipTarget(time_) ? std::string_view(skipHint_) : "");
        if (!paused_ && performance.finished() && time_ > performance.lastEventTime() + kCurtainMs) {
            if (onEnd_) std::exchange(onEnd_, nullptr)();
            shell_.router.conclude(outcome());
        }
    }

    void onClose() override {
        if (script_.wantsResult()) onBack();
    }

    void draw(BackBuffer& buffer, bool changed) override {
        const bool covered = hasPopup();
        if (covered && !changed) return;
        if (std::exchange(wasCovered_, covered) || covered) stage_.invalidate();
        stage_.draw(buffer, buffer.bounds(), time_, !covered);
        const int second = static_cast<int>(time_ / 1000);
        sidePanel(shell_.ui, buffer, isReplay() ? 388 : 294,
                  std::exchange(shownSecond_, second) != second || changed,
                  [this](Box box) { drawControls(shell_.ui, box); });
        if (covered) drawOver(shell_.ui);
    }

    bool animated() const override { return !paused_; }
    std::string title() const override {
        return tr(isReplay() ? "watch.replay_window" : "watch.autoplay_window", stage_.title());
    }

private:
    static constexpr double kSeekMs = 5000;
    static constexpr double kCurtainMs = 1000;
    static constexpr int kRateSteps = 5;

    bool isReplay() const { return origin_ == Outcome::Origin::Replay; }
    bool showsHints() const override { return true; }
    // It waits under the list of keys.
    void onPopup() override {
        const bool opens = !hasPopup();
        if (opens) pausedForPopup_ = !paused_;
        if (pausedForPopup_) togglePause();
    }

    Outcome outcome() {
        return {.origin = origin_,
                .map = stage_.map(),
                .played = stage_.played(),
                .performance = stage_.performance(),
                .osu = osu_,
                .id = id_,
                .storedStalls = stalls_};
    }
    void onBack() { shell_.router.abandon(outcome()); }

    void seek(double time) {
        time_ = std::clamp<double>(time, stage_.openingTime(), stage_.played()->lastEnd() + kCurtainMs);
        player_.seek(stage_.performance(), static_cast<Millis>(std::floor(time_)));
        if (!paused_) stage_.playFrom(time_, HitSoundTiming::AtNoteTimes);
    }

    void markKeys(bool on) {
        marksKeys_ = on;
        stage_.setKeyStrokes(on ? &strokes_ : nullptr);
    }

    void skipIntro() {
        const std::optional<double> target = stage_.skipTarget(time_);
        target ? seek(*target) : togglePause();
    }

    void togglePause() {
        paused_ = !paused_;
        paused_ ? shell_.sound.pause() : seek(time_);
    }

    void changeSpeed(int steps) {
        soundRate_ = soundRate_.stepped(steps);
        stage_.loadSound(soundRate_);
        seek(time_);
    }

    void drawControls(Ui& ui, Box box) {
        const double length = std::max(stage_.played()->lastEnd(), 1);
        const std::string kind =
            tr(osu_ ? "watch.osu_replay" : (isReplay() ? "watch.replay" : "action.autoplay"));
        drawFitted(ui, kind, box.cutTop(30), kBannerStyle);
        const Box bar = box.cutTop(24);
        ui.draggable(bar, [this, length](double share, bool) { seek(share * length); });
        progressBar(ui, bar.centered(bar.width, 6), time_ / length);
        ui.dot({bar.across(time_ / length), bar.centerY()}, 7, kText);
        const Box times = box.cutTop(18, 8);
        ui.text(formatMinutes(time_), times, kNoteStyle);
        ui.text(formatMinutes(length), times, kNoteStyle.atRight());

        button(ui, box.cutTop(40, 14).inset(2, 0), tr(paused_ ? "ui.playback" : "watch.pause"), controls_,
               Action::Confirm, ButtonKind::Primary);
        Box speed = box.cutTop(30, 8);
        button(ui, speed.cutLeft(44), "−", controls_, Action::RateDown);
        button(ui, speed.cutRight(44), "+", controls_, Action::RateUp);
        const std::string speedText = tr("watch.speed", formatFixed(stage_.speed(), 2));
        drawFitted(ui, speedText, speed, kStrongStyle.centered());
        const Box ways = box.cutTop(30, 8);
        button(ui, ways.column(0, 2, 4), tr("watch.restart"), controls_, Action::Retry);
        button(ui, ways.column(1, 2, 4), tr("ui.back"), controls_, Action::Back);
        hint(ui, box.cutBottom(28), controls_, {Action::AllKeys, tr("action.all_keys")});
        hint(ui, box.cutBottom(28), controls_, {Action::Left, tr("watch.seek"), Action::Right});
        if (isReplay()) drawMarksLegend(ui, box);
    }

    void drawMarksLegend(Ui& ui, Box box) {
        const Box views = box.cutTop(30, 8);
        for (const bool marks : {true, false}) {
            button(
                ui, views.column(marks ? 0 : 1, 2, 4), tr(marks ? "watch.with_keys" : "watch.notes_only"),
                [this, marks] { markKeys(marks); },
                marks == marksKeys_ ? ButtonKind::Lit : ButtonKind::Plain);
        }
        if (!marksKeys_) return;
        const Box mark = box.cutLeft(44, 12);
        ui.fill(mark.centered(2, mark.height / 2), kText);
        const bool upscroll = shell_.preferences.settings().upscroll;
        for (const bool press : {upscroll, !upscroll}) {
            const Box line = box.cutTop(mark.height / 2);
            ui.fill(Box{mark.x, line.y, mark.width, line.height}.centered(press ? 40 : 16, 3),
                    press ? colorOf(Verdict::Kool) : kText);
            ui.text(tr(press ? "watch.pressed" : "watch.released"), line, kNoteStyle);
        }
    }

    const ScriptedRun& script_;
    PlayId id_;
    Outcome::Origin origin_;
    Stage stage_;
    KeyStrokes strokes_;
    EdgePlayer player_;
    Rate soundRate_;
    SharedOsuPlay osu_;
    std::optional<Millis> moment_;
    std::vector<Stall> stalls_;
    std::function<void()> onEnd_;
    bool marksKeys_ = false;
    double time_ = 0;
    bool paused_ = false;
    bool pausedForPopup_ = false;
    bool wasCovered_ = false;
    int shownSecond_ = 0;
    std::string skipHint_;
};

}  // namespace

std::unique_ptr<Screen> Router::autoplay(SharedMap map, const Mods& mods, std::function<void()> onEnd) {
    auto screen = std::make_unique<WatchScreen>(shell_, app_.skins, app_.syncer, app_.script, std::move(map),
                                                reshuffled(mods), std::nullopt);
    screen->setOnEnd(std::move(onEnd));
    return screen;
}

std::unique_ptr<Screen> Router::replay(SharedMap map, Replay replay, PlayId id,
                                       std::optional<Millis> moment) {
    replay = alignedWith(std::move(replay), map->chart);
    return std::make_unique<WatchScreen>(shell_, app_.skins, app_.syncer, app_.script, std::move(map),
                                         replay.summary.mods, std::move(replay.edges), id,
                                         std::move(replay.osu), moment, std::move(replay.stalls));
}

}  // namespace koolkey
