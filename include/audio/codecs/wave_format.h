#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "audio/codecs/byte_window.h"

namespace koolkey {

enum class WaveTag : std::uint16_t {
    Pcm = 0x0001,
    MicrosoftAdpcm = 0x0002,
    Float = 0x0003,
    ALaw = 0x0006,
    MuLaw = 0x0007,
    ImaAdpcm = 0x0011,
    Mpeg = 0x0050,
    Mp3 = 0x0055,
    Extensible = 0xFFFE,
};

// Windows' WAVEFORMATEX, which is also a WAV file's "fmt " chunk.
struct WaveFormat {
    WaveTag tag = WaveTag::Pcm;
    int channels = 0;
    std::uint32_t sampleRate = 0;
    std::uint32_t bytesPerSecond = 0;
    int blockSize = 0;
    int bitsPerSample = 0;
    std::string extra;

    // An extensible format becomes the one it wraps.
    static WaveFormat parse(std::string_view bytes);
    std::string bytes() const;
};

struct WavChunks {
    std::optional<WaveFormat> format;
    std::int64_t statedFrames = 0;  // The "fact" chunk states it.
    std::uint64_t dataOffset = 0;
    std::uint64_t dataSize = 0;  // It counts the bytes that the file really has.
    bool cutShort = false;
    bool lostTrack = false;  // A chunk header was invalid.
};

WavChunks readWavChunks(ByteWindow& bytes);

}  // namespace koolkey
