#include "audio/codecs/block_decoder.h"

#include <emmintrin.h>

#include <array>
#include <string_view>

namespace koolkey {
namespace {

// The layouts start at three channels. L and R are in front, l and r further back, C is on both sides, and _
// is the subwoofer.
constexpr std::string_view kWavSpeakers[] = {"LRC", "LRlr", "LRClr", "LRC_lr", "LRC_Clr", "LRC_lrlr"};
constexpr std::string_view kVorbisSpeakers[] = {"LCR", "LRlr", "LCRlr", "LCRlr_", "LCRlrC_", "LCRlrlr_"};

constexpr float kLoudestSafeSample = 8;

std::array<float, 2> speakerGains(char speaker) {
    constexpr float kHalfPower = 0.70710678F;
    switch (speaker) {
        case 'L': return {1, 0};
        case 'R': return {0, 1};
        case 'l': return {kHalfPower, 0};
        case 'r': return {0, kHalfPower};
        case 'C': return {kHalfPower, kHalfPower};
        default: return {0, 0};
    }
}

void mixSurround(std::vector<float>& samples, std::string_view speakers) {
    float total = 0;
    for (const char speaker : speakers) total += speakerGains(speaker)[0];
    const std::size_t frames = samples.size() / speakers.size();
    const float* in = samples.data();
    for (std::size_t i = 0; i < frames; ++i) {
        float left = 0;
        float right = 0;
        for (const char speaker : speakers) {
            const auto gains = speakerGains(speaker);
            left += *in * gains[0];
            right += *in++ * gains[1];
        }
        samples[2 * i] = left / total;
        samples[2 * i + 1] = right / total;
    }
    samples.resize(2 * frames);
}

__m128 safeSamples(__m128 four) {
    const __m128 numbers = _mm_and_ps(four, _mm_cmpord_ps(four, four));
    return _mm_min_ps(_mm_max_ps(numbers, _mm_set1_ps(-kLoudestSafeSample)), _mm_set1_ps(kLoudestSafeSample));
}

}  // namespace

void foldToStereo(std::vector<float>& samples, int channels, SpeakerOrder order) {
    if (channels == 1) {
        const std::size_t frames = samples.size();
        samples.resize(2 * frames);
        for (std::size_t i = frames; i-- > 0;) samples[2 * i] = samples[2 * i + 1] = samples[i];
    } else if (channels > 2) {
        mixSurround(samples, (order == SpeakerOrder::Wav ? kWavSpeakers : kVorbisSpeakers)[channels - 3]);
    }
}

void pcmToStereo(std::span<const std::int16_t> pcm, int channels, std::vector<float>& stereo) {
    stereo.resize(pcm.size() - pcm.size() % channels);
    for (std::size_t i = 0; i < stereo.size(); ++i) stereo[i] = pcm[i] * 0x1p-15F;
    foldToStereo(stereo, channels, SpeakerOrder::Wav);
}

void makeSamplesSafe(std::span<float> samples) {
    std::size_t i = 0;
    for (; i + 4 <= samples.size(); i += 4)
        _mm_storeu_ps(&samples[i], safeSamples(_mm_loadu_ps(&samples[i])));
    for (; i < samples.size(); ++i) _mm_store_ss(&samples[i], safeSamples(_mm_load_ss(&samples[i])));
}

}  // namespace koolkey
