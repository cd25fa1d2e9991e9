#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "chart/patterns.h"

namespace koolkey::charting {

// What a difficulty aims for, and what it never asks of a player.
struct ChartLevel {
    std::string_view name;
    double rating = 0;
    double mostRating = 0;  // A map of any rating up to this one has these limits.
    double overallDifficulty = 0;
    int mostKeys = 0;
    int straightTicks = 0;  // The finest straight snap.
    int tripletTicks = 0;
    Millis leastRowGap = 0;
    Millis leastLaneGap = 0;  // It runs from a note's end to the next in its lane.
    Millis runGap = 0;        // Rows closer than this make a run.
    int longestRun = 0;
    Millis runChordGap = 0;  // It lies between two chords of a run.
    double leastHoldBeats = 0;
    Millis leastGapUnderHold = 0;  // It applies to rows that are played beside a held key.
    int longestTrill = 0;
    int longestAnchor = 0;  // Notes in one lane with at most one row between them.
    float beatBonus = 0;    // It raises the salience of rows on a beat: a beginner needs a steady pulse.
};

constexpr Millis kNeverMs = 1'000'000;
constexpr int kAnyRun = 1'000'000;

// The limits follow osu!mania's ranking criteria at 180 BPM, in milliseconds where speed matters. The last
// two serve only for a rating that was asked for.
constexpr std::array<ChartLevel, 7> kChartLevels{{
    {"Beginner", 2, 2.5, 5, 2, 24, 16, 240, 450, 320, 4, 2400, 1, kNeverMs, 4, 4, 0.3F},
    {"Easy", 3.5, 4.4, 6, 2, 24, 16, 160, 300, 240, 5, 1200, 1, kNeverMs, 4, 4, 0.15F},
    {"Normal", 6.4, 7.6, 7, 2, 12, 8, 80, 160, 126, 5, 300, 0.5, 160, 5, 6},
    {"Hard", 9.8, 11.2, 7.5, 3, 6, 8, 62, 124, 126, 33, 260, 0.5, 126, 6, 7},
    {"Expert", 15, 16.5, 8, 3, 6, 8, 40, 112, 126, kAnyRun, 120, 0.5, 100, 7, 8},
    {"", 0, 20, 8.5, 3, 6, 8, 40, 96, 126, kAnyRun, 0, 0.5, 80, 8, 10},
    {"", 0, 20, 8.5, 3, 6, 8, 40, 76, 126, kAnyRun, 0, 0.5, 80, 8, 12},
}};
constexpr std::size_t kExpertLevel = 4;

// The five levels are strained no further, and so have no rows on faint sounds.
constexpr double kMostStrainOfLevels = 0.4;

struct ChartRecipe {
    ChartLevel level;
    std::optional<Pattern> lean;
    bool noHolds = false;
    double aim = 0;  // It is the rating that the chart should get.
    // The chart is as dense as mappers' are at this rating. Its own rating depends on the music too.
    double effort = 0;
    // From 0 up, it tells how far a texture gives way to chords, where only they can reach the rating.
    double strain = 0;

    double excessStrain() const { return std::max(strain - kMostStrainOfLevels, 0.0); }
    double rowsPerSecond() const;
    double keysPerRow() const;
};

}  // namespace koolkey::charting
