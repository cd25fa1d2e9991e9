#pragma once

#include <cstdint>
#include <optional>

#include "audio/codecs/byte_window.h"
#include "audio/codecs/wave_format.h"

namespace koolkey {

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
