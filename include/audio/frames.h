#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace koolkey {

// Most songs have this rate, and so reach the device untouched.
constexpr int kMixRate = 44100;
// A block lasts 10 ms, the period of Windows' own mixer.
constexpr int kBlockFrames = 441;

// Blocks are interleaved stereo.
using MixBlock = std::array<float, 2 * kBlockFrames>;
using PcmBlock = std::array<std::int16_t, 2 * kBlockFrames>;

constexpr float kPcmFullScale = 32768;

inline std::int64_t frameAt(double ms) {
    return static_cast<std::int64_t>(std::floor(ms * kMixRate / 1000 + 0.5));
}

constexpr double msAt(std::int64_t frame) {
    return static_cast<double>(frame) * 1000 / kMixRate;
}

constexpr std::int64_t framesIn(int ms) {
    return std::int64_t{ms} * kMixRate / 1000;
}

inline std::int16_t toPcm(float sample) {
    const float scaled = std::clamp(sample * kPcmFullScale, -kPcmFullScale, kPcmFullScale - 1);
    return static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
}

struct StereoSum {
    float left = 0;
    float right = 0;
};

// Returns each channel's dot product over `frames` frames, which is a multiple of 4.
inline StereoSum stereoDot(const float* a, const float* b, std::size_t frames) {
    // Separate sums, spelt out, are what lets a compiler use SIMD here.
    float sums[8] = {};
    for (const float* end = a + 2 * frames; a != end; a += 8, b += 8) {
        sums[0] += a[0] * b[0];
        sums[1] += a[1] * b[1];
        sums[2] += a[2] * b[2];
        sums[3] += a[3] * b[3];
        sums[4] += a[4] * b[4];
        sums[5] += a[5] * b[5];
        sums[6] += a[6] * b[6];
        sums[7] += a[7] * b[7];
    }
    return {(sums[0] + sums[4]) + (sums[2] + sums[6]), (sums[1] + sums[5]) + (sums[3] + sums[7])};
}

}  // namespace koolkey
