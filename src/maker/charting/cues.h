#pragma once

#include <span>
#include <vector>

#include "base/time.h"
#include "chart/osu/osu_writer.h"
#include "maker/song_analysis.h"

namespace koolkey::charting {

// A sound is heard as the last one again from this sameness on.
constexpr float kSameSound = 0.3F;
// Rows that are this close make a run.
constexpr Millis kQuickMs = 135;
constexpr Millis kSlowestRollMs = 110;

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
    float attack = 0;
    float sameness = 0;
    float rollSalience = 0;  // It is the mean of its roll's, or 0 outside one.
    Millis rollGap = 0;
    bool closes = false;  // The chart ends on it.

    bool onEvery(int ticks) const { return tick != kOffGrid && tick % ticks == 0; }
};

// What a phrase's music does most: quick runs, one sound again and again, long tones, or even hard blows.
enum class Mood : std::uint8_t { Plain, Running, Repeating, Singing, Pounding };

// A bar, or without a grid about as long a time.
struct Measure {
    double startMs = 0;
    double lengthMs = 0;
    float loudness = 1;
    // This share of the song is quieter than its phrase. It finds the chorus even in evenly loud music.
    float climax = 0.5F;
    std::size_t group = 0;  // The first measure that sounds like it.
    bool opensPhrase = false;
    Mood mood = Mood::Plain;
};

struct CueSheet {
    std::vector<OsuDraft::Tempo> tempos;
    std::vector<Measure> measures;
    std::vector<ChartCue> cues;  // They are in order, with no two at one time.
    // A span that is filled has these notes around it, in order.
    std::vector<OsuDraft::Key> before = {};
    std::vector<OsuDraft::Key> after = {};
};

CueSheet cueSheetOf(const SongAnalysis& analysis);

// Marks the phrases with their moods, and the rolls.
void findPhrases(CueSheet& sheet);

// Makes a cue the held chord on which a chart ends.
void closeOn(ChartCue& hit, double decayMs);

// Ends the cues with a phrase, after about two minutes.
void cutShort(CueSheet& sheet);

// Keeps the cues of the span, and notes what of a map lies around it.
void confine(CueSheet& sheet, TimeSpan span, std::span<const OsuDraft::Key> notes);

}  // namespace koolkey::charting
