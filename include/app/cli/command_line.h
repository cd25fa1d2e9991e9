#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "base/result.h"
#include "base/time.h"
#include "chart/loaded_map.h"

namespace koolkey {

constexpr int kExitDone = 0;
constexpr int kExitRefused = 1;
constexpr int kExitWrongUsage = 2;

enum class Command {
    Play,
    Help,
    Version,
    Inspect,
    Judge,
    ExportAudio,
    Snapshot,
    Import,
    MakeMaps,
    Profile,
    Benchmark
};

// Paths are as they were typed.
struct CommandLine {
    Command command = Command::Play;
    std::vector<std::string> paths;

    bool autoplay = false;
    bool edit = false;
    bool mirror = false;
    bool noSync = false;
    bool notes = false;
    bool sync = false;
    bool musicOnly = false;
    std::optional<Rate> rate;
    std::optional<int> chart;
    std::optional<int> framesPerSecond;
    std::optional<int> offsetMs;
    std::optional<Size> size;
    std::optional<std::string> skin;
    std::optional<std::string> dataFolder;
    std::optional<std::string> resultFile;

    std::string keysFile;    // Judge
    std::string outputFile;  // ExportAudio and Snapshot
    double snapshotMs = 0;

    // MakeMaps, whose paths are the song and the folder:
    std::optional<int> take;
    std::optional<std::string> tempo;  // "double" or "half"
    std::optional<std::string> lean;   // A pattern's name.
    std::optional<double> rating;
    std::optional<double> bpm;
    bool noHolds = false;
    bool shortCut = false;
};

// An error is wrong usage.
Result<CommandLine> parseCommandLine(std::span<const std::string> arguments);

// The one that the first path and --chart name.
ChartPlace chartOf(const FileSystem& files, const CommandLine& line);

extern const char* const kUsage;

}  // namespace koolkey
