#pragma once

#include "audio/sound_schedule.h"
#include "base/folder.h"
#include "base/result.h"
#include "chart/chart.h"

namespace koolkey {

// What a map sounds like. `played` is in real time: applyMods has given it `tempo.rate`. `skin` may be
// an empty Folder, and `builtIn` has the game's own hit sounds. No file is read, so only missing ones are
// added to `warnings`; unsupported and damaged ones come from SoundEngine::takeWarnings.
SoundSchedule mapSchedule(const Chart& played, Tempo tempo, const Folder& set, const Folder& skin,
                          const Folder& builtIn, Warnings& warnings);
// The same with nothing but the map's audio file.
SoundSchedule musicSchedule(const Chart& played, Tempo tempo, const Folder& set, Warnings& warnings);

}  // namespace koolkey
