#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>

namespace koolkey {

enum class RegistryRoot : std::uint8_t { Classes, User, Machine, Machine32 };

// What the search for other games needs from the system: see windowsSystemInfo(). Any folder may be empty.
struct SystemInfo {
    using Path = std::filesystem::path;

    Path roamingData;
    Path localData;
    Path userProfile;
    Path programFilesX86;
    Path games;  // C:\Games
    std::string userName;
    // Empty if there is no such text. An empty name stands for the key's default value.
    std::function<std::string(RegistryRoot root, const std::string& key, const std::string& name)> registry;
    // False for a path on the network or on a drive that is not there. It must not touch the path.
    std::function<bool(const Path& path)> isAtHand;
};

}  // namespace koolkey
