#include <cmath>
#include <numeric>

#include "maker/listening/features.h"

namespace koolkey::listening {
namespace {

using LevelTable = std::array<float, 256>;
using BandValues = std::array<float, kSpectrumBands>;

constexpr std::array<std::size_t, kRegisters + 1> kRegisterEdges{0, 4, 10, 19, 30, 41, 52, 58, 64};
constexpr std::size_t kFirstBandAboveBass = kRegisterEdges[2];

float powerOfLevel(std::size_t level) {
    return std::pow(10.0F, (static_cast<float>(level) - kFullScaleLevel) / (10 * kLevelsPerDecibel));
}

// Means over any stretch of frames, cut to the song.
class StretchMeans {
public:
    template <class Value>
    StretchMeans(std::size_t frames, Value value) : sums_(frames + 1) {
        for (std::size_t i = 0; i < frames; ++i) sums_[i + 1] = sums_[i] + value(i);
    }
    float over(std::ptrdiff_t first, std::ptrdiff_t end) const {
        first = std::clamp<std::ptrdiff_t>(first, 0, std::ssize(sums_) - 1);
        end = std::clamp<std::ptrdiff_t>(end, 0, std::ssize(sums_) - 1);
        return first < end
                   ? static_cast<float>((sums_[end] - sums_[first]) / static_cast<double>(end - first))
                   : 0;
    }

private:
    std::vector<double> sums_;
};

// The spectrogram on a scale that is logarithmic for what can be heard, and flat far below the song's level.
class HeardSpectra {
public:
    HeardSpectra(const std::vector<Spectrum>& spectra, float loudPower) : spectra_(spectra) {
        constexpr float kFaintShare = 1e-4F;
        for (std::size_t level = 0; level < table_.size(); ++level) {
            table_[level] = std::log1p(std::sqrt(powerOfLevel(level) / (loudPower * kFaintShare)));
        }
    }
    // Silence comes before the song, and its last frame goes on after it.
    BandValues at(std::ptrdiff_t frame) const {
        BandValues values{};
        if (frame < 0) return values;
        const Spectrum& spectrum = spectra_[std::min(frame, std::ssize(spectra_) - 1)];
        for (std::size_t band = 0; band < kSpectrumBands; ++band) values[band] = table_[spectrum[band]];
        return values;
    }

private:
    const std::vector<Spectrum>& spectra_;
    LevelTable table_{};
};

// Each band's mean over the `reach` frames after a frame, less that over as many before it.
class SlidingStep {
public:
    SlidingStep(const HeardSpectra& spectra, std::ptrdiff_t reach)
        : spectra_(spectra), reach_(reach), frame_(-reach) {
        while (frame_ < -1) next();
    }
    // The first call gives frame 0.
    const BandValues& next() {
        ++frame_;
        const BandValues entering = spectra_.at(frame_ + reach_ - 1);
        const BandValues crossing = spectra_.at(frame_ - 1);
        const BandValues leaving = spectra_.at(frame_ - reach_ - 1);
        const float share = 1 / static_cast<float>(reach_);
        for (std::size_t band = 0; band < kSpectrumBands; ++band) {
            step_[band] += (entering[band] - 2 * crossing[band] + leaving[band]) * share;
        }
        return step_;
    }

private:
    const HeardSpectra& spectra_;
    std::ptrdiff_t reach_;
    std::ptrdiff_t frame_;
    BandValues step_{};
};

// Measures how far some bands rose above the rest. A drum raises them all alike.
float unevenRise(const BandValues& step, std::size_t first, std::size_t end) {
    const auto count = static_cast<float>(end - first);
    const float mean = std::accumulate(step.begin() + first, step.begin() + end, 0.0F) / count;
    float sum = 0;
    for (std::size_t band = first; band < end; ++band) sum += (step[band] - mean) * (step[band] - mean);
    return std::sqrt(sum / count);
}

void measureRises(const HeardSpectra& spectra, std::vector<Change>& changes) {
    constexpr std::ptrdiff_t kToneFrames = 8;
    constexpr std::ptrdiff_t kHarmonyFrames = 60;
    SlidingStep tones(spectra, kToneFrames);
    SlidingStep harmonies(spectra, kHarmonyFrames);
    for (std::ptrdiff_t frame = 0; frame < std::ssize(changes); ++frame) {
        Change& change = changes[frame];
        const BandValues before = spectra.at(frame - 2);
        const BandValues after = spectra.at(frame + 1);
        for (std::size_t part = 0; part < kRegisters; ++part) {
            float sum = 0;
            for (std::size_t band = kRegisterEdges[part]; band < kRegisterEdges[part + 1]; ++band) {
                sum += std::max(after[band] - before[band], 0.0F);
            }
            change.rises[part] = sum / static_cast<float>(kRegisterEdges[part + 1] - kRegisterEdges[part]);
            change.rise += change.rises[part];
        }
        change.newTone = unevenRise(tones.next(), kFirstBandAboveBass, kFirstTrebleBand);
        const BandValues& harmony = harmonies.next();
        change.newBass = unevenRise(harmony, 0, kFirstBandAboveBass);
        change.newHarmony = unevenRise(harmony, kFirstBandAboveBass, kFirstTrebleBand);
    }
}

// `pick` names one of a Change's values. It is divided by its mean within `reach` frames, plus `floor`.
template <class Pick>
void compareWithUsual(std::vector<Change>& changes, std::ptrdiff_t reach, float floor, Pick pick) {
    const StretchMeans means(changes.size(), [&](std::size_t frame) { return pick(changes[frame]); });
    for (std::ptrdiff_t frame = 0; frame < std::ssize(changes); ++frame) {
        pick(changes[frame]) /= means.over(frame - reach, frame + reach) + floor;
    }
}

}  // namespace

std::vector<Change> changesIn(const std::vector<Spectrum>& spectra) {
    // A file that is never louder than this, -70 dB, holds only hiss.
    constexpr float kSilentPower = 1e-7F;
    constexpr std::ptrdiff_t kSecond = 1000 / kFrameMs;
    constexpr std::ptrdiff_t kAttackFrames = 6;

    LevelTable powers{};
    for (std::size_t level = 0; level < powers.size(); ++level) powers[level] = powerOfLevel(level);
    const StretchMeans power(spectra.size(), [&](std::size_t frame) {
        float sum = 0;
        for (const std::uint8_t level : spectra[frame]) sum += powers[level];
        return sum;
    });
    std::vector<float> sounding;
    for (std::ptrdiff_t frame = 0; frame < std::ssize(spectra); frame += kSecond / 4) {
        const float mean = power.over(frame, frame + kSecond);
        if (mean > kSilentPower) sounding.push_back(mean);
    }
    if (sounding.empty()) return {};
    const float loud = quantile(std::move(sounding), 0.85);

    std::vector<Change> changes(spectra.size());
    const auto decibels = [&](std::ptrdiff_t first, std::ptrdiff_t end) {
        const float mean = power.over(first, end);
        return mean > kSilentPower / 10 ? std::max(10 * std::log10(mean / loud), kSilentDecibels)
                                        : kSilentDecibels;
    };
    for (std::ptrdiff_t frame = 0; frame < std::ssize(changes); ++frame) {
        changes[frame].level = decibels(frame, frame + kAttackFrames);
        changes[frame].levelBefore = decibels(frame - kSecond, frame);
        changes[frame].levelAfter = decibels(frame, frame + kSecond);
    }
    measureRises(HeardSpectra(spectra, loud), changes);

    // The floors keep a still passage's flutter from counting as much as a beat.
    for (std::size_t part = 0; part < kRegisters; ++part) {
        compareWithUsual(changes, 2 * kSecond, 0.03F, [part](Change& c) -> float& { return c.rises[part]; });
    }
    compareWithUsual(changes, 90 * kSecond, 0.1F, [](Change& c) -> float& { return c.rise; });
    compareWithUsual(changes, 2 * kSecond, 0.05F, [](Change& c) -> float& { return c.newTone; });
    compareWithUsual(changes, 4 * kSecond, 0.05F, [](Change& c) -> float& { return c.newBass; });
    compareWithUsual(changes, 4 * kSecond, 0.05F, [](Change& c) -> float& { return c.newHarmony; });
    return changes;
}

}  // namespace koolkey::listening
