#pragma once

#include <vector>

#include "play/performance.h"

namespace koolkey {

// A key from its press to its release, in scroll position.
struct KeyStroke {
    double pressed = 0;
    double released = 0;
    // A press that took no note has no verdict, nor has a release that let go of no hold.
    std::optional<Verdict> press;
    std::optional<Verdict> release;
};

// Each lane's strokes are in time order.
using KeyStrokes = PerLane<std::vector<KeyStroke>>;

// The play must be finished. A key that is still down is released at its end.
KeyStrokes keyStrokesOf(const Performance& performance);

}  // namespace koolkey
