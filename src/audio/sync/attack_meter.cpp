#include "audio/sync/attack_meter.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "audio/decoder.h"

namespace koolkey {
namespace {

constexpr double kTopBandHertz = 12000;
// The lowest band is then at 250 Hz. Deeper sounds swell too slowly to be timed.
constexpr double kOctavesPerBand = 0.8;
// Neighbours overlap, and even the lowest band answers within 2 ms.
constexpr double kBandQuality = 1.4;
constexpr double kHighestShareOfRate = 0.45;

// The limit keeps squares finite. The offset, which no band passes, keeps the filters from decaying into
// denormal numbers, which are very slow.
float filterInput(float sample) {
    constexpr float kLimit = 16;
    constexpr float kOffset = 1e-5F;
    return std::min(std::max(sample, -kLimit), kLimit) + kOffset;
}

}  // namespace

BandMeter::BandMeter(int sampleRate) {
    for (std::size_t band = 0; band < kBands; ++band) {
        const double hertz = kTopBandHertz * std::exp2(-kOctavesPerBand * static_cast<double>(band));
        if (hertz > kHighestShareOfRate * sampleRate) continue;
        const double angle = 2 * std::numbers::pi * hertz / sampleRate;
        const double width = std::sin(angle) / (2 * kBandQuality);
        gain_[band] = static_cast<float>(width / (1 + width));
        firstFeedback_[band] = static_cast<float>(2 * std::cos(angle) / (1 + width));
        secondFeedback_[band] = static_cast<float>((width - 1) / (1 + width));
    }
}

BandMeter::Bands BandMeter::measure(std::span<const float> stereo) {
    Bands power{};
    const auto filter = [&](float sample, Memory& memory) {
        for (std::size_t band = 0; band < kBands; ++band) {
            const float in = gain_[band] * sample;
            const float out = in + memory.first[band];
            memory.first[band] = memory.second[band] + firstFeedback_[band] * out;
            memory.second[band] = secondFeedback_[band] * out - in;
            power[band] += out * out;
        }
    };
    for (std::size_t i = 0; i < stereo.size(); i += 2) {
        filter(filterInput(stereo[i]), left_);
        filter(filterInput(stereo[i + 1]), right_);
    }
    for (float& sum : power) sum /= static_cast<float>(stereo.size());
    return power;
}

std::size_t AttackMeter::samplesIn(std::int64_t ms) const {
    static_assert(kLowestSampleRate >= 1000);
    const std::int64_t done = std::ssize(strengths_);
    return 2 * static_cast<std::size_t>((done + ms) * rate_ / 1000 - done * rate_ / 1000);
}

void AttackMeter::add(std::span<const float> stereo) {
    for (std::size_t count = samplesIn(1); count <= stereo.size(); count = samplesIn(1)) {
        strengths_.push_back(next(bands_.measure(stereo.first(count))));
        stereo = stereo.subspan(count);
    }
}

std::vector<float> AttackMeter::finish() && {
    for (int ms = 0; ms < kDelayMs; ++ms) strengths_.push_back(next({}));
    strengths_.erase(strengths_.begin(), strengths_.begin() + kDelayMs);
    return std::move(strengths_);
}

float AttackMeter::next(const BandMeter::Bands& newest) {
    constexpr float kBeforeMs = 14;
    constexpr float kLoudnessMs = 250;
    // This is -90 dB, about the noise of 16-bit sound.
    constexpr float kSilence = 1e-9F;
    for (std::size_t band = 0; band < BandMeter::kBands; ++band) {
        loudness_[band] += (newest[band] + kSilence - loudness_[band]) / kLoudnessMs;
    }
    const BandMeter::Bands after = powerAhead();
    float strength = 0;
    for (std::size_t band = 0; band < BandMeter::kBands; ++band) {
        const float rise =
            std::sqrt(after[band] / loudness_[band]) - std::sqrt(before_[band] / loudness_[band]);
        strength += std::max(rise, 0.0F);
        before_[band] += (waiting_[oldest_][band] + kSilence - before_[band]) / kBeforeMs;
    }
    waiting_[oldest_] = newest;
    oldest_ = (oldest_ + 1) % waiting_.size();
    return strength;
}

// The weights fall steadily, so that even the shortest click is strongest at its start.
BandMeter::Bands AttackMeter::powerAhead() const {
    constexpr std::size_t kAfterMs = 24;
    constexpr float kAllWeights = kAfterMs * (kAfterMs + 1) / 2.0F;
    BandMeter::Bands mean{};
    for (std::size_t ahead = 0; ahead < kAfterMs; ++ahead) {
        const float weight = static_cast<float>(kAfterMs - ahead) / kAllWeights;
        const BandMeter::Bands& power = waiting_[(oldest_ + ahead) % waiting_.size()];
        for (std::size_t band = 0; band < BandMeter::kBands; ++band) mean[band] += weight * power[band];
    }
    return mean;
}

}  // namespace koolkey
