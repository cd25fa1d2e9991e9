#include "audio/buffer_tuner.h"

#include <algorithm>
#include <utility>

namespace koolkey {
namespace {

constexpr int kTuningStepMs = DeviceChoice::kBufferStepMs;
constexpr int kLargestTuningStepMs = 40;
constexpr int kShortestTunedMs = 40;
constexpr int kUsualTunedMs = DeviceChoice::kUsualBufferMs;
constexpr int kLongestTunedMs = DeviceChoice::kLongestBufferMs;
// Starving again so soon shows that the length is far too short.
constexpr double kStillStarvingMs = 1500;
constexpr double kCalmBeforeShorteningMs = 20'000;
// Some of what seems to be left to play is already on its way to the loudspeaker.
constexpr double kAheadKeptMs = 40;
// A shorter length that starves this soon was a mistake, and the next try waits so many times as long.
constexpr double kTrialMs = 5000;
constexpr double kBackoff = 10;

int wholeTuningSteps(int ms) {
    return ms / kTuningStepMs * kTuningStepMs;
}

}  // namespace

BufferTuner::BufferTuner(int lengthMs)
    : lengthMs_(wholeTuningSteps(std::clamp(lengthMs, kShortestTunedMs, kLongestTunedMs))),
      calmNeededMs_(kCalmBeforeShorteningMs) {}

void BufferTuner::beginStream() {
    shedSpare();
    atStreamStart_ = lengthMs_;
}

BufferTuner::Remedy BufferTuner::starved(Instant at, double lostMs) {
    // No buffer would have bridged so long a gap.
    if (lostMs > kLongestTunedMs) return Remedy::None;
    if (beforeShortening_) {
        lengthen(*beforeShortening_ - lengthMs_);
        calmNeededMs_ *= kBackoff;
        return Remedy::None;
    }
    if (lengthMs_ == kLongestTunedMs && atStreamStart_) {
        // The length was not the cause: one stall can leave a stream slow until it is reset.
        *this = BufferTuner(*atStreamStart_);
        return Remedy::ResetStream;
    }
    const bool again = lastStarvedAt_ && at - *lastStarvedAt_ < kStillStarvingMs;
    lastStarvedAt_ = at;
    lastStepMs_ = again ? std::min(2 * lastStepMs_, kLargestTuningStepMs) : kTuningStepMs;
    lengthen(lastStepMs_);
    return Remedy::None;
}

void BufferTuner::stalled(double lostMs) {
    if (lostMs <= kLongestTunedMs) lengthen(kTuningStepMs);
}

void BufferTuner::ranCalmly(double elapsedMs, double aheadMs, bool inPreview) {
    // A length under the usual one is tried only where a gap would cost the player nothing.
    if (!inPreview && lengthMs_ <= kUsualTunedMs && !beforeShortening_) return;
    leastAheadMs_ = calmMs_ == 0 ? aheadMs : std::min(leastAheadMs_, aheadMs);
    calmMs_ += elapsedMs;
    if (calmMs_ >= kTrialMs) beforeShortening_.reset();
    const int spareMs = wholeTuningSteps(static_cast<int>(leastAheadMs_ - kAheadKeptMs));
    spareMs_ = std::min(spareMs_, spareMs);
    if (calmMs_ >= calmNeededMs_) {
        calmMs_ = 0;
        spareMs_ = spareMs;
    }
    if (inPreview) shedSpare();
}

void BufferTuner::lengthen(int byMs) {
    lengthMs_ = std::min(lengthMs_ + byMs, kLongestTunedMs);
    beforeShortening_.reset();
    calmMs_ = 0;
    spareMs_ = 0;
}

void BufferTuner::shedSpare() {
    const int leastMs = std::clamp(lengthMs_ - kTuningStepMs, kShortestTunedMs, kUsualTunedMs);
    const int shorterMs = std::max(lengthMs_ - std::exchange(spareMs_, 0), leastMs);
    if (shorterMs >= lengthMs_) return;
    beforeShortening_ = std::exchange(lengthMs_, shorterMs);
    calmMs_ = 0;
}

}  // namespace koolkey
