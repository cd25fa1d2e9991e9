#pragma once

#include <filesystem>
#include <optional>

namespace koolkey {

enum class KnownFolder { RoamingAppData, LocalAppData, UserProfile, ProgramFilesX86, Music };

// Returns where Windows keeps the folder, whatever the environment says, or nothing if it has none or cannot
// reach it.
std::optional<std::filesystem::path> knownFolder(KnownFolder folder);

}  // namespace koolkey
