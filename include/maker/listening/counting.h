#pragma once

#include <vector>

#include "maker/listening/cues.h"
#include "maker/listening/pulse.h"

// A pulse fits the strikes as well at half or double their tempo, and swing at one and a half times it. These
// decide how a person would count it.
namespace koolkey::listening {

struct Count {
    Pulse pulse;
    CountCues cues;
};

// Returns each beat that the segment's pulse could stand for. The first has the pulse's own tempo.
std::vector<Count> countsOf(const SongFeatures& song, const PulseFitter& fitter, const PulseSegment& segment);

// Gives the segment its likeliest count, and returns how much likelier that is than the next, from 0 to 1.
// `neighbourBeatMs` may be 0.
double recount(const SongFeatures& song, const PulseFitter& fitter, double neighbourBeatMs,
               PulseSegment& segment);

MetreOdds meanOdds(const SongFeatures& song, const std::vector<double>& lines, double beatMs);

// Returns the share of the strikes on the pulse's lines of `1 / parts` beat, once it is moved by `beats`.
double shareOnLines(const PulseFitter& fitter, const PulseSegment& segment, double beats, int parts);

// Among the shifts that leave the strikes on the pulse's lines, picks the one most like the beat.
Pulse onTheBeat(const SongFeatures& song, const PulseFitter& fitter, const PulseSegment& segment);

}  // namespace koolkey::listening
