#pragma once

#include <span>
#include <vector>

#include "maker/listening/cues.h"
#include "maker/listening/features.h"
#include "maker/listening/pulse.h"
#include "maker/song_analysis.h"

// These are the steps from a song's pulses to its analysis, in their order.
namespace koolkey::listening {

// Finds each segment's beats and bars, and the bar line at which it takes over. There must be a segment.
std::vector<TempoSection> sectionsOf(const SongFeatures& song, const std::vector<PulseSegment>& segments,
                                     const AnalysisOptions& options);

// Keeps those of a mapper's tempo points that could be the music's, in order.
std::vector<TempoSection> musicalSections(std::vector<TempoSection> timing, double lengthMs);

// Measures how long before their sounds a mapper's beats lie. There must be a section.
double leadOfTiming(const SongFeatures& song, const std::vector<TempoSection>& sections);

// Here and below, `moments` are a mapper's, in order and in the song's time.
bool isNearMoment(std::span<const double> moments, double ms);
void favourMoments(std::span<const double> moments, std::vector<Onset>& onsets);

bool somethingBegins(const SongFeatures& song, double ms);

inline double endOfSection(const std::vector<TempoSection>& sections, std::size_t index, double lengthMs) {
    return index + 1 < sections.size() ? sections[index + 1].startMs : lengthMs;
}

// Only the bars' times and sections are filled in.
std::vector<HeardBar> barsOf(const std::vector<TempoSection>& sections, double lengthMs);

// Players without a click hurry and drag. A section whose strikes clearly wander around its grid is replaced
// by short ones that follow them, with the same bars.
std::vector<TempoSection> followingDrift(const SongFeatures& song, const std::vector<TempoSection>& sections);

// Follows a tempo that rises or falls, between the long segments and at the song's ends.
void followRamps(const SongFeatures& song, const std::vector<PulseSegment>& segments,
                 std::vector<TempoSection>& sections);

// A song whose tempo never stays, but changes smoothly. Any other has no sections.
struct EndlessRamp {
    std::vector<TempoSection> sections;
    double meanBpm = 0;
    double share = 0;  // So much of the strikes' weight lies on it.
};

EndlessRamp rampThroughout(const SongFeatures& song);

// Returns the time of every beat.
std::vector<double> beatsIn(const std::vector<TempoSection>& sections, double lengthMs);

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
std::vector<GridSlot> slotsOf(const SongFeatures& song, const SongAnalysis& analysis, TempoChoice choice,
                              std::span<const double> moments = {});

RowCues cuesOf(const SongFeatures& song, const GridSlot& slot);

// Groups the bars that sound alike, and gives each group's onsets their mean salience at each tick.
void groupAlikeBars(const SongFeatures& song, SongAnalysis& analysis);

// Maps a Change's level to a loudness from 0 to 1.
float loudnessOf(float decibels);

// Fills in what each onset sounds like: its attack, registers, height and sustain.
void describeSounds(const SongFeatures& song, std::vector<Onset>& onsets);

}  // namespace koolkey::listening
