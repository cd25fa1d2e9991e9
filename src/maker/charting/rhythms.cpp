#include <map>

#include "rows.h"

namespace koolkey::charting {
namespace {

// Mappers reuse a rhythm in about two bars of three.
constexpr double kWantedRhythmReuse = 0.64;
constexpr std::size_t kLeastRowsOfARhythm = 4;
// This limit keeps the running time linear in the song's length.
constexpr std::size_t kRhythmReachBars = 128;
// A bar is changed by at most so many rows.
constexpr int kMostChangedRows = 3;
constexpr float kLeastAddedSalience = 0.1F;

using BarRhythm = std::vector<int>;

struct RhythmBar {
    std::span<const ChartRow> candidates;
    BarRhythm ticks;  // It is empty if the bar is to be left alone.
};

struct RhythmChange {
    float loss = 0;
    std::size_t bar = 0;
    std::size_t model = 0;
};

std::span<const ChartRow> rowsOfMeasure(const ChartRows& rows, std::size_t measure) {
    const auto found =
        std::ranges::equal_range(rows, measure, {}, [](const ChartRow& row) { return row.cue->measure; });
    return {found.begin(), found.end()};
}

std::vector<RhythmBar> rhythmBarsOf(const ChartRows& candidates, const ChartRows& rows) {
    std::vector<RhythmBar> bars(rows.back().cue->measure + 1);
    // A bar with a roll is left alone, like one that is off the grid.
    for (const ChartRow& row : rows)
        bars[row.cue->measure].ticks.push_back(row.cue->rollSalience > 0 ? ChartCue::kOffGrid
                                                                         : row.cue->tick);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        BarRhythm& ticks = bars[i].ticks;
        if (ticks.size() < kLeastRowsOfARhythm || std::ranges::count(ticks, ChartCue::kOffGrid) > 0)
            ticks.clear();
        bars[i].candidates = rowsOfMeasure(candidates, i);
    }
    return bars;
}

// Returns the loss from dropping good rows and adding poor ones, or nothing if the bar lacks a needed sound.
std::optional<float> lossOfRhythm(const RhythmBar& bar, const BarRhythm& rhythm) {
    float loss = 0;
    int changed = 0;
    auto had = bar.ticks.begin();
    auto wanted = rhythm.begin();
    for (const ChartRow& row : bar.candidates) {
        const bool before = had != bar.ticks.end() && *had == row.cue->tick;
        const bool after = wanted != rhythm.end() && *wanted == row.cue->tick;
        if (before) ++had;
        if (after) ++wanted;
        if (before == after) continue;
        if (++changed > kMostChangedRows || (after && row.cue->salience < kLeastAddedSalience))
            return std::nullopt;
        loss += before ? row.cue->salience : 1 - row.cue->salience;
    }
    return wanted == rhythm.end() ? std::optional(loss) : std::nullopt;
}

// Finds, for each bar with a unique rhythm, the cheapest change to another bar's. The cheapest come first.
std::vector<RhythmChange> rhythmChanges(const std::vector<RhythmBar>& bars,
                                        const std::map<BarRhythm, int>& uses) {
    std::vector<RhythmChange> changes;
    for (std::size_t i = 0; i < bars.size(); ++i) {
        if (bars[i].ticks.empty() || uses.at(bars[i].ticks) > 1) continue;
        std::optional<RhythmChange> best;
        const std::size_t end = std::min(bars.size(), i + kRhythmReachBars);
        for (std::size_t model = i - std::min(i, kRhythmReachBars); model < end; ++model) {
            if (model == i || bars[model].ticks.empty()) continue;
            const std::optional<float> loss = lossOfRhythm(bars[i], bars[model].ticks);
            if (loss && (!best || *loss < best->loss)) best = {*loss, i, model};
        }
        if (best) changes.push_back(*best);
    }
    std::ranges::stable_sort(changes, {}, &RhythmChange::loss);
    return changes;
}

}  // namespace

void unifyRhythms(const ChartRows& candidates, const ChartLevel& level, ChartRows& rows) {
    if (rows.empty()) return;
    std::vector<RhythmBar> bars = rhythmBarsOf(candidates, rows);
    std::map<BarRhythm, int> uses;
    int counted = 0;
    for (const RhythmBar& bar : bars) {
        if (bar.ticks.empty()) continue;
        ++uses[bar.ticks];
        ++counted;
    }
    std::vector<bool> changed(bars.size());
    for (const RhythmChange& change : rhythmChanges(bars, uses)) {
        if (static_cast<double>(uses.size()) <= (1 - kWantedRhythmReuse) * counted) break;
        BarRhythm& ticks = bars[change.bar].ticks;
        if (changed[change.model] || uses[ticks] > 1) continue;
        uses.erase(ticks);
        ticks = bars[change.model].ticks;
        ++uses[ticks];
        changed[change.bar] = true;
    }

    ChartRows unified;
    const auto add = [&](const ChartRow& row) {
        if (unified.empty() || row.time() - unified.back().time() >= level.leastRowGap)
            unified.push_back(row);
    };
    for (std::size_t i = 0; i < bars.size(); ++i) {
        for (const ChartRow& row : changed[i] ? bars[i].candidates : rowsOfMeasure(rows, i)) {
            if (!changed[i] || std::ranges::binary_search(bars[i].ticks, row.cue->tick)) add(row);
        }
    }
    rows = std::move(unified);
}

}  // namespace koolkey::charting
