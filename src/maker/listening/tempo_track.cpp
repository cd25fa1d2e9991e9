#include "maker/listening/best.h"
#include "maker/listening/pulse.h"

#include <cmath>
#include <cstdint>

namespace koolkey::listening {
namespace {

constexpr double kSlowestGuess = 112;
constexpr double kTemposPerOctave = 240;
constexpr std::size_t kTempos = 279;

constexpr auto kGuessFrames = static_cast<std::size_t>(2 * kTempoReachMs / kFrameMs);
constexpr std::size_t kGuessPoints = 4096;

using Saliences = std::array<float, kTempos>;

double beatMsOfTempo(std::size_t tempo) {
    return 60000 / kSlowestGuess / std::exp2(static_cast<double>(tempo) / kTemposPerOctave);
}

float interpolated(const std::vector<float>& values, double index) {
    const auto whole = static_cast<std::size_t>(index);
    return std::lerp(values[whole], values[whole + 1],
                     static_cast<float>(index - static_cast<double>(whole)));
}

// How much a stretch of music suggests each tempo: it must both pulse at that rate, and repeat after whole
// beats and bars. Either alone is as pleased with two thirds of the tempo.
class SalienceMeter {
public:
    Saliences around(const SongFeatures& song, double ms) {
        measurePower(song, ms - kTempoReachMs);
        measureRepetition();
        Saliences saliences{};
        for (std::size_t tempo = 0; tempo < kTempos; ++tempo) {
            const double beatFrames = beatMsOfTempo(tempo) / kFrameMs;
            const auto pulse = [&](double perBeat) {
                return std::sqrt(interpolated(power_, perBeat * kGuessPoints / beatFrames));
            };
            const auto repeats = [&](double beats) { return interpolated(repetition_, beats * beatFrames); };
            const float pulsing = pulse(0.5) + pulse(1) + std::max(pulse(2) + pulse(4), pulse(3));
            const float bars = std::max(repeats(2) + repeats(4) + repeats(8), repeats(3) + 2 * repeats(6));
            saliences[tempo] = std::sqrt(pulsing * std::max(repeats(1) + bars, 0.0F));
        }
        return saliences;
    }

private:
    void measurePower(const SongFeatures& song, double startMs) {
        std::vector<float> outer(2 * kGuessFrames);
        std::vector<float> inner(2 * kGuessFrames);
        for (std::size_t frame = 0; frame < kGuessFrames; ++frame) {
            const Change change = song.changeAt(startMs + static_cast<double>(frame * kFrameMs));
            outer[2 * frame] = change.low();
            outer[2 * frame + 1] = change.high();
            inner[2 * frame] = change.rises[2] + change.rises[3];
            inner[2 * frame + 1] = change.rises[4] + change.rises[5];
        }
        for (float& value : inner) value *= 0.6F;
        power_.assign(kGuessPoints / 2, 0);
        for (const std::vector<float>* pairs : {&outer, &inner}) {
            const std::span<const float> bins = spectrum_.of(pairs->data());
            // What is slower than 0.5 Hz is loudness, not rhythm.
            for (std::size_t bin = kGuessPoints * kFrameMs / 2000; bin < bins.size(); ++bin)
                power_[bin] += bins[bin];
        }
    }

    // Computes the autocorrelation, which is the transform of the power.
    void measureRepetition() {
        std::vector<Quad> scratch(kGuessPoints / 2);
        for (std::size_t i = 0; i < power_.size() / 4; ++i) scratch[i].re = _mm_loadu_ps(&power_[4 * i]);
        const Quad* result = fourier_.apply(scratch.data(), scratch.data() + kGuessPoints / 4);
        repetition_.resize(kGuessFrames);
        for (std::size_t i = 0; i < kGuessFrames / 4; ++i) _mm_storeu_ps(&repetition_[4 * i], result[i].re);
        const float whole = repetition_[0] + 1e-3F;
        for (float& value : repetition_) value /= whole;
        for (float& value : power_) value /= whole;
    }

    PowerSpectrum spectrum_{kGuessFrames, kGuessPoints};
    Fourier fourier_{kGuessPoints};
    std::vector<float> power_;
    std::vector<float> repetition_;
};

}  // namespace

std::vector<TempoGuess> trackTempo(const SongFeatures& song) {
    constexpr float kJumpCost = 0.35F;
    constexpr float kDriftCost = 0.02F;
    constexpr std::size_t kMostDrift = 8;

    SalienceMeter meter;
    std::vector<TempoGuess> guesses;
    std::vector<std::array<std::uint16_t, kTempos>> cameFrom;
    Saliences totals{};

    for (int ms = 0; ms < song.lengthMs(); ms += kGuessEveryMs) {
        Saliences next = meter.around(song, ms);
        const std::size_t leader = indexOfMax(totals);
        cameFrom.emplace_back();
        for (std::size_t tempo = 0; tempo < kTempos; ++tempo) {
            std::size_t from = leader;
            float total = totals[leader] - kJumpCost;
            for (std::size_t other = tempo - std::min(tempo, kMostDrift);
                 other <= std::min(tempo + kMostDrift, kTempos - 1); ++other) {
                const auto steps = static_cast<float>(std::max(other, tempo) - std::min(other, tempo));
                if (totals[other] - kDriftCost * steps < total) continue;
                total = totals[other] - kDriftCost * steps;
                from = other;
            }
            next[tempo] += total;
            cameFrom.back()[tempo] = static_cast<std::uint16_t>(from);
        }
        totals = next;
        guesses.push_back({.ms = static_cast<double>(ms)});
    }
    std::size_t tempo = indexOfMax(totals);
    for (std::size_t i = guesses.size(); i-- > 0; tempo = cameFrom[i][tempo])
        guesses[i].beatMs = beatMsOfTempo(tempo);
    return guesses;
}

}  // namespace koolkey::listening
