#pragma once

#include "app/stage/stage.h"
#include "play/timing_report.h"

namespace koolkey {

// Feeds the player's keys to a stage, with pausing, and records how the machine behaves meanwhile.
class LiveRun {
public:
    LiveRun(Shell& shell, Stage& stage) : shell_(shell), stage_(stage) {}

    // For a new performance.
    void start(double from);
    // Binds the lanes, and the keys that skip the intro.
    void bind(Controls& controls);
    // Pauses by itself when the keys cannot be read or the sound device goes.
    void update();
    // A finished performance is not paused.
    void pause();
    // Pauses even then, for good: only start() may follow.
    void stop();
    // The music takes a run-up, and the notes move on when it reaches them.
    void resume();

    bool paused() const { return state_ == State::Paused; }
    double shownTime() const;
    TimingSummary timing() const;

private:
    enum class State { Running, Paused, CountingDown };

    void onLaneEdge(int lane, const KeyEdge& edge);
    // Returns whether the judge is at work at that time.
    bool reach(Millis time);
    void pauseAt(Instant instant);
    void skipIntro();
    void recordMachine(Millis time);
    void takeSoundEvents();
    void showHint();
    Millis judgedTimeAt(Instant instant) const { return roundToInt(stage_.timeAt(instant)); }

    Shell& shell_;
    Stage& stage_;
    State state_ = State::Paused;
    Millis pausedAt_ = 0;
    Instant runningSince_;
    PerLane<bool> keysDown_{};
    PerLane<bool> justPressed_{};
    TimingReport report_;
    std::string skipHint_;
};

}  // namespace koolkey
