#pragma once

#include <vector>

#include "maker/listening/pulse.h"

namespace koolkey::listening {

// A stretch of the song that keeps to one pulse.
struct PulseSegment {
    Pulse pulse;
    Seconds span;
};

struct PulseSegments {
    // They are in order of time, with no pulse between them. There are none without a steady beat.
    std::vector<PulseSegment> list;
    double confidence = 0;
};

PulseSegments findPulseSegments(const SongFeatures& song);

}  // namespace koolkey::listening
