#include "maker/listening/spectrogram.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace koolkey::listening {

PowerSpectrum::PowerSpectrum(std::size_t length, std::size_t points)
    : fourier_(points), taper_(length), scratch_(points / 2), power_(points) {
    const auto count = static_cast<double>(length);
    for (std::size_t i = 0; i < length; ++i) {
        const double sine = std::sin(std::numbers::pi * (static_cast<double>(i) + 0.5) / count);
        taper_[i] = static_cast<float>(2 * sine * sine / count);
    }
}

std::span<const float> PowerSpectrum::of(const float* pairs) {
    const std::size_t points = power_.size();
    const std::size_t filled = taper_.size() / 4;
    Quad* input = scratch_.data();
    for (std::size_t i = 0; i < filled; ++i) {
        const __m128 front = _mm_loadu_ps(pairs + 8 * i);
        const __m128 back = _mm_loadu_ps(pairs + 8 * i + 4);
        const __m128 taper = _mm_loadu_ps(&taper_[4 * i]);
        input[i] = {_mm_mul_ps(taper, _mm_shuffle_ps(front, back, _MM_SHUFFLE(2, 0, 2, 0))),
                    _mm_mul_ps(taper, _mm_shuffle_ps(front, back, _MM_SHUFFLE(3, 1, 3, 1)))};
    }
    std::fill(input + filled, input + points / 4, Quad{});
    const Quad* result = fourier_.apply(input, input + points / 4);
    float* power = power_.data();
    for (std::size_t i = 0; i < points / 4; ++i) {
        const Quad& bins = result[i];
        _mm_storeu_ps(power + 4 * i, _mm_add_ps(_mm_mul_ps(bins.re, bins.re), _mm_mul_ps(bins.im, bins.im)));
    }
    for (std::size_t bin = 1; bin < points / 2; ++bin) power[bin] += power[points - bin];
    return {power, points / 2};
}

double lowerEdgeHertz(std::size_t band) {
    constexpr double kEvenWidth = 21.5;
    const auto even = static_cast<double>(std::min(band, kFirstSemitoneBand));
    const auto belowTreble = static_cast<double>(std::min(band, kFirstTrebleBand));
    const double octaves = (belowTreble - even) / 12 + (static_cast<double>(band) - belowTreble) / 5;
    return kEvenWidth * (even + 1.5) * std::exp2(octaves);
}

// The window starts half empty, so that frame 0 is centred on the first sample.
SpectrumMeter::SpectrumMeter(int sampleRate)
    : rate_(sampleRate),
      window_(std::bit_ceil(static_cast<std::size_t>(sampleRate) / 30)),
      power_(window_, window_),
      waiting_(window_) {
    for (std::size_t band = 0; band <= kSpectrumBands; ++band) {
        const double bin = std::ceil(lowerEdgeHertz(band) * static_cast<double>(window_) / sampleRate);
        edgeBins_[band] = std::min(static_cast<std::size_t>(bin), window_ / 2);
    }
}

void SpectrumMeter::add(std::span<const float> stereo) {
    waiting_.insert(waiting_.end(), stereo.begin(), stereo.end());
    const auto nextStart = [this] { return 2 * (std::ssize(spectra_) * kFrameMs * rate_ / 1000) - dropped_; };
    while (static_cast<std::size_t>(nextStart()) + 2 * window_ <= waiting_.size()) {
        spectra_.push_back(measure(waiting_.data() + nextStart()));
    }
    const std::int64_t used = nextStart();
    waiting_.erase(waiting_.begin(), waiting_.begin() + used);
    dropped_ += used;
}

Spectrum SpectrumMeter::measure(const float* stereo) {
    constexpr float kLeastPower = 1e-12F;
    constexpr float kLevelsPerNeper = kLevelsPerDecibel * 4.3429448F;
    const std::span<const float> bins = power_.of(stereo);
    Spectrum spectrum{};
    for (std::size_t band = 0; band < kSpectrumBands; ++band) {
        // A band that is narrower than a bin borrows the next one.
        const std::size_t end = std::min(std::max(edgeBins_[band + 1], edgeBins_[band] + 1), bins.size());
        float power = kLeastPower;
        for (std::size_t bin = edgeBins_[band]; bin < end; ++bin) power += bins[bin];
        const float level = kFullScaleLevel + 0.5F + kLevelsPerNeper * std::log(power);
        spectrum[band] = static_cast<std::uint8_t>(level < 255 ? level : 255);
    }
    return spectrum;
}

}  // namespace koolkey::listening
