#pragma once

#include <filesystem>
#include "app/cli/command_line.h"
#include "app/preferences.h"
#include "audio/sound_schedule.h"
#include "audio/system_codecs.h"
#include "base/platform.h"
#include "base/result.h"
#include "chart/chart.h"
#include "chart/loaded_map.h"
#include "play/mods.h"
#include "render/skin.h"

namespace koolkey {

// The result of MAP --judge, as JSON: of autoplay, a keys file or a .osr.
Result<std::string> judgedJson(const CommandLine& line, const Platform& platform, Warnings& warnings);

// Writes what autoplay sounds like as a 16-bit stereo WAV whose first sample is at time 0. `played` is in
// real time, as for mapSchedule. `musicOnly` leaves out everything but the map's audio file.
Status exportAudio(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin,
                   const Folder& builtIn, bool musicOnly, const SystemCodecs& codecs, const FileSystem& files,
                   const std::filesystem::path& wav, Warnings& warnings);

// The line that --profile prints, once the songs are scanned and every play is studied. The command line's
// paths are more song folders. Warnings go to the environment' log.
Result<std::string> studiedProfileJson(const CommandLine& line, const Environment& environment);

struct SnapshotRequest {
    ChartPlace map;
    std::filesystem::path output;
    double time = 0;  // Milliseconds, after the rate.
    Size size{1280, 720};
    Mods mods;
};

// Writes autoplay's frame as a PNG, with the default settings. The error names the file at fault; a
// background that cannot be shown is a warning.
Status writeSnapshot(const Graphics& graphics, const SnapshotRequest& request, const Skin& skin,
                     Warnings& warnings);

}  // namespace koolkey
