#pragma once

#include "audio/sound_schedule.h"

namespace koolkey {

// Schedules a click at 0, `beatMs`, 2 * `beatMs`... The first of every four is louder.
SoundSchedule metronomeSchedule(double beatMs, int beats);

}  // namespace koolkey
