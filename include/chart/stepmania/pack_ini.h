#pragma once

#include <string>
#include <string_view>

#include "base/files.h"

namespace koolkey {

// This file lies beside the folders of a pack's songs.
constexpr std::string_view kPackIniName = "Pack.ini";
constexpr std::uint64_t kLargestPackIniBytes = kMegabyte;

struct PackIni {
    std::string displayTitle;  // It is empty if the pack goes by its folder's name.
    double laterMs = 0;        // It goes into MusicStart.
    Warnings warnings;
};

PackIni parsePackIni(std::string_view bytes);

}  // namespace koolkey
