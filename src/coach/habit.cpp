#include "coach/report.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace koolkey {
namespace {

constexpr int kMostHabitPlays = 60;
constexpr int kFewestHabitPresses = 15;  // On each side of a comparison, in one play.
constexpr std::size_t kFewestHabitMaps = 5;
constexpr double kLeastHabitMs = 5;
// Hundreds of habits are tried, so one must stand this many standard errors from nothing.
constexpr double kCertainErrors = 5.5;
// A few maps may agree more closely than this by chance.
constexpr double kLeastMapSpreadMs = 3;
// A habit with one more condition must account for this much more.
constexpr double kNarrowerHabitGain = 1.15;
constexpr int kHabitBpmStep = 10;
constexpr int kFastestHabitBpm = 400;

struct WeightedMean {
    double weight = 0;
    double sum = 0;

    void add(double value, double itsWeight) {
        weight += itsWeight;
        sum += value * itsWeight;
    }
    double value() const { return sum / weight; }
};

using HabitPlays = std::map<MapKey, std::vector<SharedPlay>>;  // The latest first.

// One play's presses, inside and outside what a habit covers.
struct SplitPresses {
    std::array<WeightedMean, 2> hands;
    WeightedMean inside;
    WeightedMean outside;

    SplitPresses(const PlayEvidence& evidence, const Habit& habit) {
        for (const Passage& passage : evidence.passages) {
            const bool covered = habit.part.covers(passage.pattern, passage.bpm);
            for (std::size_t hand = 0; hand < hands.size(); ++hand) {
                const HandPresses& presses = passage.hands[hand];
                (covered ? inside : outside).add(presses.meanError, presses.count);
                if (covered) hands[hand].add(presses.meanError, presses.count);
            }
        }
    }
};

// Sets habit.ms, with one hand's as left less right. Returns the squared error that it accounts for, or 0 if
// it is not certain.
double measureHabit(Habit& habit, const HabitPlays& plays) {
    std::vector<double> ofMaps;
    WeightedMean overall;
    for (const auto& [map, ofMap] : plays) {
        WeightedMean difference;
        for (const SharedPlay& play : ofMap) {
            const SplitPresses split(play->evidence, habit);
            const auto [a, b] = habit.part.hand ? split.hands : std::array{split.inside, split.outside};
            if (std::min(a.weight, b.weight) < kFewestHabitPresses) continue;
            difference.add(a.value() - b.value(), a.weight * b.weight / (a.weight + b.weight));
        }
        if (difference.weight <= 0) continue;
        ofMaps.push_back(difference.value());
        overall.add(difference.value(), difference.weight);
    }
    if (ofMaps.size() < kFewestHabitMaps) return 0;
    const auto count = static_cast<double>(ofMaps.size());
    habit.ms = overall.value();
    double mean = 0;
    double squares = 0;
    for (const double ms : ofMaps) mean += ms / count;
    for (const double ms : ofMaps) squares += (ms - mean) * (ms - mean);
    const double error = std::max(std::sqrt(squares / (count - 1)), kLeastMapSpreadMs) / std::sqrt(count);
    const bool certain =
        std::abs(habit.ms) >= kLeastHabitMs && std::copysign(1.0, habit.ms) * mean >= kCertainErrors * error;
    return certain ? habit.ms * habit.ms * overall.weight : 0;
}

// Of two hands that differ, the one at fault is further from the rest of the play. Without a rest, it is the
// late one.
void blameOneHand(Habit& habit, const HabitPlays& plays) {
    WeightedMean shift;
    for (const auto& [map, ofMap] : plays) {
        for (const SharedPlay& play : ofMap) {
            const SplitPresses split(play->evidence, habit);
            const double weight = std::min(split.inside.weight, split.outside.weight);
            if (weight > 0) shift.add(split.inside.value() - split.outside.value(), weight);
        }
    }
    if ((shift.sum >= 0) == (habit.ms > 0)) return;
    habit.part.hand = Hand::Right;
    habit.ms = -habit.ms;
}

}  // namespace

std::optional<Habit> findHabit(PlaySpan plays) {
    HabitPlays recent;
    PerPattern<std::array<bool, kFastestHabitBpm / kHabitBpmStep>> speedsPlayed{};
    int count = 0;
    for (auto play = plays.rbegin(); play != plays.rend() && count < kMostHabitPlays; ++play) {
        if ((*play)->evidence.passages.empty()) continue;
        recent[(*play)->summary.map].push_back(*play);
        ++count;
        for (const Passage& passage : (*play)->evidence.passages) {
            const float bpm = std::clamp<float>(passage.bpm, 1, kFastestHabitBpm);
            speedsPlayed[patternIndex(passage.pattern)]
                        [static_cast<std::size_t>(std::ceil(bpm / kHabitBpmStep)) - 1] = true;
        }
    }

    std::optional<Habit> found;
    double most = 0;
    const auto consider = [&](const PlayPart& part) {
        Habit habit{part};
        const int conditions = (part.pattern ? 1 : 0) + (part.aboveBpm ? 1 : 0);
        // One late hand also makes both seem late by half as much, and must not be taken for that.
        const double doubt = std::pow(kNarrowerHabitGain, conditions) * (part.hand ? 1 : 2);
        const double accounted = measureHabit(habit, recent) / doubt;
        if (accounted <= most) return;
        most = accounted;
        found = habit;
    };
    consider({.hand = Hand::Left});
    for (const Pattern pattern : kPatterns) {
        const auto& played = speedsPlayed[patternIndex(pattern)];
        for (std::size_t step = 0; step < played.size(); ++step) {
            if (step > 0 && !played[step]) continue;
            const auto aboveBpm =
                step > 0 ? std::optional(static_cast<int>(step) * kHabitBpmStep) : std::nullopt;
            consider({pattern, Hand::Left, aboveBpm});
            consider({pattern, std::nullopt, aboveBpm});
        }
    }
    if (found && found->part.hand) blameOneHand(*found, recent);
    return found;
}

}  // namespace koolkey
