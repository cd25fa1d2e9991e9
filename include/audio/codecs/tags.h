#pragma once

#include <cstdint>
#include <optional>

#include "audio/codecs/byte_window.h"

// These skip ID3v2, ID3v1, APE and Lyrics3 tags. A tag whose size is wrong is not seen.
namespace koolkey {

// Returns the offset after any tags that start at `offset`.
std::uint64_t skipTags(ByteWindow& bytes, std::uint64_t offset);
// Returns the offset before any tags that end the file, but not below `least`.
std::uint64_t startOfLastTags(ByteWindow& bytes, std::uint64_t least);

// Reads the encoder's delay in samples from an iTunSMPB comment that starts before `before`.
std::optional<int> findItunesDelay(ByteWindow& bytes, std::uint64_t before);

}  // namespace koolkey
