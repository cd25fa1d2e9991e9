#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

// Measures how strongly a sound begins at each millisecond: how much louder each band is just after a moment
// than just before it, as a share of how loud it is thereabouts.
class AttackMeter {
public:
    explicit AttackMeter(int sampleRate) : rate_(sampleRate), bands_(sampleRate) {}

    // Returns how many stereo samples the next `ms` milliseconds have.
    std::size_t samplesIn(std::int64_t ms) const;
    // Takes as many samples as `samplesIn` asked for, or fewer at the sound's end.
    void add(std::span<const float> stereo);
    std::vector<float> finish() &&;

private:
    // With this delay, the surrounding loudness includes the whole attack, wherever in it the moment lies.
    static constexpr int kDelayMs = 64;

    // Returns the strength `kDelayMs` before the millisecond given.
    float next(const BandMeter::Bands& newest);
    BandMeter::Bands powerAhead() const;

    std::int64_t rate_;
    BandMeter bands_;
    std::array<BandMeter::Bands, kDelayMs> waiting_{};
    std::size_t oldest_ = 0;
    BandMeter::Bands before_{};
    BandMeter::Bands loudness_{};
    std::vector<float> strengths_;
};

}  // namespace koolkey
