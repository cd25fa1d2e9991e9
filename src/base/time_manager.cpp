#include "base/time_manager.h"

#include <algorithm>

namespace koolkey {

void TimeManager::update(Instant time, Instant shownAt) {
    constexpr double kCountingMs = 500;
    const Instant previous = frameTime_;
    frameTime_ = time;
    shownAt_ = std::max(shownAt_, shownAt);
    deltaMs_ = frameTime_ - previous;
    ++framesCounted_;
    if (const double counted = frameTime_ - countingSince_; counted >= kCountingMs) {
        framesPerSecond_ = 1000 * framesCounted_ / counted;
        workMs_ = workedMs_ / framesCounted_;
        workedMs_ = 0;
        countingSince_ = frameTime_;
        framesCounted_ = 0;
    }
}

}  // namespace koolkey
