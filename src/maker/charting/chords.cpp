#include <cmath>

#include "rows.h"

namespace koolkey::charting {
namespace {

// Beyond this gap, a lane that comes twice is no longer felt as a jack.
constexpr Millis kSlowestJackMs = 620;
// Beyond this strain, chords may follow each other in a stream.
constexpr double kStrainOfAnyChords = 0.15;

bool isInsideRoll(const ChartRows& rows, std::size_t index) {
    const auto rolls = [&](std::size_t i) { return i < rows.size() && rows[i].cue->rollSalience > 0; };
    return rolls(index - 1) && rolls(index) && rolls(index + 1) &&
           std::max(gapBefore(rows, index), gapBefore(rows, index + 1)) <= kSlowestRollMs;
}

class ChordPlacer {
public:
    ChordPlacer(const ChartRecipe& recipe, const Passage& passage, ChartRows& rows)
        : recipe_(recipe), passage_(passage), rows_(rows), strained_(recipe.strain > kStrainOfAnyChords) {}

    // Gives the row so many keys, if it has one fewer.
    bool grow(std::size_t index, int keys) {
        ChartRow& row = rows_[index];
        if (row.keys != keys - 1 ||
            (recipe_.excessStrain() == 0 && !recipe_.lean && isInsideRoll(rows_, index)))
            return false;
        if (index > 0 && !fitsBeside(rows_[index - 1], keys, gapBefore(rows_, index))) return false;
        if (index + 1 < rows_.size() && !fitsBeside(rows_[index + 1], keys, gapBefore(rows_, index + 1)))
            return false;
        if (hasChordNearInRun(index)) return false;
        row.keys = keys;
        return true;
    }

private:
    bool fitsBeside(const ChartRow& other, int keys, Millis gap) const {
        const Millis laneGap = recipe_.level.leastLaneGap;
        if (2 * gap < laneGap) return false;
        // Five keys in two rows force a jack.
        const bool forcesJack = keys + other.keys > kLaneCount;
        if (gap < laneGap) return !forcesJack && (other.keys == 1 || strained_);
        if (strained_ || gap > kSlowestJackMs || passage_.texture == Pattern::Chordjack) return true;
        // Otherwise the jumps would gather, with no stream between them.
        if (gap < recipe_.level.runGap || passage_.texture == Pattern::Jumpstream) return other.keys == 1;
        return passage_.jacks > 0 || !forcesJack;
    }

    bool hasChordNearInRun(std::size_t index) const {
        const ChartLevel& level = recipe_.level;
        const Millis reach = level.runChordGap / (passage_.texture == Pattern::Jumpstream ? 2 : 1);
        const auto inReach = [&](std::size_t i) {
            return std::abs(rows_[i].time() - rows_[index].time()) < reach;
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
    const Passage& passage_;
    ChartRows& rows_;
    bool strained_;
};

}  // namespace

void addChords(const ChartRecipe& recipe, const Passage& passage, ChartRows& rows) {
    const std::span<const ChartRow> own = std::span(rows).subspan(passage.first, passage.size());
    std::vector<float> accents;
    accents.reserve(own.size());
    for (const ChartRow& row : own) accents.push_back(row.cue->accent);
    ChordPlacer placer(recipe, passage, rows);
    const auto grow = [&](std::size_t i, int keys) { return placer.grow(passage.first + i, keys); };
    const auto count = static_cast<double>(own.size());
    takeBest(accents, std::round(passage.hands * count),
             [&](std::size_t i) { return grow(i, 2) && grow(i, 3); });
    const auto chords = std::ranges::count_if(own, [](const ChartRow& row) { return row.keys > 1; });
    takeBest(accents, std::round(passage.chords * count) - static_cast<double>(chords),
             [&](std::size_t i) { return grow(i, 2); });
    if (own.back().cue->closes) grow(own.size() - 1, 2);
}

void addJacks(const ChartRecipe& recipe, const Passage& passage, ChartRows& rows) {
    // A sound that comes twice gets its lane twice.
    std::vector<float> likeness(passage.size());
    double wanted = std::round(passage.jacks * static_cast<double>(passage.size()));
    for (std::size_t i = passage.first; i < passage.end; ++i) {
        rows[i].longestJack = passage.longestJack;
        if (i == 0) continue;
        const int keys = rows[i].keys + rows[i - 1].keys;
        likeness[i - passage.first] = (keys == kLaneCount ? 0.2F : 0) + rows[i].cue->sameness -
                                      std::abs(rows[i].cue->height - rows[i - 1].cue->height);
        rows[i].jack = keys > kLaneCount;
        if (rows[i].jack) --wanted;
    }
    const bool chained = passage.texture == Pattern::Chordjack || passage.chords > 0.8;
    const bool inStreams = recipe.excessStrain() > 0 || (recipe.lean && passage.jacks > 0.2);
    takeBest(likeness, wanted, [&](std::size_t offset) {
        const std::size_t index = passage.first + offset;
        const Millis gap = gapBefore(rows, index);
        if (rows[index].jack || gap < recipe.level.leastLaneGap || gap > kSlowestJackMs) return false;
        if (!inStreams &&
            gap < std::min<double>(std::max(recipe.level.runGap, kQuickMs), rows[index].cue->beatMs / 2 - 2))
            return false;
        if (rows[index - 1].heldKeys == rows[index - 1].keys) return false;
        int length = 2;
        for (std::size_t i = index - 1; !chained && rows[i].jack; --i) ++length;
        for (std::size_t i = index + 1; !chained && i < rows.size() && rows[i].jack; ++i) ++length;
        rows[index].jack = length <= passage.longestJack;
        return rows[index].jack;
    });
}

}  // namespace koolkey::charting
