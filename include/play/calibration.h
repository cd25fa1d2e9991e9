#pragma once

#include <deque>
#include <optional>

#include "base/time.h"

namespace koolkey {

// Finds the audio offset from taps along with beats that sound at 0, beatMs, 2 * beatMs...
class Calibration {
public:
    static constexpr double kBeatMs = 600;  // It is the metronome's.
    // Sound is only ever late, by up to 400 ms over Bluetooth, so most of the beat counts as late.
    static constexpr double kEarliestMs = -150;
    static constexpr std::size_t kTapsNeeded = 12;
    static constexpr std::size_t kTapsKept = 32;

    Calibration() = default;
    explicit Calibration(double beatMs) : beatMs_(beatMs) {}

    // `songMs` is without any offset.
    void tap(double songMs);

    // Returns the errors of the latest taps, oldest first.
    const std::deque<double>& errors() const { return errors_; }
    // Returns the median error, which a stray tap does not move, or nothing until there are enough taps.
    std::optional<Millis> offset() const;
    // Is for taps that may not have been meant for the beat. Returns nothing unless most lie close together,
    // and `current` if they do not differ from that by more than chance.
    std::optional<Millis> supportedOffset(Millis current) const;

private:
    double beatMs_ = kBeatMs;
    std::deque<double> errors_;
};

}  // namespace koolkey
