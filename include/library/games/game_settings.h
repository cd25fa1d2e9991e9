#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_system.h"
#include "base/files.h"

// The settings files in which other games name their folders.
namespace koolkey {

constexpr std::uint64_t kLargestGameSettingsBytes = kMegabyte;

// Empty if it is missing, unreadable or too large.
std::string readGameSettings(const FileSystem& disk, const std::filesystem::path& file);

// Of the last line "key = value", in that [section] if one is given. Names match in any case.
std::string_view settingIn(std::string_view text, std::string_view key, std::string_view section = {});
// Without the quotes that Explorer's "Copy as path" adds. Empty if the text names no folder.
std::filesystem::path folderNamedBy(std::string_view text, const std::filesystem::path& relativeTo);

struct SteamLibrary {
    std::string folder;
    std::vector<std::string> apps;  // Their numbers. Steam has listed them since 2021.
};

// From libraryfolders.vdf.
std::vector<SteamLibrary> parseSteamLibraries(std::string_view text);

}  // namespace koolkey
