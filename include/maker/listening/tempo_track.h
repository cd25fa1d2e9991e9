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

// Guesses 112 to 250 BPM every few seconds. A guess differs from its neighbours only on clear evidence.
std::vector<TempoGuess> trackTempo(const SongFeatures& song);

}  // namespace koolkey::listening
