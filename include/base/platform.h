#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/code_page.h"
#include "base/file_system.h"

namespace koolkey {

using Md5 = std::array<std::uint8_t, 16>;

// What storage and the library need from the operating system. All of it is thread-safe.
struct Platform {
    const FileSystem* files = nullptr;
    DecodeCodePage decodeCodePage;
    // Moves a file or folder to the Recycle Bin, which may take long.
    std::function<Status(const std::filesystem::path& path)> recycle;
    // Gives all zeros if the system fails.
    std::function<Md5(std::string_view bytes)> md5;
};

}  // namespace koolkey
