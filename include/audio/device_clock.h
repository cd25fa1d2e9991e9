#pragma once

#include <array>
#include <optional>

#include "base/time.h"

namespace koolkey {

// Estimates the device's position as the performance counter plus an offset. The device's own reports move in
// steps of 10 ms and come late by varying amounts, so they only steer the offset.
class DeviceClock {
public:
    // The device stands at this position; the clock runs again once it has moved.
    void restart(double positionMs);
    // Returns the size of the jump, if the reports have left the clock too far behind or ahead to steer.
    std::optional<double> observe(Instant at, double positionMs);

    bool running() const { return count_ > 0; }
    double offsetMs() const { return offsetMs_; }

private:
    double medianOfLast(std::size_t count) const;
    void steer(double elapsedMs);

    std::array<double, 100> offsets_{};  // They cover one second.
    std::size_t count_ = 0;
    int strays_ = 0;  // So many reports in a row were far ahead, or if negative, far behind.
    double offsetMs_ = 0;
    double lastPositionMs_ = 0;
    Instant lastAt_;
};

}  // namespace koolkey
