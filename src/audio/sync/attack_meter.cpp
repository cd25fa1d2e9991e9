#include "audio/sync/attack_meter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "audio/decoder.h"

namespace koolkey {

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
