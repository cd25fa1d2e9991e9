#pragma once

#include <cstdint>
#include <span>

#include "audio/flac/bit_reader.h"

namespace koolkey::flac {

// Reads one channel of a frame, of up to 33 bits a sample. Returns false if it is invalid. Other damage gives
// arbitrary numbers, and is left to the frame's checksum.
bool readSubframe(BitReader& bits, int bitDepth, std::span<std::int64_t> samples);

}  // namespace koolkey::flac
