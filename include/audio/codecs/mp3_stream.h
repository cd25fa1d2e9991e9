#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "audio/codecs/byte_window.h"
#include "audio/codecs/mp3_frame.h"
#include "base/music_start.h"

namespace koolkey {

// The frames of sound in an MP3, by number. Nothing in the file tells where frame n is, so the headers are
// walked, but only as far as they are asked for.
class Mp3Index {
public:
    Mp3Index(ByteWindow bytes, const Mp3Frame& first);

    // Walks on until this frame is known, or the file ends, or the limit of length is passed.
    bool has(std::int64_t number);
    void countAll() { has(std::numeric_limits<std::int64_t>::max()); }
    // `has` must have found the frame. The result is valid until the next call.
    std::string_view frame(std::int64_t number);

    std::int64_t known() const { return static_cast<std::int64_t>(offsets_.size()); }
    bool complete() const { return complete_; }
    // Tells whether bytes between two frames had to be skipped.
    bool metJunk() const { return metJunk_; }
    // Estimates the number of frames from the bit rate at a few places.
    std::int64_t estimate();

private:
    std::optional<Mp3Frame> findNext();

    ByteWindow bytes_;
    Mp3Header format_;
    std::vector<std::uint32_t> offsets_;
    std::uint64_t next_;
    bool complete_ = false;
    bool metJunk_ = false;
};

// A codec takes one sample rate and one count of channels, but people join any two MP3s. Gives `first` and
// each frame at which either changes, up to one more than may be joined. Unless the file's middle or end
// differs from `first`, nothing else is read.
std::vector<Mp3Frame> findMp3Parts(ByteWindow& bytes, const Mp3Frame& first);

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
