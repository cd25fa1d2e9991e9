#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/fourier.h"

namespace koolkey::listening {

// The summed power of two signals at each frequency. They share one transform, as its two parts.
class PowerSpectrum {
public:
    // `length` pairs are tapered, and padded with zeros to `points`, a power of two.
    PowerSpectrum(std::size_t length, std::size_t points);

    // Takes `length` interleaved pairs. Gives `points / 2` bins, which last until the next call.
    std::span<const float> of(const float* pairs);

private:
    Fourier fourier_;
    std::vector<float> taper_;
    std::vector<Quad> scratch_;
    std::vector<float> power_;
};

constexpr int kFrameMs = 10;

// There are 16 even bands from 32 Hz, 36 semitones from 376 Hz, and 12 fifths of an octave from 3 kHz.
constexpr std::size_t kSpectrumBands = 64;
constexpr std::size_t kFirstSemitoneBand = 16;
constexpr std::size_t kFirstTrebleBand = 52;
double lowerEdgeHertz(std::size_t band);

// Each band's level in half decibels. A sine at full scale reaches `kFullScaleLevel`.
using Spectrum = std::array<std::uint8_t, kSpectrumBands>;
constexpr int kLevelsPerDecibel = 2;
constexpr int kFullScaleLevel = 240;

// Takes the spectrum of the 46 ms or so around each multiple of `kFrameMs`.
class SpectrumMeter {
public:
    explicit SpectrumMeter(int sampleRate);

    void add(std::span<const float> stereo);
    // The last few frames, which would hear the end of the file as a click, are left out.
    std::vector<Spectrum> finish() && { return std::move(spectra_); }

private:
    Spectrum measure(const float* stereo);

    std::int64_t rate_;
    std::size_t window_;
    PowerSpectrum power_;
    std::array<std::size_t, kSpectrumBands + 1> edgeBins_{};
    std::vector<float> waiting_;
    std::int64_t dropped_ = 0;
    std::vector<Spectrum> spectra_;
};

}  // namespace koolkey::listening
