#pragma once

#include "store/osu/osu_score.h"
#include "store/replay.h"

namespace koolkey {

constexpr std::string_view kOsrExtension = ".osr";
constexpr std::uint64_t kLargestOsrBytes = 16 * kMegabyte;
// Unpacked. Three hours of frames come to some 13 MB.
constexpr std::size_t kLargestOsrFramesBytes = 32 * kMegabyte;
constexpr std::size_t kMostOsrEdges = 2'000'000;

// A 4-key replay of osu! stable or osu!lazer.
struct Osr {
    OsuScore header;
    Mods mods;  // The rate is the nearest of ours.
    SharedOsuPlay play;
    bool autoplay = false;
    Millis lastFrame = 0;  // In map time.

    // In real time, for Koolkey's judge.
    std::vector<LaneEdge> edges() const;
};

bool isOsrName(std::string_view name);

// Errors do not name the file. What Koolkey cannot judge, such as Random, is refused by name.
Result<OsuScore> parseOsrHeader(std::string_view bytes);
Result<Osr> parseOsr(std::string_view bytes);
Result<Osr> loadOsr(const FileSystem& files, const std::filesystem::path& file);

// Both move the keys of a play from osu! as osu! does for this map, which it does not record in the file.
// Doing so again changes nothing.
Osr alignedWith(Osr osr, const Chart& map);
Replay alignedWith(Replay replay, const Chart& map);

// Its keys as Koolkey judges them. `map` is in map time.
PlaySummary summaryOfOsr(const Osr& recorded, MapKey key, const Chart& map);

}  // namespace koolkey
