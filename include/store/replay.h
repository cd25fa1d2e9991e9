#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "base/file_system.h"
#include "chart/map_key.h"
#include "play/mods.h"
#include "play/osu_play.h"
#include "play/score.h"
#include "play/timing_report.h"

namespace koolkey {

class Performance;

constexpr std::string_view kReplayExtension = ".kkr";
constexpr std::uint64_t kLargestReplayBytes = 32 * kMegabyte;

constexpr std::size_t kLongestReplayPlayerBytes = 128;

// One line of a score table.
struct PlaySummary {
    MapKey map;
    std::string artist;  // These three name the map to someone who lacks it.
    std::string title;
    std::string version;
    std::int64_t playedAt = 0;  // Milliseconds since 1970, UTC.
    Mods mods;
    Score score;  // Gives accuracy and grade.
    double meanError = 0;
    double deviation = 0;
    bool failed = false;
    bool fromOsu = false;  // Such a play stays in its .osr file, and is never a personal best.

    friend bool operator==(const PlaySummary&, const PlaySummary&) = default;
};

struct Replay {
    PlaySummary summary;
    std::vector<LaneEdge> edges;     // In time order.
    SharedOsuPlay osu;               // Of a play from osu!, for judgeByRulesets().
    std::string player = {};         // The player's own stored plays have none.
    std::vector<Stall> stalls = {};  // The coach does not hold them against the player.

    friend bool operator==(const Replay&, const Replay&) = default;
};

// The record of a finished play, dated now.
Replay recordPlay(MapKey map, const Performance& performance, std::vector<Stall> stalls = {});

// As in a .kkr file of that version, which does not hold `fromOsu`.
void writePlaySummary(FieldWriter& out, const PlaySummary& summary);
PlaySummary readPlaySummary(FieldReader& in, std::uint32_t version);

std::string encodeReplay(const Replay& replay);
// Errors do not name the file.
Result<Replay> decodeReplay(std::string_view bytes);
bool isNewerReplay(std::string_view bytes);
Result<Replay> loadReplay(const FileSystem& files, const std::filesystem::path& file);

}  // namespace koolkey
