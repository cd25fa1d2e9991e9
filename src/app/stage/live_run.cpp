#include "app/stage/live_run.h"

#include <cmath>

namespace koolkey {
namespace {

constexpr int kCountdownBeats = 3;
constexpr double kCountdownBeatMs = 500;
// What the machine does earlier than this before the first note costs the player nothing.
constexpr Millis kReportedLeadInMs = 1000;

}  // namespace

void LiveRun::start(double from) {
    while (shell_.sound.pollEvent()) {
    }
    stage_.playFrom(from, shell_.preferences.hitSoundTiming());
    state_ = State::Running;
    pausedAt_ = roundToInt(from);
    runningSince_ = shell_.machine.now();
    report_ = {};
}

void LiveRun::bind(Controls& controls) {
    controls.onLanes([this](int lane, const KeyEdge& edge) { onLaneEdge(lane, edge); });
    // Enter skips too, for those who play a lane on Space.
    for (const Action action : {Action::Skip, Action::Confirm}) controls.on(action, [this] { skipIntro(); });
    const bool skipIsFree = clashesOf(Action::Skip, shell_.preferences.settings().keys).empty();
    skipHint_ = tr("field.skip", controls.keyOf(skipIsFree ? Action::Skip : Action::Confirm));
    stage_.showLaneKeys(controls);
}

void LiveRun::onLaneEdge(int lane, const KeyEdge& edge) {
    if (edge.byFocusLoss) pauseAt(edge.sampledAt);
    const Millis time = judgedTimeAt(edge.sampledAt);
    if (reach(time)) stage_.performance().apply({time, lane, edge.down});
    keysDown_[lane] = edge.down;
    // The music is already playing, so such a press is meant for a note.
    if (state_ == State::CountingDown && edge.down && time >= pausedAt_ - kPressWindows.good)
        justPressed_[lane] = true;
}

bool LiveRun::reach(Millis time) {
    if (state_ == State::CountingDown && time >= pausedAt_) {
        stage_.performance().resume(keysDown_, justPressed_);
        state_ = State::Running;
    }
    return state_ == State::Running;
}

void LiveRun::update() {
    stage_.update();
    takeSoundEvents();
    if (!shell_.window.focused || shell_.window.dragged || shell_.window.minimised) pause();
    if (shell_.window.minimised && paused() && shell_.sound.holdsFiles()) shell_.sound.releaseFiles();
    const Millis time = judgedTimeAt(shell_.keys.sampledUntil());
    if (reach(time)) {
        stage_.performance().advanceTo(time);
        recordMachine(time);
    }
    showHint();
}

void LiveRun::pause() {
    pauseAt(shell_.keys.sampledUntil());
}

void LiveRun::pauseAt(Instant instant) {
    if (paused() || stage_.performance().finished()) return;
    if (const Millis time = judgedTimeAt(instant); reach(time)) {
        stage_.performance().advanceTo(time);
        if (stage_.performance().finished()) return;
        pausedAt_ = stage_.performance().now();
    }
    stop();
}

void LiveRun::stop() {
    state_ = State::Paused;
    shell_.sound.pause();
    stage_.setHint("");
    stage_.setPaused(true);
}

void LiveRun::resume() {
    const PerLane<Key> keys = laneKeys(shell_.preferences.settings().keys);
    for (int lane = 0; lane < kLaneCount; ++lane) keysDown_[lane] = shell_.keys.states().isDown(keys[lane]);
    stage_.playFrom(pausedAt_ - kCountdownBeats * kCountdownBeatMs, shell_.preferences.hitSoundTiming());
    justPressed_ = {};
    state_ = State::CountingDown;
    runningSince_ = shell_.machine.now();
}

double LiveRun::shownTime() const {
    return paused() ? pausedAt_ : std::max<double>(stage_.shownTime(), pausedAt_);
}

TimingSummary LiveRun::timing() const {
    TimingSummary summary =
        report_.summarise(stage_.performance().judgements(), stage_.performance().edges());
    summary.bufferMs = shell_.sound.deviceStatus().bufferMs;
    return summary;
}

void LiveRun::skipIntro() {
    const std::optional<double> target = stage_.skipTarget(shownTime());
    if (target && state_ == State::Running) stage_.playFrom(*target, shell_.preferences.hitSoundTiming());
}

void LiveRun::recordMachine(Millis time) {
    if (time < stage_.played()->firstStart() - kReportedLeadInMs || stage_.performance().finished()) return;
    const Instant frameTime = shell_.time.frameTime();
    if (frameTime - runningSince_ >= shell_.time.deltaMs())
        report_.addFrame(judgedTimeAt(frameTime), shell_.time.deltaMs(), shell_.machine.pacing());
    for (const SamplingGap& gap : shell_.keys.gaps()) report_.addKeyGap(judgedTimeAt(gap.endedAt), gap.ms);
}

void LiveRun::takeSoundEvents() {
    while (const std::optional<SoundEvent> event = shell_.sound.pollEvent()) {
        const Millis time = roundToInt(stage_.timeOfSound(event->songMs));
        if (event->kind == SoundEvent::Kind::DeviceLost) {
            pause();
            shell_.notices.warn(msg("stage.device_lost"));
        } else if (state_ != State::Running || time < stage_.played()->firstStart() - kReportedLeadInMs) {
            continue;
        } else if (event->kind == SoundEvent::Kind::ClockCorrection) {
            report_.addClockCorrection(time, event->sizeMs);
        } else {
            report_.addUnderrun(time, event->sizeMs);
        }
    }
}

void LiveRun::showHint() {
    if (paused()) return;
    const double time = stage_.timeAt(shell_.time.frameTime());
    const bool counting = state_ == State::CountingDown;
    const double beats =
        std::clamp<double>(std::ceil((pausedAt_ - time) / kCountdownBeatMs), 1, kCountdownBeats);
    stage_.setPaused(counting, counting ? static_cast<int>(beats) : 0);
    stage_.setHint(!counting && stage_.skipTarget(time) ? std::string_view(skipHint_) : "");
}

}  // namespace koolkey
