#pragma once

#include <cstdint>
#include <optional>

#include "audio/codecs/byte_window.h"

// These find the length of a sound that only the system decodes, without decoding it.
namespace koolkey {

std::optional<double> secondsOfOpus(ByteWindow& ogg);
// Bare AAC states no length, so its frames are counted.
std::optional<double> secondsOfAdts(ByteWindow& frames);
// `properties` is the offset of the header's File Properties object.
std::optional<double> secondsOfWma(ByteWindow& file, std::uint64_t properties);

}  // namespace koolkey
