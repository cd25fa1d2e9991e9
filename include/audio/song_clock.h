#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "base/time.h"

namespace koolkey {

// What the audio thread knows of one play: song time is the counter plus an offset, up to a limit.
struct ClockLine {
    static constexpr double kOnCounter = std::numeric_limits<double>::infinity();  // It serves as `limitMs`.

    std::uint64_t play = 0;
    double offsetMs = 0;
    double limitMs = 0;  // What the device has been given ends here.
};

// The game's view of song time. Lines may step back a little, and the game asks about key presses after it
// has asked about later frames, so each answer is kept between those already given.
class SongClock {
public:
    void start(std::uint64_t play, double fromMs);
    // Lines of other plays are ignored, and so is any after one on the counter.
    void follow(const ClockLine& line);
    bool waitsForDevice() const;
    // Lets the clock run on from where it is, without the device.
    void runOnCounter(Instant at);
    void hold(Instant at);
    double timeAt(Instant at);
    // Predicts the time for a picture that will be seen at `at`. The answer is not remembered, because keys
    // pressed before then are still to be asked about.
    double forecast(Instant now, Instant at);

private:
    struct Answer {
        Instant at;
        double ms = 0;
    };

    double keepInOrder(Instant at, double ms);

    std::uint64_t play_ = 0;
    double fromMs_ = 0;
    std::optional<ClockLine> line_;
    std::optional<double> heldMs_;
    double forecastMs_ = std::numeric_limits<double>::lowest();
    std::array<Answer, 128> answers_;  // These are the latest, in order.
    std::size_t answerCount_ = 0;
};

}  // namespace koolkey
