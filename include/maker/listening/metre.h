#pragma once

#include <vector>

#include "maker/listening/pulse_segments.h"

namespace koolkey::listening {

// A segment whose pulse is the beat that a mapper would write, with its origin at the start of a bar.
struct Metre : PulseSegment {
    int beatsInBar = 4;

    double barMs() const { return beatsInBar * pulse.beatMs; }
};

// `segments` must not be empty. A segment that was cut so that its beats move gives several metres.
std::vector<Metre> metresOf(const SongFeatures& song, const PulseFitter& fitter,
                            const std::vector<PulseSegment>& segments);

}  // namespace koolkey::listening
