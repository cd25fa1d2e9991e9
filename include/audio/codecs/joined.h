#pragma once

#include <functional>
#include <memory>

#include "audio/decoder.h"

namespace koolkey {

constexpr std::size_t kMostJoinedSounds = 256;

using OpenPart = std::function<Result<std::unique_ptr<Decoder>>(std::size_t part)>;

// Concatenates the sounds of one file. Only one is open at a time, and each must know its length at once. If
// their rates differ, all take the mixer's.
Result<std::unique_ptr<Decoder>> openJoined(std::size_t parts, OpenPart open);

}  // namespace koolkey
