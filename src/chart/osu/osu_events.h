#pragma once

#include "chart/sound_table.h"
#include "osu_settings.h"

namespace koolkey {

enum class OsuFileKind : std::uint8_t { Map, Storyboard };

// Adds the samples of [Events], and from a map also its background and breaks.
void readOsuEvents(const OsuSections& sections, OsuFileKind kind, Chart& chart, LineLog& log);

}  // namespace koolkey
