#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace koolkey {

// Splits sound into bands, from 250 Hz to 12 kHz, and measures the power in each.
class BandMeter {
public:
    static constexpr std::size_t kBands = 8;
    using Bands = std::array<float, kBands>;

    // Bands that lie too high for the rate stay silent.
    explicit BandMeter(int sampleRate);

    // Returns each band's mean square over the frames, of which there must be at least one.
    Bands measure(std::span<const float> stereo);

private:
    struct Memory {
        Bands first{};
        Bands second{};
    };

    // Each band has a band-pass biquad.
    Bands gain_{};
    Bands firstFeedback_{};
    Bands secondFeedback_{};
    // The channels are filtered apart, since sounds out of phase would cancel in their sum.
    Memory left_;
    Memory right_;
};

}  // namespace koolkey
