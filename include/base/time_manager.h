#pragma once

#include "base/time.h"

namespace koolkey {

// This is the time of the current frame.
class TimeManager {
public:
    explicit TimeManager(Instant start) : frameTime_(start), shownAt_(start) {}

    void update(Instant time, Instant shownAt);
    // Call it when the frame is on the screen, before any wait.
    void finishFrame(Instant time) { workedMs_ += time - frameTime_; }

    Instant frameTime() const { return frameTime_; }
    // This is when the frame will be seen, and so the moment to draw. It never goes back.
    Instant shownAt() const { return shownAt_; }
    double deltaMs() const { return deltaMs_; }
    // Both are means over the last half second.
    double workMs() const { return workMs_; }
    double framesPerSecond() const { return framesPerSecond_; }

private:
    Instant frameTime_;
    Instant shownAt_;
    double deltaMs_ = 0;
    double framesPerSecond_ = 0;
    double workMs_ = 0;
    double workedMs_ = 0;
    Instant countingSince_ = frameTime_;
    int framesCounted_ = 0;
};

}  // namespace koolkey
