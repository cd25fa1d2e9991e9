#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>

#include "cues.h"
#include "recipe.h"

// These are the steps from cues to a chart, in their order.
namespace koolkey::charting {

// Each lane is one bit.
using LaneSet = std::uint8_t;

constexpr bool hasLane(LaneSet lanes, int lane) {
    return (lanes >> lane & 1) != 0;
}

struct ChartRow {
    const ChartCue* cue = nullptr;
    int keys = 1;
    int heldKeys = 0;
    Millis holdEnd = 0;
    bool jack = false;  // It should share a lane with the row before.
    int longestJack = 2;
    LaneSet lanes = 0;
    LaneSet heldLanes = 0;

    Millis time() const { return cue->time; }
};

using ChartRows = std::vector<ChartRow>;

// Makes a row for each cue, but for those that would spoil the lean.
ChartRows candidateRows(const CueSheet& sheet, std::optional<Pattern> lean);
// Only measures that have rows count.
double rowsPerSecondOf(const CueSheet& sheet, std::span<const ChartRow> rows);
// Keeps the best rows of `denser` that the recipe allows.
ChartRows thinRows(const CueSheet& sheet, const ChartRows& denser, const ChartRecipe& recipe);
// Where too few bars share a rhythm, gives those that nearly do the same one, from among `candidates`.
void unifyRhythms(const ChartRows& candidates, const ChartLevel& level, ChartRows& rows);

// The rows of a phrase, and the shares of them that get each thing.
struct Passage {
    std::size_t first = 0;
    std::size_t end = 0;
    std::optional<Pattern> texture = {};
    double chords = 0;
    double hands = 0;
    double jacks = 0;
    int longestJack = 2;

    std::size_t size() const { return end - first; }
};

// Gives each phrase the texture that its mood or the recipe's lean asks for.
std::vector<Passage> passagesOf(const CueSheet& sheet, const ChartRecipe& recipe, const ChartRows& rows);

void addChords(const ChartRecipe& recipe, const Passage& passage, ChartRows& rows);
void addHolds(const ChartRecipe& recipe, std::span<const Passage> passages, ChartRows& rows);
void addJacks(const ChartRecipe& recipe, const Passage& passage, ChartRows& rows);

// A key for which no lane is free is left out.
void assignLanes(const CueSheet& sheet, const ChartRecipe& recipe, int take, ChartRows& rows);

// The gap is kNeverMs before the first row and after the last.
inline Millis gapBefore(const ChartRows& rows, std::size_t index) {
    return index == 0 || index >= rows.size() ? kNeverMs : rows[index].time() - rows[index - 1].time();
}

// Offers `take` the indices of the highest scores first, until it has said yes `wanted` times. Equal scores
// are offered all or none, since they are one sound in bars that sound alike.
template <class Take>
void takeBest(const std::vector<float>& scores, double wanted, Take take) {
    std::vector<std::size_t> order(scores.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
    // A machine's loop has one score throughout, and all of it would be far too much.
    const double most = 1.15 * wanted;
    int taken = 0;
    for (std::size_t i = 0; i < order.size() && taken < most; ++i) {
        if (taken >= wanted && scores[order[i]] != scores[order[i - 1]]) break;
        if (take(order[i])) ++taken;
    }
}

struct LevelChart {
    ChartLevel level;
    std::vector<OsuDraft::Key> keys;
    double stars = 0;
    double rating = 0;
};

// Comes as near to the rating as the cues allow, however few they are. It ignores the recipe's own rating.
LevelChart chartAtRating(const CueSheet& sheet, double rating, const Recipe& recipe);

// Makes the recipe's charts, easiest first, or none if the cues are too few.
std::vector<LevelChart> chartsFor(const CueSheet& sheet, const Recipe& recipe);

}  // namespace koolkey::charting
