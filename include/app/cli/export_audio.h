#pragma once

#include <filesystem>

#include "audio/sound_schedule.h"
#include "audio/system_codecs.h"
#include "base/result.h"
#include "chart/chart.h"

namespace koolkey {

// Writes what autoplay sounds like as a 16-bit stereo WAV whose first sample is at time 0. `played` is in
// real time, as for mapSchedule. `musicOnly` leaves out everything but the map's audio file.
Status exportAudio(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin,
                   const Folder& builtIn, bool musicOnly, const SystemCodecs& codecs, const FileSystem& files,
                   const std::filesystem::path& wav, Warnings& warnings);

}  // namespace koolkey
