#pragma once

#include "store/osu/osr.h"

namespace koolkey {

// Whether a replay is of a map that was named for it.
enum class OsrMapMatch : std::uint8_t {
    SameFile,  // Line ends and encoding aside.
    KeysFit,   // Another file, such as a later version or a conversion, whose notes the keys plainly play.
    AnotherMap
};

OsrMapMatch matchOsrMap(const Osr& osr, std::string_view mapFile, const Chart& map, const Platform& platform);

// The presses that are a Good or better, as a share of the presses or of the notes, whichever are more.
double shareOfFittingKeys(const Osr& recorded, const Chart& map);

}  // namespace koolkey
