#pragma once

#include <array>

#include "maker/listening/features.h"

// Two small networks judge a time from cues to what sounds at it and around it, and a third judges a count.
// tools/fit-listening and tools/fit-counting make their weights, and must be run again whenever a cue
// changes.
namespace koolkey::listening {

constexpr std::size_t kSoundCues = 50;
constexpr std::size_t kRowCues = kSoundCues + 12;
using SoundCues = std::array<float, kSoundCues>;
// The first of these are the SoundCues.
using RowCues = std::array<float, kRowCues>;

constexpr std::size_t kCountCues = 34;
using CountCues = std::array<float, kCountCues>;

// Slower beats are listened to as two, so that the cues mean the same at any tempo.
constexpr double kLongestCueBeatMs = 540;

enum class Stress : std::uint8_t { Bar, HalfBar, Beat, Half, Quarter, Triplet };

SoundCues soundCues(const SongFeatures& song, double ms, double beatMs);
RowCues rowCues(const SongFeatures& song, double ms, double beatMs, double barMs, Stress stress);

// Both are log odds.
struct MetreOdds {
    float beat = 0;
    float bar = 0;
};
MetreOdds metreOdds(const SoundCues& cues);

// Returns the log odds of a count against the others of its segment.
float countOdds(const CountCues& cues);

// Returns how likely a mapper is to put a row at a time with these cues.
float rowSalience(const RowCues& cues);

}  // namespace koolkey::listening
