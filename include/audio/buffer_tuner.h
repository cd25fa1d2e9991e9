#pragma once

#include <optional>

#include "audio/device_choice.h"
#include "base/time.h"

namespace koolkey {

// Looks for the shortest buffer on which one device does not starve. The length grows at once, and comes down
// when the device is calm, but never within a play: on some devices it moves the sound against the clock.
class BufferTuner {
public:
    enum class Remedy { None, ResetStream };

    explicit BufferTuner(int lengthMs = DeviceChoice::kUsualBufferMs);

    // Call it when the stream has been opened, or is about to be reset for a play.
    void beginStream();
    // The device lost time although it was fed whenever it had room.
    Remedy starved(Instant at, double lostMs);
    // The device ran dry while the audio thread was kept from running.
    void stalled(double lostMs);
    // Counts time that passed without a gap. At its end, the device had `aheadMs` of sound left to play.
    void ranCalmly(double elapsedMs, double aheadMs, bool inPreview);

    int lengthMs() const { return lengthMs_; }

private:
    void lengthen(int byMs);
    void shedSpare();

    int lengthMs_;
    std::optional<int> atStreamStart_;
    std::optional<int> beforeShortening_;  // It is kept while the shorter length is on trial.
    std::optional<Instant> lastStarvedAt_;
    int lastStepMs_ = 0;
    double calmMs_ = 0;
    double calmNeededMs_;
    double leastAheadMs_ = 0;
    int spareMs_ = 0;  // The device has not needed this much since the start of the last whole calm spell.
};

}  // namespace koolkey
