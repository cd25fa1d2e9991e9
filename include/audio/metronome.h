#pragma once

#include "audio/program.h"

namespace koolkey {

// Schedules a click at 0, `beatMs`, 2 * `beatMs`... The first of every four is louder.
Program metronomeProgram(double beatMs, int beats);

}  // namespace koolkey
