#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "audio/sound_schedule.h"
#include "audio/system_codecs.h"
#include "base/result.h"

namespace koolkey {

// Writes the schedule from time 0, with every cue at its time, until the music and the last sound have
// ended. If there is no music, silence `silentMs` long stands in for it; music that cannot be played is
// refused. An error names its file.
Status mixDown(SoundSchedule schedule, double silentMs, const SystemCodecs& codecs, const FileSystem& files,
               const std::filesystem::path& wav, Warnings& warnings);

// What goes before so many 16-bit stereo frames at the mixer's rate.
std::string mixWavHeader(std::int64_t frames);

}  // namespace koolkey
