#include "audio/buffer_tuner.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr int kTuningStepMs = DeviceChoice::kBufferStepMs;
constexpr int kLargestTuningStepMs = 40;
constexpr int kShortestTunedMs = 40;
constexpr int kLongestTunedMs = DeviceChoice::kLongestBufferMs;
// Starving again so soon shows that the length is far too short.
constexpr double kStillStarvingMs = 1500;
constexpr double kCleanBeforeShorteningMs = 20'000;

int wholeTuningSteps(int ms, int leastMs) {
    return std::clamp(ms, leastMs, kLongestTunedMs) / kTuningStepMs * kTuningStepMs;
}

}  // namespace

BufferTuner::BufferTuner(LearntBuffer stored) {
    learnt_.longestFailedMs = wholeTuningSteps(stored.longestFailedMs, 0);
    learnt_.lengthMs = wholeTuningSteps(std::max(stored.lengthMs, learnt_.longestFailedMs + kTuningStepMs),
                                        kShortestTunedMs);
}

BufferTuner::Remedy BufferTuner::starved(Instant at, double lostMs) {
    // No buffer would have bridged so long a gap.
    if (lostMs > kLongestTunedMs) return Remedy::None;
    if (learnt_.lengthMs == kLongestTunedMs && atStreamStart_) {
        // The length was not the cause: one stall can leave a stream slow until it is reset.
        *this = BufferTuner(*atStreamStart_);
        return Remedy::ResetStream;
    }
    const bool again = lastStarvedAt_ && at - *lastStarvedAt_ < kStillStarvingMs;
    lastStarvedAt_ = at;
    lastStepMs_ = again ? std::min(2 * lastStepMs_, kLargestTuningStepMs) : kTuningStepMs;
    learnt_.longestFailedMs = learnt_.lengthMs;
    lengthen(lastStepMs_);
    return Remedy::None;
}

// The length does not count as failed, or a machine's rare hiccups would add up for good.
void BufferTuner::stalled(double lostMs) {
    if (lostMs <= kLongestTunedMs) lengthen(kTuningStepMs);
}

void BufferTuner::ranInMenus(double elapsedMs) {
    cleanMs_ += elapsedMs;
    if (cleanMs_ < kCleanBeforeShorteningMs) return;
    cleanMs_ = 0;
    const int shorterMs = learnt_.lengthMs - kTuningStepMs;
    if (shorterMs >= kShortestTunedMs && shorterMs > learnt_.longestFailedMs) learnt_.lengthMs = shorterMs;
}

void BufferTuner::lengthen(int byMs) {
    learnt_.lengthMs = std::min(learnt_.lengthMs + byMs, kLongestTunedMs);
    cleanMs_ = 0;
}

}  // namespace koolkey
