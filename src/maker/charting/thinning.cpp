#include <cmath>

#include "rows.h"

namespace koolkey::charting {
namespace {

// One threshold is for a loud bar, and one for a nearly silent bar, as when the last chord dies away.
constexpr float kLeastLoudSalience = 0.1F;
constexpr float kLeastQuietSalience = 0.3F;
// How much denser than the whole chart a loud bar may be, and a quiet one.
constexpr double kLoudBarDensity = 1.6;
constexpr double kQuietBarDensity = 0.6;
// Each bar's best two rows get these, so that a verse is thinner than the chorus but not empty.
constexpr std::array kBarLeaderBonus{0.4F, 0.2F};
constexpr float kBurstPull = 0.35F;
constexpr float kMoodPull = 0.06F;
constexpr float kRollBonus = 0.1F;
constexpr float kLimpBonus = 0.4F;
constexpr Millis kRowGapAmongHolds = 110;
constexpr int kLongestBurst = 13;
constexpr int kSixteenthTicks = kTicksPerBeat / 4;

bool levelAllowsSnap(const ChartLevel& level, const ChartCue& cue) {
    // In a slow song even a fine snap is easy to read.
    return cue.tick == ChartCue::kOffGrid || cue.onEvery(level.straightTicks) ||
           cue.onEvery(level.tripletTicks) ||
           cue.beatMs * std::gcd(cue.tick, kTicksPerBeat) / kTicksPerBeat >= level.leastRowGap;
}

bool isQuickSnap(const ChartCue& cue) {
    constexpr double kQuickSnapMs = 125;
    return cue.tick != ChartCue::kOffGrid &&
           cue.beatMs * std::gcd(cue.tick, kTicksPerBeat) / kTicksPerBeat < kQuickSnapMs;
}

// Sixteenths would break up a phrase of jacks, chords or holds.
bool breaksMood(const CueSheet& sheet, const ChartRecipe& recipe, const ChartCue& cue) {
    return !recipe.lean && isQuickSnap(cue) && sheet.measures[cue.measure].mood > Mood::Running;
}

// Faint sounds get rows only at the song's heights, and the faintest only if the rating needs them.
bool isSalientEnough(const CueSheet& sheet, const ChartRecipe& recipe, const ChartCue& cue) {
    const Measure& measure = sheet.measures[cue.measure];
    const double height =
        std::min(measure.loudness * (0.5 + 1.5 * measure.climax + recipe.excessStrain()), 1.0);
    const double atHeight = (kLeastLoudSalience + (breaksMood(sheet, recipe, cue) ? kMoodPull : 0)) *
                            std::max(1 - 2 * recipe.excessStrain(), 0.0);
    return cue.salience >= kLeastQuietSalience + (atHeight - kLeastQuietSalience) * height;
}

bool isOddSixteenth(const ChartCue& cue) {
    return cue.onEvery(kSixteenthTicks) && !cue.onEvery(2 * kSixteenthTicks);
}

// Rows that are closer than this are much quicker than the chart's rating, and come only in short bursts.
double burstGapOf(const ChartRecipe& recipe) {
    return 1000 / (1.3 * recipe.aim);
}

bool takesRoll(const ChartRecipe& recipe, const ChartCue& cue) {
    constexpr int kShortestRoll = 16;
    return cue.rollSalience > 0 && recipe.level.longestRun > kShortestRoll &&
           cue.rollGap >= (recipe.level.longestRun == kAnyRun ? 0.7 : 1) * burstGapOf(recipe);
}

// Tech is uneven: a beat with a sixteenth keeps its best one and loses the rest, so that it limps. A bar's
// fourth beat stays whole, as a burst.
ChartRows limpingRows(const ChartRows& rows) {
    const auto beatOf = [](const ChartRow& row) {
        return std::pair(row.cue->measure, row.cue->tick / kTicksPerBeat);
    };
    ChartRows limping;
    for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
        const ChartCue* best = nullptr;
        for (; end < rows.size() && beatOf(rows[end]) == beatOf(rows[first]); ++end) {
            const ChartCue* cue = rows[end].cue;
            if (isOddSixteenth(*cue) && (!best || cue->salience > best->salience)) best = cue;
        }
        const bool whole = !best || beatOf(rows[first]).second == 3;
        for (std::size_t i = first; i < end; ++i) {
            if (whole || rows[i].cue == best || !rows[i].cue->onEvery(kSixteenthTicks) ||
                rows[i].cue->onEvery(kTicksPerBeat))
                limping.push_back(rows[i]);
        }
    }
    return limping;
}

// Sixteenths go with their neighbours in the bar, so that they come as bursts and not as a ragged stream.
float salienceInBurst(const ChartRows& rows, std::size_t index) {
    const ChartCue& cue = *rows[index].cue;
    if (!isOddSixteenth(cue)) return cue.salience;
    float beside = 0;
    for (std::size_t i = index - std::min<std::size_t>(index, 2); i < std::min(rows.size(), index + 3); ++i) {
        const ChartCue& other = *rows[i].cue;
        if (other.measure == cue.measure && std::abs(other.tick - cue.tick) == 2 * kSixteenthTicks)
            beside = std::max(beside, other.salience);
    }
    return cue.salience + kBurstPull * (beside - cue.salience);
}

std::vector<float> thinningScores(const CueSheet& sheet, const ChartRows& rows, const ChartRecipe& recipe) {
    std::vector<float> scores;
    scores.reserve(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const bool limps = recipe.lean == Pattern::Tech && isOddSixteenth(*rows[i].cue);
        scores.push_back(limps ? rows[i].cue->salience + kLimpBonus : salienceInBurst(rows, i));
        if (rows[i].cue->onEvery(kTicksPerBeat)) scores.back() += recipe.level.beatBonus;
        const ChartCue& cue = *rows[i].cue;
        if (breaksMood(sheet, recipe, cue)) scores.back() -= kMoodPull;
        // A roll is played whole or not at all.
        if (takesRoll(recipe, cue)) scores.back() = std::max(scores.back(), cue.rollSalience + kRollBonus);
    }
    std::vector<std::size_t> bar;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (levelAllowsSnap(recipe.level, *rows[i].cue)) bar.push_back(i);
        if (i + 1 < rows.size() && rows[i + 1].cue->measure == rows[i].cue->measure) continue;
        std::ranges::stable_sort(bar, [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
        for (std::size_t rank = 0; rank < std::min(bar.size(), kBarLeaderBonus.size()); ++rank) {
            scores[bar[rank]] += kBarLeaderBonus[rank];
        }
        bar.clear();
    }
    return scores;
}

double soundingSeconds(const CueSheet& sheet, std::span<const ChartRow> rows) {
    double ms = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t measure = rows[i].cue->measure;
        if (i == 0 || rows[i - 1].cue->measure != measure) ms += sheet.measures[measure].lengthMs;
    }
    return ms / 1000;
}

class Thinner {
public:
    Thinner(const CueSheet& sheet, const ChartRows& denser, const ChartRecipe& recipe)
        : denser_(denser), recipe_(recipe), level_(recipe.level), taken_(denser.size()) {
        // Jacks and holds need rows that are further apart than a stream's.
        if (recipe.lean == Pattern::Jack || recipe.lean == Pattern::Chordjack)
            level_.leastRowGap = level_.leastLaneGap;
        if (recipe.lean == Pattern::Holds)
            level_.leastRowGap = std::max(level_.leastRowGap, kRowGapAmongHolds);
        room_.reserve(sheet.measures.size());
        for (const Measure& measure : sheet.measures) {
            // An effort beyond the aim goes into the loud bars alone.
            const double quiet =
                kQuietBarDensity * recipe.rowsPerSecond() * std::min(recipe.aim / recipe.effort, 1.0);
            const double loud = kLoudBarDensity * recipe.rowsPerSecond();
            const double rowsPerSecond =
                quiet + (loud - quiet) * measure.loudness * std::sqrt(measure.loudness);
            room_.push_back(static_cast<int>(std::ceil(rowsPerSecond * measure.lengthMs / 1000)));
        }
    }

    bool take(std::size_t index) {
        const ChartCue& cue = *denser_[index].cue;
        if ((room_[cue.measure] <= 0 && !takesRoll(recipe_, cue)) || !levelAllowsSnap(level_, cue))
            return false;
        if (neighbour(index, -1, level_.leastRowGap) || neighbour(index, 1, level_.leastRowGap)) return false;
        if (level_.longestRun != kAnyRun && runThrough(index, level_.runGap) > level_.longestRun)
            return false;
        const double burstGap = std::min<double>(burstGapOf(recipe_), level_.runGap);
        if (!takesRoll(recipe_, cue) && runThrough(index, burstGap) > kLongestBurst) return false;
        --room_[cue.measure];
        taken_[index] = true;
        return true;
    }

    ChartRows rows() const {
        ChartRows rows;
        for (std::size_t i = 0; i < denser_.size(); ++i) {
            if (taken_[i] && !isStraySnap(i)) rows.push_back({denser_[i].cue});
        }
        return rows;
    }

private:
    // Finds the next row that was taken in that direction, if it is closer than `within`.
    std::optional<std::size_t> neighbour(std::size_t index, int direction, double within) const {
        for (auto i = static_cast<std::ptrdiff_t>(index) + direction; i >= 0 && i < std::ssize(denser_);
             i += direction) {
            const auto other = static_cast<std::size_t>(i);
            if (std::abs(denser_[other].time() - denser_[index].time()) >= within) break;
            if (taken_[other]) return other;
        }
        return std::nullopt;
    }

    // Counts the rows that this one would join into a run.
    int runThrough(std::size_t index, double gap) const {
        int length = 1;
        for (const int direction : {-1, 1}) {
            for (auto next = neighbour(index, direction, gap); next; ++length)
                next = neighbour(*next, direction, gap);
        }
        return length;
    }

    // A triplet or a thirty-second reads as one only beside the row that it leads to or follows.
    bool isStraySnap(std::size_t index) const {
        const ChartCue& cue = *denser_[index].cue;
        if (cue.tick == ChartCue::kOffGrid || cue.onEvery(kSixteenthTicks)) return false;
        const double reach = cue.beatMs / (cue.onEvery(kTicksPerBeat / 6) ? 3 : 8) + 2;
        return !neighbour(index, -1, reach) && !neighbour(index, 1, reach);
    }

    const ChartRows& denser_;
    const ChartRecipe& recipe_;
    ChartLevel level_;
    std::vector<bool> taken_;
    std::vector<int> room_;  // Each measure has room for so many more rows.
};

}  // namespace

ChartRows candidateRows(const CueSheet& sheet, std::optional<Pattern> lean) {
    ChartRows rows;
    rows.reserve(sheet.cues.size());
    for (const ChartCue& cue : sheet.cues) rows.push_back({&cue});
    return lean == Pattern::Tech ? limpingRows(rows) : rows;
}

double rowsPerSecondOf(const CueSheet& sheet, std::span<const ChartRow> rows) {
    return rows.empty() ? 0 : static_cast<double>(rows.size()) / soundingSeconds(sheet, rows);
}

ChartRows thinRows(const CueSheet& sheet, const ChartRows& denser, const ChartRecipe& recipe) {
    ChartRows salient;
    std::ranges::copy_if(denser, std::back_inserter(salient),
                         [&](const ChartRow& row) { return isSalientEnough(sheet, recipe, *row.cue); });
    Thinner thinner(sheet, salient, recipe);
    takeBest(thinningScores(sheet, salient, recipe), recipe.rowsPerSecond() * soundingSeconds(sheet, salient),
             [&](std::size_t index) { return thinner.take(index); });
    return thinner.rows();
}

}  // namespace koolkey::charting
