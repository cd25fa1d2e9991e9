#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <tuple>

#include "play/finding.h"
#include "play/performance.h"

namespace koolkey::test {

// How a simulated player errs, in milliseconds, whatever the pattern.
struct PlayerHabits {
    double offset = 0;
    double noteSpread = 10;
    double rowSpread = 8;  // Shared by the notes of a chord.
    double drift = 6;      // Wanders, and forgets itself in `driftMs`.
    double driftMs = 8000;
    double focus = 0.25;           // The logarithm of the spreads wanders likewise, by this much.
    double stumblesAMinute = 1.5;  // In each, for about a second and a half, most notes are missed.
};

// What it does worse in one part of the chart.
struct PlantedWeakness {
    PlayPart part;
    double lateMs = 0;
    double spreadFactor = 1;
    double missShare = 0;
    double releaseSpread = 0;
};

// The standard distributions differ between libraries; these give the same plays everywhere.
class HabitDice {
public:
    explicit HabitDice(unsigned seed) : random_(seed) {}

    double even() { return (static_cast<double>(random_()) + 0.5) / 4294967296.0; }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(even()));
        return radius * std::cos(2 * std::numbers::pi * even());
    }
    // The next value of a standard normal variable that keeps this share of itself.
    double wander(double from, double kept) { return kept * from + std::sqrt(1 - kept * kept) * normal(); }

private:
    std::mt19937 random_;
};

inline std::vector<LaneEdge> edgesWithHabits(const Chart& chart, const ChartPatterns& patterns, unsigned seed,
                                             const PlayerHabits& habits,
                                             const PlantedWeakness& weakness = {}) {
    std::vector<std::tuple<Millis, int, Millis>> notes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const Note& note : chart.timing[lane]) notes.emplace_back(note.start, lane, note.end);
    }
    std::ranges::sort(notes);
    HabitDice dice(seed);
    double drift = dice.normal();
    double focus = dice.normal();
    double rowError = 0;
    double stumblesUntil = -1e9;
    Millis rowTime = chart.firstStart() - 1;
    PerLane<std::vector<LaneEdge>> lanes;
    for (const auto& [start, lane, end] : notes) {
        if (start != rowTime) {
            const double gap = start - std::exchange(rowTime, start);
            drift = dice.wander(drift, std::exp(-gap / habits.driftMs));
            focus = dice.wander(focus, std::exp(-gap / habits.driftMs));
            rowError = habits.rowSpread * dice.normal();
            if (dice.even() < habits.stumblesAMinute * std::min(gap, 500.0) / 60'000)
                stumblesUntil = start - 1500 * std::log(dice.even());
        }
        const Stretch& stretch = *patterns.stretchAt(start);
        const PlantedWeakness fault = weakness.part.holds({{.lane = lane}, stretch.pattern, stretch.bpm})
                                          ? weakness
                                          : PlantedWeakness{};
        if (dice.even() < (start < stumblesUntil ? 0.6 : fault.missShare)) continue;
        const auto error = [&] {
            const double scatter = rowError + habits.noteSpread * dice.normal();
            return habits.offset + habits.drift * drift + fault.lateMs +
                   scatter * std::exp(habits.focus * focus) * fault.spreadFactor;
        };
        const auto press = static_cast<Millis>(std::lround(start + error()));
        const double letGo = end > start ? end + error() : press + 30;
        const auto release = static_cast<Millis>(std::lround(letGo + fault.releaseSpread * dice.normal()));
        std::vector<LaneEdge>& edges = lanes[lane];
        if (!edges.empty())
            edges.back().time = std::max(std::min(edges.back().time, press), edges.end()[-2].time);
        edges.push_back({edges.empty() ? press : std::max(press, edges.back().time), lane, true});
        edges.push_back({std::max(release, edges.back().time), lane, false});
    }
    std::vector<LaneEdge> edges;
    for (const auto& lane : lanes) edges.insert(edges.end(), lane.begin(), lane.end());
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

inline std::vector<PlacedJudgement> playWithHabits(const Chart& chart, const ChartPatterns& patterns,
                                                   unsigned seed, const PlayerHabits& habits,
                                                   const PlantedWeakness& weakness = {}) {
    const Performance play =
        performEdges(chart, {}, edgesWithHabits(chart, patterns, seed, habits, weakness));
    return placeJudgements(chart, patterns, play.judgements());
}

}  // namespace koolkey::test
