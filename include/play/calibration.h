#pragma once

#include <deque>
#include <optional>

#include "base/time.h"

namespace koolkey {

// Finds the audio offset from taps along with a metronome that clicks at 0, kBeatMs, 2 * kBeatMs...
class Calibration {
public:
    static constexpr double kBeatMs = 600;
    // Sound is only ever late, by up to 400 ms over Bluetooth, so most of the beat counts as late.
    static constexpr double kEarliestMs = -150;
    static constexpr std::size_t kTapsNeeded = 12;
    static constexpr std::size_t kTapsKept = 32;

    // `songMs` is without any offset.
    void tap(double songMs);

    // Returns the errors of the latest taps, oldest first.
    const std::deque<double>& errors() const { return errors_; }
    // Returns the median error, which a stray tap does not move, or nothing until there are enough taps.
    std::optional<Millis> offset() const;

private:
    std::deque<double> errors_;
};

}  // namespace koolkey
