#include "audio/track.h"

#include <numbers>
#include <numeric>

#include "audio/decoder_window.h"
#include "audio/frames.h"

namespace koolkey {
namespace {

// A Blackman-windowed sinc this long, counted at the lower of the two rates, passes up to 0.41 of that
// rate and takes 74 dB off everything above half of it.
constexpr int kSincTaps = 64;
constexpr double kSincCutoff = 0.455;
// The usual pairs of rates need fewer phases, and so are exact.
constexpr int kMostSincPhases = 2048;
constexpr std::int64_t kResampledAtOnce = 2048;

double windowedSinc(double distance, double cutoff, double halfWidth) {
    constexpr double kPi = std::numbers::pi;
    const double cosine = std::cos(kPi * distance / halfWidth);
    const double blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
    return blackman * (distance == 0 ? 2 * cutoff : std::sin(2 * kPi * cutoff * distance) / (kPi * distance));
}

class Resampler final : public Decoder {
public:
    // `in` frames of the source make `out` frames.
    Resampler(std::unique_ptr<Decoder> source, std::int64_t in, std::int64_t out)
        : window_(std::move(source)), in_(in), out_(out) {
        const double narrowing = std::max(1.0, static_cast<double>(in) / static_cast<double>(out));
        taps_ = 4 * static_cast<std::int64_t>(std::ceil(kSincTaps * narrowing / 4));
        phases_ = std::min(out, static_cast<std::int64_t>(kMostSincPhases / narrowing));
        buildKernels(kSincCutoff / narrowing);
        window_.restart(firstTap(0));
    }

    int sampleRate() const override { return kMixRate; }
    std::int64_t length() const override { return outputLength(window_.source().length()); }

    std::size_t read(std::span<float> stereo) override {
        std::size_t done = 0;
        while (const std::int64_t count = prepare(static_cast<std::int64_t>(stereo.size() / 2 - done))) {
            convolve(count, &stereo[2 * done]);
            done += count;
        }
        warn(window_.source().warning());
        return done;
    }

    void seek(std::int64_t frame) override {
        position_ = frame;
        window_.restart(firstTap(frame));
    }

private:
    std::int64_t firstTap(std::int64_t frame) const { return frame * in_ / out_ - taps_ / 2 + 1; }
    std::int64_t outputLength(std::int64_t frames) const { return (frames * out_ + in_ - 1) / in_; }

    void buildKernels(double cutoff) {
        const double halfWidth = static_cast<double>(taps_) / 2;
        kernels_.reserve(2 * phases_ * taps_);
        for (std::int64_t phase = 0; phase < phases_; ++phase) {
            const double centre = halfWidth - 1 + static_cast<double>(phase) / static_cast<double>(phases_);
            for (std::int64_t tap = 0; tap < taps_; ++tap) {
                const double weight = windowedSinc(static_cast<double>(tap) - centre, cutoff, halfWidth);
                kernels_.insert(kernels_.end(), 2, static_cast<float>(weight));
            }
        }
    }

    // Returns how many of the wanted frames can now be made.
    std::int64_t prepare(std::int64_t wanted) {
        const std::int64_t count = std::min(wanted, kResampledAtOnce);
        window_.forgetBefore(firstTap(position_));
        window_.extendTo(firstTap(position_ + count) + taps_);
        if (!window_.end()) return count;
        return std::clamp<std::int64_t>(outputLength(*window_.end()) - position_, 0, count);
    }

    void convolve(std::int64_t count, float* into) {
        for (const std::int64_t end = position_ + count; position_ < end; ++position_) {
            const std::int64_t remainder = position_ * in_ % out_;
            const std::int64_t phase = phases_ == out_ ? remainder : remainder * phases_ / out_;
            const StereoSum sum =
                stereoDot(window_.at(firstTap(position_)), &kernels_[2 * phase * taps_], taps_);
            *into++ = sum.left;
            *into++ = sum.right;
        }
    }

    DecoderWindow window_;
    std::int64_t in_;
    std::int64_t out_;
    std::int64_t taps_ = 0;
    std::int64_t phases_ = 0;
    std::vector<float> kernels_;  // Each weight is doubled, to line up with stereo frames.
    std::int64_t position_ = 0;
};

}  // namespace

std::unique_ptr<Decoder> resampled(std::unique_ptr<Decoder> source, Rate speed) {
    const std::int64_t in = std::int64_t{source->sampleRate()} * speed.percent;
    const std::int64_t out = std::int64_t{kMixRate} * 100;
    if (in == out && source->sampleRate() == kMixRate) return source;
    const std::int64_t common = std::gcd(in, out);
    return std::make_unique<Resampler>(std::move(source), in / common, out / common);
}

}  // namespace koolkey
