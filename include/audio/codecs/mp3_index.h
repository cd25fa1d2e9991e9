#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

#include "audio/codecs/byte_window.h"
#include "audio/codecs/mp3_frame.h"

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

}  // namespace koolkey
