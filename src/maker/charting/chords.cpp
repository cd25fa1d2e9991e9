#include <cmath>

#include "base/lanes.h"
#include "rows.h"

namespace koolkey::charting {
namespace {

// A bar may have this many times the chart's mean notes. Mappers' busiest 4 s have 1.5 times as many.
constexpr double kBusiestBarNotes = 1.55;
// Beyond this gap, a lane that comes twice is no longer felt as a jack.
constexpr Millis kSlowestJackMs = 620;

class ChordPlacer {
public:
    ChordPlacer(const CueSheet& sheet, const ChartRecipe& recipe, ChartRows& rows)
        : recipe_(recipe), rows_(rows) {
        const double notesPerMs = recipe.rowsPerSecond * (1 + recipe.chords + recipe.hands) / 1000;
        room_.reserve(sheet.measures.size());
        for (const Measure& measure : sheet.measures) {
            room_.push_back(static_cast<int>(std::ceil(kBusiestBarNotes * notesPerMs * measure.lengthMs)));
        }
        for (const ChartRow& row : rows) --room_[row.cue->measure];
    }

    // Gives the row so many keys, if it has one fewer.
    bool grow(std::size_t index, int keys) {
        ChartRow& row = rows_[index];
        const bool firstChordOfBar = keys == 2 && row.cue->tick == 0;
        if (row.keys != keys - 1 || (room_[row.cue->measure] <= 0 && !firstChordOfBar)) return false;
        if (index > 0 && !fitsBeside(rows_[index - 1], keys, gapBefore(rows_, index))) return false;
        if (index + 1 < rows_.size() && !fitsBeside(rows_[index + 1], keys, gapBefore(rows_, index + 1)))
            return false;
        if (hasChordNearInRun(index)) return false;
        row.keys = keys;
        --room_[row.cue->measure];
        return true;
    }

private:
    bool fitsBeside(const ChartRow& other, int keys, Millis gap) const {
        if (gap < recipe_.level.leastLaneGap) return other.keys == 1;
        // Otherwise the jumps would gather in the chorus, with no stream between them.
        if (recipe_.lean == Pattern::Jumpstream && gap <= kSlowestJackMs) return other.keys == 1;
        // Five keys in two rows force a jack.
        return recipe_.jacks > 0 || gap > kSlowestJackMs || keys + other.keys <= kLaneCount;
    }

    bool hasChordNearInRun(std::size_t index) const {
        const ChartLevel& level = recipe_.level;
        const auto inReach = [&](std::size_t i) {
            return std::abs(rows_[i].time() - rows_[index].time()) < level.runChordGap;
        };
        for (std::size_t i = index; gapBefore(rows_, i) < level.runGap && inReach(i - 1); --i) {
            if (rows_[i - 1].keys > 1) return true;
        }
        for (std::size_t i = index + 1; gapBefore(rows_, i) < level.runGap && inReach(i); ++i) {
            if (rows_[i].keys > 1) return true;
        }
        return false;
    }

    const ChartRecipe& recipe_;
    ChartRows& rows_;
    std::vector<int> room_;  // Each measure has room for so many more notes.
};

}  // namespace

void addChords(const CueSheet& sheet, const ChartRecipe& recipe, ChartRows& rows) {
    std::vector<float> accents;
    accents.reserve(rows.size());
    for (const ChartRow& row : rows) accents.push_back(row.cue->accent);
    ChordPlacer placer(sheet, recipe, rows);
    const auto count = static_cast<double>(rows.size());
    // The hardest accents become hands before the lesser ones use up their bar's room.
    takeBest(accents, recipe.hands * count,
             [&](std::size_t i) { return placer.grow(i, 2) && placer.grow(i, 3); });
    const auto chords = std::ranges::count_if(rows, [](const ChartRow& row) { return row.keys > 1; });
    takeBest(accents, recipe.chords * count - static_cast<double>(chords),
             [&](std::size_t i) { return placer.grow(i, 2); });
}

void addJacks(const ChartRecipe& recipe, ChartRows& rows) {
    // A sound that comes twice gets its lane twice.
    std::vector<float> likeness(rows.size());
    double wanted = recipe.jacks * static_cast<double>(rows.size());
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const int keys = rows[i].keys + rows[i - 1].keys;
        likeness[i] =
            (keys == kLaneCount ? 0.1F : 0) - std::abs(rows[i].cue->height - rows[i - 1].cue->height);
        rows[i].jack = keys > kLaneCount;
        if (rows[i].jack) --wanted;
    }
    const bool chained = recipe.lean == Pattern::Chordjack;
    takeBest(likeness, wanted, [&](std::size_t index) {
        const Millis gap = gapBefore(rows, index);
        if (rows[index].jack || gap < recipe.level.leastLaneGap || gap > kSlowestJackMs) return false;
        const bool inStream = gap < std::min<double>(recipe.level.runGap, rows[index].cue->beatMs / 2 - 2);
        if (inStream && recipe.longestJack == 2 && recipe.lean != Pattern::Tech) return false;
        if (rows[index - 1].heldKeys == rows[index - 1].keys) return false;
        int length = 2;
        for (std::size_t i = index - 1; !chained && rows[i].jack; --i) ++length;
        for (std::size_t i = index + 1; !chained && i < rows.size() && rows[i].jack; ++i) ++length;
        rows[index].jack = length <= recipe.longestJack;
        return rows[index].jack;
    });
}

}  // namespace koolkey::charting
