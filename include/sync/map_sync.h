#pragma once

#include "sync/lag_finder.h"

namespace koolkey {

// What brings a map in step with its music, and why.
struct MapSync {
    enum class Reason { Off, OwnOffset, Measured, Unsure, NotMeasuredYet };

    Reason reason = Reason::Off;
    double lagMs = 0;  // The music is played so much sooner against the notes and their sounds, in map time.
    int ownOffsetMs = 0;

    // Such as "+19 ms, measured", in the player's language.
    std::string text() const;
};

// An offset that the player has set for the song takes the place of any lag.
MapSync chooseSync(bool enabled, std::optional<int> ownOffset, const std::optional<Lag>& measured,
                   const ChartFormat& format);

}  // namespace koolkey
