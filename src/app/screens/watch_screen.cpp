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
                SharedOsuPlay osu = nullptr, std::optional<Millis> moment = std::nullopt)
        : Screen(shell),
          script_(script),
          id_(id),
          origin_(edges ? Outcome::Origin::Replay : Outcome::Origin::Autoplay),
          stage_(shell, skins, syncer, std::move(map), mods),
          strokes_(edges ? keyStrokesOf(performEdges(*stage_.played(), mods, *edges)) : KeyStrokes{}),
          player_(edges ? std::move(*edges) : autoplayEdges(*stage_.played())),
          soundRate_(mods.rate),
          osu_(std::move(osu)),
          moment_(moment) {}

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
        skipHint_ = controls_.keyOf(Action::Skip) + " skips the intro";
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
            shell_.router.conclude(outcome());
        }
    }

    void onClose() override {
        if (script_.wantsResult()) onBack();
    }

    void draw(BackBuffer& buffer, bool changed) override {
        stage_.draw(buffer, buffer.bounds(), time_, true);
        const int second = static_cast<int>(time_ / 1000);
        sidePanel(shell_.ui, buffer, isReplay() ? 348 : 262,
                  std::exchange(shownSecond_, second) != second || changed,
                  [this](Box box) { drawControls(shell_.ui, box); });
    }

    bool animated() const override { return !paused_; }
    std::string title() const override { return std::string(kind()) + ": " + stage_.title(); }

private:
    static constexpr double kSeekMs = 5000;
    static constexpr double kCurtainMs = 1000;
    static constexpr int kRateSteps = 5;

    bool isReplay() const { return origin_ == Outcome::Origin::Replay; }
    std::string_view kind() const { return isReplay() ? "Replay" : "Autoplay"; }
    Outcome outcome() {
        return {.origin = origin_,
                .map = stage_.map(),
                .played = stage_.played(),
                .performance = stage_.performance(),
                .osu = osu_,
                .id = id_};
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
        const Box heading = box.cutTop(28);
        ui.text(osu_ ? "osu! replay" : kind(), heading, kHeadingStyle);
        ui.text(formatMinutes(time_) + " / " + formatMinutes(length), heading, kNoteStyle.atRight());
        const Box bar = box.cutTop(30, 6);
        ui.draggable(bar, [this, length](double share, bool) { seek(share * length); });
        progressBar(ui, bar.centered(bar.width, 6), time_ / length);
        ui.dot({bar.across(time_ / length), bar.centerY()}, 7, kText);
        for (const Hint& each :
             {Hint{Action::Confirm, paused_ ? "Play" : "Pause"}, Hint{Action::Left, "Seek", Action::Right},
              Hint{Action::RateDown, "Speed " + formatFixed(stage_.speed(), 2) + "x", Action::RateUp},
              Hint{Action::Retry, "From the start"}, Hint{Action::Back, "Leave"}}) {
            hint(ui, box.cutTop(34), controls_, each);
        }
        if (isReplay()) drawMarksLegend(ui, box);
    }

    void drawMarksLegend(Ui& ui, Box box) {
        hint(ui, box.cutTop(34, 6), controls_,
             {Action::NextTab, marksKeys_ ? "Hide the keys" : "Show the keys"});
        const Box mark = box.cutLeft(44, 12);
        ui.fill(mark.centered(2, mark.height / 2), kText);
        const bool upscroll = shell_.preferences.settings().upscroll;
        for (const bool press : {upscroll, !upscroll}) {
            const Box line = box.cutTop(mark.height / 2);
            ui.fill(Box{mark.x, line.y, mark.width, line.height}.centered(press ? 40 : 16, 3),
                    press ? colorOf(Verdict::Kool) : kText);
            ui.text(press ? "Pressed" : "Released", line, kNoteStyle);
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
    bool marksKeys_ = false;
    double time_ = 0;
    bool paused_ = false;
    int shownSecond_ = 0;
    std::string skipHint_;
};

}  // namespace

std::unique_ptr<Screen> Router::autoplay(SharedMap map, const Mods& mods) {
    return std::make_unique<WatchScreen>(shell_, app_.skins, app_.syncer, app_.script, std::move(map),
                                         reshuffled(mods), std::nullopt);
}

std::unique_ptr<Screen> Router::replay(SharedMap map, Replay replay, PlayId id,
                                       std::optional<Millis> moment) {
    replay = alignedWith(std::move(replay), map->chart);
    return std::make_unique<WatchScreen>(shell_, app_.skins, app_.syncer, app_.script, std::move(map),
                                         replay.summary.mods, std::move(replay.edges), id,
                                         std::move(replay.osu), moment);
}

}  // namespace koolkey
