#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace koolkey {

// The two formats put the centre and the subwoofer in different places.
enum class SpeakerOrder { Wav, Vorbis };

// Downmixes 1 to 8 interleaved channels in place. Mono is doubled, and a subwoofer is left out.
void foldToStereo(std::vector<float>& samples, int channels, SpeakerOrder order);

void pcmToStereo(std::span<const std::int16_t> pcm, int channels, std::vector<float>& stereo);

// NaN becomes silence, and nothing is left more than 18 dB over full scale.
void makeSamplesSafe(std::span<float> samples);

}  // namespace koolkey
