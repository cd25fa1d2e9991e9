#pragma once

#include <vector>

#include "maker/listening/features.h"

namespace koolkey::listening {

// The rough tempo of the `2 * kTempoReachMs` around a time.
struct TempoGuess {
    double ms = 0;
    double beatMs = 0;
};
constexpr double kTempoReachMs = 6000;
constexpr int kGuessEveryMs = 3000;

// Makes a guess every few seconds, from 112 to 250 BPM. Each keeps to its neighbours' tempo unless the music
// clearly leaves it.
std::vector<TempoGuess> trackTempo(const SongFeatures& song);

}  // namespace koolkey::listening
