#include "audio/transients.h"

namespace koolkey {
namespace {

constexpr int kSliceFrames = 64;
constexpr int kSlicesInLevel = 3;
// This exceeds a cycle of the lowest bass note, whose crests would otherwise look like attacks.
constexpr int kSlicesOfPast = 17;
constexpr int kSlicesInGap = TransientFinder::kLeastGap / kSliceFrames + kSlicesInLevel;
constexpr float kLeastRiseFactor = 1.8F;
constexpr float kQuietestAttack = 1e-5F;
// An attack begins in the first slice that has this share of its loudest slice's energy.
constexpr float kAttackShare = 0.25F;

}  // namespace

void TransientFinder::restart(std::int64_t frame) {
    slices_ = {};
    // Slices lie on a fixed grid, so that a seek finds the same transients. Two frames before each are read.
    next_ = frame / kSliceFrames + 2;
}

void TransientFinder::scanTo(std::int64_t frame, DecoderWindow& window,
                             std::deque<std::int64_t>& transients) {
    const std::int64_t end = frame / kSliceFrames + kSlicesInGap + kSlicesInLevel + 1;
    window.extendTo(end * kSliceFrames);
    for (; next_ < end; ++next_) {
        measure(window.at(next_ * kSliceFrames));
        if (const std::int64_t judged = next_ - kSlicesInGap; isStrongest(judged)) {
            transients.push_back(attackWithin(judged));
        }
    }
}

void TransientFinder::measure(const float* stereo) {
    Slice measured;
    for (int i = 0; i < 2 * kSliceFrames; ++i) {
        const float slope = stereo[i] - stereo[i - 2];
        const float curvature = slope - (stereo[i - 2] - stereo[i - 4]);
        measured.energy[0] += stereo[i] * stereo[i];
        measured.energy[1] += slope * slope;
        measured.energy[2] += curvature * curvature;
    }
    for (std::size_t band = 0; band < measured.energy.size(); ++band) {
        float level = measured.energy[band];
        for (int back = 1; back < kSlicesInLevel; ++back) level += slice(next_ - back).energy[band];
        float past = 0;
        for (int back = 0; back < kSlicesOfPast; ++back) {
            past = std::max(past, slice(next_ - kSlicesInLevel - back).level[band]);
        }
        measured.level[band] = level;
        // The rise is a difference, not a ratio, so that a codec's faint pre-echo cannot beat the hit itself.
        if (level > kLeastRiseFactor * past + kQuietestAttack) measured.rise += level - past;
    }
    slice(next_) = measured;
}

bool TransientFinder::isStrongest(std::int64_t index) {
    const float rise = slice(index).rise;
    if (rise <= 0) return false;
    for (int distance = 1; distance <= kSlicesInGap; ++distance) {
        if (slice(index - distance).rise >= rise || slice(index + distance).rise > rise) return false;
    }
    return true;
}

std::int64_t TransientFinder::attackWithin(std::int64_t index) {
    const auto slopeEnergy = [this](std::int64_t at) { return slice(at).energy[1]; };
    std::int64_t first = index - kSlicesInLevel + 1;
    float loudest = 0;
    for (std::int64_t at = first; at <= index; ++at) loudest = std::max(loudest, slopeEnergy(at));
    while (slopeEnergy(first) < kAttackShare * loudest) ++first;
    return first * kSliceFrames + kSliceFrames / 2;
}

}  // namespace koolkey
