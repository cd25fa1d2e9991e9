#pragma once

#include <vector>

#include "maker/listening/cues.h"
#include "maker/song_analysis.h"

namespace koolkey::listening {

// A line of the grid, with or without a sound.
struct GridSlot {
    GridPlace place;
    double ms = 0;
    // The section's beat, halved or doubled to suit the cues.
    double cueBeatMs = 0;
    int beatsInBar = 4;
    Stress stress = Stress::Beat;
};

// Divides each beat of the analysis's bars in four, three or six, as the music does there. Slow beats are
// divided twice as finely, unless half the tempo was asked for.
std::vector<GridSlot> slotsOf(const SongFeatures& song, const SongAnalysis& analysis, TempoChoice choice);

RowCues cuesOf(const SongFeatures& song, const GridSlot& slot);

}  // namespace koolkey::listening
