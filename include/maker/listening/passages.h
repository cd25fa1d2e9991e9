#pragma once

#include <vector>

#include "maker/listening/pulse.h"

namespace koolkey::listening {

// A stretch of the song that keeps to one pulse.
struct Passage {
    Pulse pulse;
    Seconds span;
};

struct Passages {
    // They are in order of time, with no pulse between them. There are none without a steady beat.
    std::vector<Passage> list;
    double confidence = 0;
};

Passages findPassages(const SongFeatures& song);

}  // namespace koolkey::listening
