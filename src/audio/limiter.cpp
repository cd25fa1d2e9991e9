#include "audio/limiter.h"

namespace koolkey {
namespace {

constexpr float kLimiterCeiling = 0.99F;
constexpr float kAttackPerFrame = 1.0F / framesIn(3);
// The hold exceeds half a cycle of bass, or the gain would follow the wave and distort it.
constexpr int kLimiterHold = framesIn(15);
constexpr float kKeptPerFrame = 1 - 1.0F / framesIn(60);
constexpr float kInaudibleReduction = 1e-4F;

float framePeak(const MixBlock& block, int frame) {
    return std::max(std::abs(block[2 * frame]), std::abs(block[2 * frame + 1]));
}

}  // namespace

void Limiter::apply(MixBlock& mix, const MixBlock& music) {
    if (reduction_ == 0 && mix == music) return;
    std::array<float, kBlockFrames> needed;
    float ramp = 0;
    for (int frame = kBlockFrames - 1; frame >= 0; --frame) {
        const float peak = framePeak(mix, frame);
        const float ceiling = std::max(kLimiterCeiling, framePeak(music, frame));
        ramp = std::max(ramp - kAttackPerFrame, peak > ceiling ? 1 - ceiling / peak : 0);
        needed[frame] = ramp;
    }
    for (int frame = 0; frame < kBlockFrames; ++frame) {
        if (holdFrames_ > 0) {
            --holdFrames_;
        } else {
            reduction_ = reduction_ > kInaudibleReduction ? reduction_ * kKeptPerFrame : 0;
        }
        if (needed[frame] > reduction_) {
            reduction_ = needed[frame];
            holdFrames_ = kLimiterHold;
        }
        mix[2 * frame] *= 1 - reduction_;
        mix[2 * frame + 1] *= 1 - reduction_;
    }
}

}  // namespace koolkey
