#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "chart/chart.h"

namespace koolkey {

constexpr int kFullLife = 1000;

struct Mods {
    Rate rate;
    bool mirror = false;
    bool random = false;     // Shuffles whole lanes, after mirror.
    std::uint32_t seed = 0;  // The same seed gives the same shuffle everywhere.
    bool noScrollChanges = false;
    bool noHolds = false;
    bool lifeGauge = false;    // The play fails when life runs out.
    bool suddenDeath = false;  // The play fails at the first Miss.
    bool noMines = false;
    int lifeLost = 0;  // The earlier maps of a course have taken this much of kFullLife.

    friend bool operator==(const Mods&, const Mods&) = default;
};

// Returns a label such as "1.25x Mirror No SV", which is empty without any mod.
std::string modsLabel(const Mods& mods);
// Returns the line under the title in play. The artist comes last, since the end may be cut off.
std::string subtitleOf(const std::string& version, const Mods& mods, const std::string& artist);
// Returns a label such as "1.25x", "1.5x" or "1.0x".
std::string rateLabel(Rate rate);
// Parses text such as "1.25". Returns nothing unless it is a valid rate.
std::optional<Rate> parseRate(std::string_view text);

// Maps each lane of the map to the lane in which it is played.
PerLane<int> playedLanes(const Mods& mods);

// Returns the chart as it is played: every time in it is real time, and BPM follows the rate.
Chart applyMods(Chart map, const Mods& mods);

// Keeps only the notes and mines that start within the span, in the chart's own time. None may be left.
Chart cutSection(Chart chart, TimeSpan section);

}  // namespace koolkey
