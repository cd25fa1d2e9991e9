#pragma once

#include <cstdint>
#include <string_view>

namespace koolkey {

// Computes ZIP's CRC-32. To go on over further bytes, pass the result so far.
std::uint32_t zipCrc32(std::string_view bytes, std::uint32_t soFar = 0);

}  // namespace koolkey
