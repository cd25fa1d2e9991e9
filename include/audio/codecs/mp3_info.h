#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "audio/codecs/mp3_frame.h"
#include "base/music_start.h"

namespace koolkey {

// The Xing, Info or VBRI header, which is a frame before an MP3's sound.
struct Mp3Info {
    enum class Kind { None, Xing, Info, Vbri };

    Kind kind = Kind::None;
    int delay = 0;  // The encoder's delay and padding are in samples, and 0 if not stated.
    int padding = 0;
    std::int64_t frames = 0;  // This and `bytes` are 0 if not stated.
    std::uint64_t bytes = 0;

    // Editors cut and join files without mending the header. `size` is from this frame on, without tags.
    bool isStaleFor(std::uint64_t size) const;
};

// The kind is `None` if the frame holds sound.
Mp3Info parseMp3Info(std::string_view frame, const Mp3Header& header);

// These count samples of the raw stream: every frame, decoded as the standard says, with nothing trimmed.
struct Mp3Trim {
    int timeZero = 0;    // The sample at chart time 0; if negative, silence comes first.
    int endPadding = 0;  // Samples at the end that are not played.
};

// Returns how a game trims the MP3 that starts with the frame `first`. `bytes` end before the last tags.
Mp3Trim mp3TrimIn(Mp3Zero game, const Mp3Info& info, ByteWindow& bytes, const Mp3Frame& first);

}  // namespace koolkey
