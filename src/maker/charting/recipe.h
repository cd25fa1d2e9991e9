#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "base/time.h"
#include "chart/patterns.h"

namespace koolkey::charting {

// What a difficulty aims for, and what it never asks of a player.
struct ChartLevel {
    std::string_view name;
    double stars = 0;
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
constexpr int kAnyRun = 0;

// The limits follow osu!mania's ranking criteria at 180 BPM, in milliseconds where speed matters.
constexpr std::array<ChartLevel, 4> kChartLevels{{
    {"Easy", 1.4, 6, 2, 24, 16, 160, 300, 240, 5, 1200, 1, kNeverMs, 4, 4, 0.15F},
    {"Normal", 2.4, 7, 2, 12, 8, 80, 160, 126, 5, 300, 0.5, 160, 5, 6},
    {"Hard", 3.3, 7.5, 3, 6, 8, 70, 124, 126, 17, 260, 0.5, 126, 6, 7},
    {"Expert", 4.25, 8, 3, 6, 8, 58, 116, 126, kAnyRun, 170, 0.5, 100, 7, 8},
}};

// How much of each thing a chart gets. Holds are a share of the notes, the others of the rows.
struct ChartRecipe {
    ChartLevel level;
    std::optional<Pattern> lean;
    double rowsPerSecond = 0;
    double chords = 0;
    double hands = 0;
    double jacks = 0;
    double holds = 0;
    int longestJack = 2;
};

// Returns what mappers write at so many stars, moved towards `lean`. Chords make up for missing rows.
ChartRecipe recipeFor(const ChartLevel& level, double stars, double mostRowsPerSecond,
                      std::optional<Pattern> lean);

}  // namespace koolkey::charting
