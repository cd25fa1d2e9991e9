#pragma once

#include <filesystem>
#include <string>

#include "base/file_system.h"

namespace koolkey {

// Gives the first free name under which a damaged file can be kept.
inline std::filesystem::path asideNameOf(const FileSystem& files, const std::filesystem::path& file) {
    for (int number = 1;; ++number) {
        std::filesystem::path aside = file;
        aside += ".damaged-" + std::to_string(number);
        if (!files.exists(aside)) return aside;
    }
}

}  // namespace koolkey
