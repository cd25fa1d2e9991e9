#pragma once

#include <vector>

#include "maker/listening/passages.h"

namespace koolkey::listening {

// A passage whose pulse is the beat that a mapper would write, with its origin at the start of a bar.
struct Metre : Passage {
    int beatsInBar = 4;

    double barMs() const { return beatsInBar * pulse.beatMs; }
};

// `passages` must not be empty. A passage that was cut so that its beats move gives several metres.
std::vector<Metre> metresOf(const SongFeatures& song, const PulseFitter& fitter,
                            const std::vector<Passage>& passages);

}  // namespace koolkey::listening
