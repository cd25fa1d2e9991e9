#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "audio/decoder.h"

namespace koolkey {

constexpr int kMostAudioChannels = 8;
constexpr std::string_view kAudioCutShort = "audio.cut_short";
constexpr std::string_view kAudioDamaged = "audio.damaged";

Status checkAudioFormat(std::int64_t sampleRate, int channels);
// Returns an error such as "This is Opus audio; Koolkey plays..."
Error unsupportedAudio(std::string_view format);

// Turns a format's blocks into reads of any size that start at any frame.
class BlockDecoder : public Decoder {
public:
    int sampleRate() const final { return sampleRate_; }
    std::size_t read(std::span<float> stereo) final;
    void seek(std::int64_t frame) final;

protected:
    struct Block {
        std::int64_t start = 0;  // A gap before it plays as silence, and an overlap is dropped.
        std::vector<float> stereo;

        std::int64_t end() const { return start + static_cast<std::int64_t>(stereo.size() / 2); }
    };

    explicit BlockDecoder(int sampleRate) : sampleRate_(sampleRate) {}

    // Makes the next block start at or somewhat before `frame`. It is called before the first block too.
    virtual void restartBefore(std::int64_t frame) = 0;
    // Returns false at the end. A block may be empty.
    virtual bool decodeBlock(Block& block) = 0;

private:
    int sampleRate_;
    Block block_;
    std::int64_t position_ = 0;
    bool mustRestart_ = true;
    bool ended_ = false;
};

// The two formats put the centre and the subwoofer in different places.
enum class SpeakerOrder { Wav, Vorbis };

// Downmixes 1 to 8 interleaved channels in place. Mono is doubled, and a subwoofer is left out.
void foldToStereo(std::vector<float>& samples, int channels, SpeakerOrder order);

void pcmToStereo(std::span<const std::int16_t> pcm, int channels, std::vector<float>& stereo);

// NaN becomes silence, and nothing is left more than 18 dB over full scale.
void makeSamplesSafe(std::span<float> samples);

}  // namespace koolkey
