#include "audio/device_clock.h"

#include <algorithm>
#include <cmath>

namespace koolkey {
namespace {

// For so many reports after a start, the clock takes their median as it is.
constexpr std::size_t kSettlingReports = 30;
constexpr double kSteeringMs = 500;
constexpr double kFastestSteering = 0.005;
// This is more than a step of the position and a late wake-up can explain.
constexpr double kStrayMs = 15;
constexpr int kStraysForJump = 12;

}  // namespace

void DeviceClock::restart(double positionMs) {
    count_ = 0;
    strays_ = 0;
    lastPositionMs_ = positionMs;
}

std::optional<double> DeviceClock::observe(Instant at, double positionMs) {
    // A position that was seen before says only that the next step has not come yet.
    if (positionMs <= lastPositionMs_) return std::nullopt;
    const double elapsedMs = at - lastAt_;
    const double reported = positionMs - at.ms;
    lastPositionMs_ = positionMs;
    lastAt_ = at;
    offsets_[count_++ % offsets_.size()] = reported;
    if (count_ <= kSettlingReports) {
        offsetMs_ = medianOfLast(count_);
        return std::nullopt;
    }

    const double error = reported - offsetMs_;
    strays_ =
        error > kStrayMs ? std::max(strays_, 0) + 1 : (error < -kStrayMs ? std::min(strays_, 0) - 1 : 0);
    if (std::abs(strays_) < kStraysForJump) {
        steer(elapsedMs);
        return std::nullopt;
    }
    const double jump = medianOfLast(kStraysForJump) - offsetMs_;
    offsetMs_ += jump;
    restart(positionMs);
    offsets_[count_++] = offsetMs_;
    return jump;
}

void DeviceClock::steer(double elapsedMs) {
    const double error = medianOfLast(std::min(count_, offsets_.size())) - offsetMs_;
    const double speed = std::clamp(error / kSteeringMs, -kFastestSteering, kFastestSteering);
    offsetMs_ += speed * std::min(elapsedMs, kSteeringMs);
}

double DeviceClock::medianOfLast(std::size_t count) const {
    decltype(offsets_) last;
    for (std::size_t i = 0; i < count; ++i) last[i] = offsets_[(count_ - 1 - i) % offsets_.size()];
    std::nth_element(last.data(), last.data() + count / 2, last.data() + count);
    return last[count / 2];
}

}  // namespace koolkey
