#include "maker/listening/cues.h"

#include <cmath>

namespace koolkey::listening {
namespace {

#include "maker/listening/count_weights.inc"
#include "maker/listening/weights.inc"

constexpr int kAttackReachMs = 10;
constexpr std::size_t kBriefCues = 5;

// Most cues are ratios to what is usual. This centres them, and tames the large ones.
float cueOfRatio(float ratio) {
    return std::log(0.5F + 0.5F * ratio);
}

std::array<float, kBriefCues> briefCues(const SongFeatures& song, double ms) {
    const Change change = song.changeAt(ms);
    return {cueOfRatio(change.low()), cueOfRatio(change.middle()), cueOfRatio(change.high()),
            cueOfRatio(change.newTone), cueOfRatio(song.attackNear(ms, kAttackReachMs))};
}

// One hidden layer of rectified units. A unit's weights are its bias, its inputs' and its outputs'.
template <std::size_t kOutputs, std::size_t kInputs, std::size_t kWeights>
std::array<float, kOutputs> runNetwork(const std::int16_t (&weights)[kWeights],
                                       const std::array<float, kInputs>& cues) {
    constexpr std::size_t kPerUnit = 1 + kInputs + kOutputs;
    static_assert(kWeights % kPerUnit == kOutputs, "The outputs' biases come last");
    std::array<float, kOutputs> outputs{};
    const std::int16_t* unit = weights;
    for (std::size_t count = 0; count < kWeights / kPerUnit; ++count, unit += kPerUnit) {
        float sum = unit[0];
        for (std::size_t i = 0; i < kInputs; ++i) sum += unit[1 + i] * cues[i];
        const float activity = std::max(sum, 0.0F) / kWeightScale;
        for (std::size_t i = 0; i < kOutputs; ++i) outputs[i] += unit[1 + kInputs + i] * activity;
    }
    for (std::size_t i = 0; i < kOutputs; ++i) outputs[i] = (outputs[i] + unit[i]) / kWeightScale;
    return outputs;
}

}  // namespace

SoundCues soundCues(const SongFeatures& song, double ms, double beatMs) {
    const auto decibelCue = [](float decibels) { return std::tanh(decibels / 12); };
    SoundCues cues{};
    auto next = cues.begin();
    const Change change = song.changeAt(ms);
    for (const float rise : change.rises) *next++ = cueOfRatio(rise);
    for (const float ratio : {song.attackNear(ms, kAttackReachMs), change.rise, change.newTone,
                              change.newBass, change.newHarmony}) {
        *next++ = cueOfRatio(ratio);
    }
    *next++ = decibelCue(change.level);
    *next++ = decibelCue(2 * (change.level - change.levelBefore));
    *next++ = decibelCue(2 * (change.levelAfter - change.levelBefore));
    for (const double beats : {-1.0, -0.5, -0.25, 0.25, 0.5, 1.0}) {
        next = std::ranges::copy(briefCues(song, ms + beats * beatMs), next).out;
    }
    for (const double beats : {-1.0, 1.0}) {
        const Change other = song.changeAt(ms + beats * beatMs);
        *next++ = cueOfRatio(other.newBass);
        *next++ = cueOfRatio(other.newHarmony);
    }
    return cues;
}

RowCues rowCues(const SongFeatures& song, double ms, double beatMs, double barMs, Stress stress) {
    RowCues cues{};
    std::ranges::copy(soundCues(song, ms, beatMs), cues.begin());
    for (const double bars : {-2.0, -1.0, 1.0, 2.0}) {
        const auto brief = briefCues(song, ms + bars * barMs);
        for (std::size_t i = 0; i < kBriefCues; ++i) cues[kSoundCues + i] += brief[i] / 4;
    }
    cues[kSoundCues + kBriefCues + static_cast<std::size_t>(stress)] = 1;
    cues.back() = static_cast<float>(std::log2(beatMs / 350));
    return cues;
}

MetreOdds metreOdds(const SoundCues& cues) {
    const auto odds = runNetwork<2>(kMetreWeights, cues);
    return {odds[0], odds[1]};
}

float countOdds(const CountCues& cues) {
    return runNetwork<1>(kCountWeights, cues)[0];
}

float rowSalience(const RowCues& cues) {
    return 1 / (1 + std::exp(-runNetwork<1>(kRowWeights, cues)[0]));
}

}  // namespace koolkey::listening
