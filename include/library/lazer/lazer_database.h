#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "library/osu_collections.h"

namespace koolkey {

constexpr std::string_view kLazerName = "osu!lazer";
constexpr std::uint64_t kLargestLazerDatabaseBytes = 1024 * kMegabyte;
constexpr std::size_t kMostLazerRows = 8'000'000;  // In one table.

using Sha256 = std::array<std::uint8_t, 32>;

struct LazerFile {
    std::string name;  // In its set or skin; may hold slashes.
    Sha256 hash{};
};

struct LazerMap {
    Sha256 hash{};  // Of its file.
    std::string ruleset;
    float circleSize = 0;
    bool hidden = false;
};

struct LazerSet {
    std::string id;          // 32 hexadecimal digits, the same for as long as the set is installed.
    std::int64_t added = 0;  // Seconds since 1970.
    bool deleted = false;
    std::vector<LazerFile> files;
    std::vector<LazerMap> maps;
    bool builtIn = false;  // It is an intro or a menu track, which lazer's song select leaves out too.

    // The files of its 4-key maps that are not hidden. None if the set is deleted or built in.
    std::vector<const LazerFile*> playableFiles() const;
    // Gives those, or else the files of its other maps, from which 4-key maps can be made.
    std::vector<const LazerFile*> listedFiles() const;
};

struct LazerSkinRecord {
    std::string id;
    std::string name;
    bool deleted = false;
    std::vector<LazerFile> files;  // None for a skin that is built into lazer.
};

struct LazerManiaSettings {
    std::vector<std::string> keys;  // They are those of four lanes, as lazer numbers them.
    std::map<std::string, std::string> values;
};

// What Koolkey needs of client.realm, in the file's order.
struct LazerDatabase {
    std::vector<LazerSet> sets;
    std::vector<LazerSkinRecord> skins;
    std::vector<OsuCollection> collections;
    LazerManiaSettings mania;
};

// Entries whose hash is malformed are left out.
Result<LazerDatabase> parseLazerDatabase(std::string_view bytes);

}  // namespace koolkey
