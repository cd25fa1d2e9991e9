#include "chart/patterns.h"

#include <algorithm>
#include <cmath>

#include "hand_work.h"
#include "row_patterns.h"

namespace koolkey {
namespace {

constexpr std::size_t kLeastRowsInPassage = 8;
constexpr std::size_t kLeastRowsInStretch = 12;
constexpr Millis kPassageRestMs = 2000;
constexpr double kNewSpeedRatio = 1.6;   // A passage ends where the speed changes by this much.
constexpr double kSameSpeedRatio = 1.1;  // Stretches of one pattern that are closer than this are joined.

// The rows from `first` up to `end`.
struct RowRun {
    std::size_t first = 0;
    std::size_t end = 0;
    Pattern pattern = Pattern::Stream;
    double gap = 0;

    std::size_t size() const { return end - first; }
};

double largerRatio(double a, double b) {
    return std::max(a, b) / std::min(a, b);
}

// Tells whether rows that take longer than their neighbours are slower throughout. One long gap is a breath,
// and if it is longer than the gap between the two, also a better place to part them.
bool isNewSpeed(std::span<const PatternRow> slower, Millis besideMs, Millis gapBetween) {
    const Millis whole = slower.back().time - slower.front().time;
    const Millis half = slower[(slower.size() - 1) / 2].time - slower.front().time;
    if (2 * std::min(half, whole - half) < besideMs * 1.25) return false;
    Millis longest = 0;
    for (std::size_t row = 1; row < slower.size(); ++row)
        longest = std::max(longest, slower[row].time - slower[row - 1].time);
    return longest <= std::max(gapBetween, whole / 3);
}

// Finds the first row after a rest or a lasting change of speed, or else the number of rows.
std::size_t endOfPassage(std::span<const PatternRow> rows, std::size_t first) {
    constexpr std::size_t kReach = kLeastRowsInPassage - 1;
    std::size_t best = rows.size();
    double bestRatio = kNewSpeedRatio;
    for (std::size_t row = first + kLeastRowsInPassage; row + kReach < rows.size(); ++row) {
        if (row > best + kReach) break;
        const Millis gap = rows[row].time - rows[row - 1].time;
        const Millis before = rows[row - 1].time - rows[row - 1 - kReach].time;
        const Millis after = rows[row + kReach].time - rows[row].time;
        if (gap > kPassageRestMs && 2 * gap > std::min(before, after)) return row;
        const auto [shorter, longer] = std::minmax(before, after);
        if (longer <= bestRatio * shorter) continue;
        if (!isNewSpeed(rows.subspan(before > after ? row - 1 - kReach : row, kReach + 1), shorter, gap))
            continue;
        bestRatio = largerRatio(before, after);
        best = row;
    }
    return best;
}

// Returns the median gap, refined by the gaps that differ from it only in their rounding.
double usualGap(std::span<const PatternRow> rows, std::vector<Millis>& gaps) {
    gaps.clear();
    for (std::size_t row = 1; row < rows.size(); ++row) gaps.push_back(rows[row].time - rows[row - 1].time);
    if (gaps.empty()) return 0;
    const auto middle = gaps.begin() + (std::ssize(gaps) - 1) / 2;
    std::ranges::nth_element(gaps, middle);
    const Millis median = *middle;
    std::int64_t sum = 0;
    int count = 0;
    for (const Millis gap : gaps) {
        const bool alike = std::abs(gap - median) <= 2;
        sum += alike ? gap : 0;
        count += alike ? 1 : 0;
    }
    return static_cast<double>(sum) / count;
}

// A run that is too short to be told apart goes to the one before it; at the start, to the one after.
void addRunsOfPassage(std::span<const Pattern> patterns, RowRun passage, std::vector<RowRun>& runs) {
    const std::size_t earlier = runs.size();
    for (std::size_t row = passage.first; row < passage.end;) {
        RowRun run{row, row, patterns[row]};
        while (run.end < passage.end && patterns[run.end] == run.pattern) ++run.end;
        row = run.end;
        RowRun* last = runs.size() > earlier ? &runs.back() : nullptr;
        if (!last ||
            (last->pattern != run.pattern && std::min(last->size(), run.size()) >= kLeastRowsInStretch)) {
            runs.push_back(run);
            continue;
        }
        if (last->size() < std::min(run.size(), kLeastRowsInStretch)) last->pattern = run.pattern;
        last->end = run.end;
    }
}

std::vector<RowRun> runsOf(std::span<const PatternRow> rows, const PatternTuning& tuning) {
    std::vector<Pattern> patterns(rows.size());
    std::vector<RowRun> runs;
    for (RowRun passage; passage.first < rows.size(); passage.first = passage.end) {
        passage.end = endOfPassage(rows, passage.first);
        nameRows(rows.subspan(passage.first, passage.size()),
                 std::span(patterns).subspan(passage.first, passage.size()), tuning);
        addRunsOfPassage(patterns, passage, runs);
    }

    std::vector<RowRun> joined;
    std::vector<Millis> gaps;
    for (RowRun& run : runs) {
        run.gap = usualGap(rows.subspan(run.first, run.size()), gaps);
        if (joined.empty() || joined.back().pattern != run.pattern ||
            largerRatio(joined.back().gap, run.gap) > kSameSpeedRatio ||
            rows[run.first].time - rows[run.first - 1].time > kPassageRestMs) {
            joined.push_back(run);
            continue;
        }
        RowRun& last = joined.back();
        if (run.size() > last.size()) last.gap = run.gap;
        last.end = run.end;
    }
    return joined;
}

// Streams of some kind fill most charts, so players name a chart after the others from about a third of it.
Pattern leadingPattern(const PerPattern<double>& weights, double holdShare, const PatternTuning& tuning) {
    const auto of = [&weights](Pattern pattern) { return weights[patternIndex(pattern)]; };
    const auto heavier = [&of](Pattern a, Pattern b) { return of(b) > of(a) ? b : a; };
    const double jacks = of(Pattern::Jack) + of(Pattern::Chordjack);
    const double holds = std::max(of(Pattern::Holds), holdShare);
    const double most = std::max({jacks, holds, of(Pattern::Tech)});
    if (most >= tuning.leadingWeight) {
        if (most == holds) return Pattern::Holds;
        return most == jacks ? heavier(Pattern::Jack, Pattern::Chordjack) : Pattern::Tech;
    }
    if (jacks + of(Pattern::Tech) >= tuning.awkwardMixWeight) return Pattern::Tech;
    if (of(Pattern::Stream) >= of(Pattern::Jumpstream) + of(Pattern::Handstream)) return Pattern::Stream;
    return heavier(Pattern::Jumpstream, Pattern::Handstream);
}

}  // namespace

const Stretch* ChartPatterns::stretchAt(Millis time) const {
    if (stretches.empty()) return nullptr;
    const auto after =
        std::ranges::upper_bound(stretches, time, {}, [](const Stretch& each) { return each.span.from; });
    return after == stretches.begin() ? &*after : &*(after - 1);
}

ChartPatterns findPatterns(const Chart& chart) {
    return findPatterns(chart, {});
}

ChartPatterns findPatterns(const Chart& chart, const PatternTuning& tuning) {
    const std::vector<PatternRow> rows = patternRowsOf(chart);
    const HandWork work(rows, tuning);
    ChartPatterns found{.rating = work.rating(0, rows.size())};
    PerPattern<int> notes{};
    PerPattern<double> weights{};
    double allWeight = 0;
    for (const RowRun& run : runsOf(rows, tuning)) {
        Stretch stretch{.span = {rows[run.first].time, rows[run.end - 1].lastStart},
                        .pattern = run.pattern,
                        .bpm = run.gap > 0 ? static_cast<float>(15000 / run.gap) : 0,
                        .rating = static_cast<float>(work.ratingInPlace(run.first, run.end))};
        for (std::size_t row = run.first; row < run.end; ++row) stretch.notes += rows[row].notes;
        notes[patternIndex(run.pattern)] += stretch.notes;
        const double weight = static_cast<double>(run.size()) * stretch.rating * stretch.rating;
        weights[patternIndex(run.pattern)] += weight;
        allWeight += weight;
        found.stretches.push_back(stretch);
    }
    if (rows.empty()) return found;
    for (std::size_t i = 0; i < kPatternCount; ++i) {
        found.share[i] = static_cast<float>(notes[i]) / static_cast<float>(chart.noteCount());
        weights[i] = allWeight > 0 ? weights[i] / allWeight : found.share[i];
    }
    found.main = leadingPattern(weights, found.share[patternIndex(Pattern::Holds)], tuning);
    return found;
}

}  // namespace koolkey
