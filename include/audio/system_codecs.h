#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/code_page.h"

namespace koolkey {

// One stream through a codec of the system's.
class BlockCodec {
public:
    virtual ~BlockCodec() = default;
    // Takes an MP3 frame or an ADPCM block, and appends whatever the codec has ready, at the stream's own
    // rate and channel count: nothing, if it rejects the block or holds it back.
    virtual void decode(std::string_view block, std::vector<std::int16_t>& samples) = 0;
};

// Takes the bytes of a WAVEFORMATEX. Gives null if no codec knows the format. Any thread may call it.
using OpenCodec = std::function<std::unique_ptr<BlockCodec>(std::string_view waveFormat)>;

// MPEG-2.5 counts as MPEG-2: their frames are laid out alike.
enum class MpegVersion { One, Two };

// How an MP3 codec differs from the standard's decoder.
struct Mp3Behaviour {
    int lag = 0;          // Sound comes so many samples late; it is negative if the codec swallows some.
    bool steady = false;  // Once it has begun, each frame in gives one frame out.
};

// What the decoders need from Windows. Left empty, MP3 and ADPCM are refused and the rest still works.
struct SystemCodecs {
    OpenCodec open;
    // Returns nothing if there is no working MP3 codec.
    std::function<std::optional<Mp3Behaviour>(MpegVersion)> mp3Behaviour;
    // Tags that state no Unicode encoding need it.
    DecodeCodePage decodeCodePage;
};

}  // namespace koolkey
