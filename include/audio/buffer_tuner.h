#pragma once

#include <optional>

#include "audio/device_choice.h"
#include "base/time.h"

namespace koolkey {

// Looks for the shortest buffer on which one device does not starve.
class BufferTuner {
public:
    enum class Remedy { None, ResetStream };

    explicit BufferTuner(LearntBuffer stored = {});

    // Call it when the stream has been opened, or reset for a play.
    void beginStream() { atStreamStart_ = learnt_; }
    // The device lost time although it was fed whenever it had room.
    Remedy starved(Instant at, double lostMs);
    // The device ran dry while the audio thread was kept from running.
    void stalled(double lostMs);
    // Counts time that passed without a gap, while a gap would have cost the player nothing.
    void ranInMenus(double elapsedMs);

    LearntBuffer learnt() const { return learnt_; }

private:
    void lengthen(int byMs);

    LearntBuffer learnt_;
    std::optional<LearntBuffer> atStreamStart_;
    std::optional<Instant> lastStarvedAt_;
    int lastStepMs_ = 0;
    double cleanMs_ = 0;
};

}  // namespace koolkey
