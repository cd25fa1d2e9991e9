#pragma once

#include <vector>

#include "base/time.h"
#include "chart/osu/osu_writer.h"
#include "maker/song_analysis.h"

namespace koolkey::charting {

// An onset as a chart sees it: in map time, and alike in all the bars that sound alike.
struct ChartCue {
    static constexpr int kOffGrid = -1;

    Millis time = 0;
    double exactTime = 0;
    double beatMs = 0;    // It is nominal if there is no grid.
    double tempoEnd = 0;  // That beat holds until this time.
    int tick = kOffGrid;  // It counts from the bar's start.
    std::size_t measure = 0;
    float salience = 0;
    float accent = 0;  // How much it asks for a chord.
    float height = 0;
    float sustainMs = 0;

    bool onEvery(int ticks) const { return tick != kOffGrid && tick % ticks == 0; }
};

// A bar, or without a grid about as long a time.
struct Measure {
    double lengthMs = 0;
    float loudness = 1;
    // This share of the song is quieter than its phrase. It finds the chorus even in evenly loud music.
    float climax = 0.5F;
    std::size_t group = 0;  // The first measure that sounds like it.
};

struct CueSheet {
    std::vector<OsuDraft::Tempo> tempos;
    std::vector<Measure> measures;
    std::vector<ChartCue> cues;  // They are in order, with no two at one time.
};

CueSheet cueSheetOf(const SongAnalysis& analysis);

}  // namespace koolkey::charting
