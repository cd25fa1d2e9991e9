#pragma once

#include "chart/velocities.h"
#include "yaml_cursor.h"

namespace koolkey {

struct QuaSample {
    const char* line = nullptr;
    double time = 0;
    int sample = 0;  // It counts from 1.
    int volume = 100;
};

struct QuaNote {
    const char* line = nullptr;
    double start = 0;
    double end = 0;
    std::uint32_t firstKeySound = 0;
    std::uint32_t keySoundCount = 0;
    int lane = 0;  // It counts from 1.
    std::uint8_t hitSoundBits = 0;
    bool mine = false;
    bool ownScroll = false;  // It names a timing group.
};

struct QuaTempo {
    double time = 0;
    double bpm = 0;
    int meter = 4;
    bool hidden = false;
};

// A .qua file as it is written. Only a BPM can be infinite, and nothing is NaN.
struct QuaMap {
    ChartInfo info;
    std::string mode;
    double version = 0;
    bool hasScratchKey = false;
    bool bpmLeavesScroll = false;
    double firstVelocity = 0;
    std::vector<QuaTempo> tempos;
    std::vector<TimedValue> velocities, factors, globalVelocities, globalFactors;
    std::vector<std::string> sampleFiles;
    std::vector<QuaSample> effects, keySounds;
    std::vector<QuaNote> notes;
};

// Any fault is left in the cursor.
QuaMap readQuaMap(YamlCursor& yaml, LineLog& log);

}  // namespace koolkey
