#pragma once

#include "base/embedded_files.h"
#include "chart/loaded_map.h"

namespace koolkey {

// In the step Beat, no notes fall, so that the player's taps follow the ear.
enum class LessonStep { Keys, Taps, Beat, Chords, Holds, Over };

// Gives the easy starter map. The welcome and the lesson have its music, and lead to it.
SharedMap firstMap(const EmbeddedFiles& embedded);

// Gives the lesson's notes, on the beat of that map's music.
SharedMap lessonMap(const LoadedMap& first);

double lessonBeatMs(const Chart& lesson);
double lessonStepStart(const Chart& lesson, LessonStep step);

}  // namespace koolkey
