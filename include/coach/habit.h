#pragma once

#include <optional>

#include "plays/play.h"
#include "play/breakdown.h"

namespace koolkey {

// Pressing early or late in the same way, map after map. It compares presses within each play, so an offset
// cannot cause it.
struct Habit {
    PlayPart part;
    // Late is positive. One hand is measured against the other, and both against the rest of the play.
    double ms = 0;
};

// The one that accounts for most error, of those that are certain.
std::optional<Habit> findHabit(PlaySpan plays);

}  // namespace koolkey
