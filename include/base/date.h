#pragma once

#include <chrono>
#include <cstdint>

namespace koolkey {

// Returns the milliseconds since 1970, by the PC's clock.
inline std::int64_t dateNow() {
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::milliseconds>(sinceEpoch).count();
}

}  // namespace koolkey
