#pragma once

#include <vector>

#include "maker/listening/features.h"
#include "maker/song_analysis.h"

namespace koolkey::listening {

// Maps a Change's level to a loudness from 0 to 1.
float loudnessOf(float decibels);

// Fills in what each onset sounds like: its attack, registers, height and sustain.
void describeSounds(const SongFeatures& song, std::vector<Onset>& onsets);

}  // namespace koolkey::listening
