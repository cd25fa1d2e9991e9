#pragma once

#include <array>

#include "base/color.h"

namespace koolkey {

// These are for whole beats, halves, thirds, quarters, eighths and the rest. They stay apart under any colour
// blindness.
inline constexpr std::array kBeatColors{Color::rgb(0xEC5230), Color::rgb(0x2A66FF), Color::rgb(0xFF94F7),
                                        Color::rgb(0xFDF246), Color::rgb(0xB0FFD8), Color::rgb(0x88787E)};

constexpr std::size_t beatColorOf(int division) {
    switch (division) {
        case 1: return 0;
        case 2: return 1;
        case 3:
        case 6:
        case 12: return 2;
        case 4: return 3;
        case 8:
        case 16: return 4;
        default: return 5;
    }
}

}  // namespace koolkey
