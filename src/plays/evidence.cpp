#include "plays/evidence.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "play/breakdown.h"
#include "play/performance.h"

namespace koolkey {
namespace {

// Stretches go together while their ratings, and their speeds, are within this ratio.
constexpr double kPassageRatio = 1.15;
constexpr int kFewestInPassage = 6;
// Someone who moves no key for this long on either side of a note was not trying to hit it.
constexpr Millis kAwayMs = 2000;

struct PassageSums {
    int judged = 0;
    double points = 0;
    double rating = 0;
    double bpm = 0;
    std::array<int, 2> presses{};
    std::array<double, 2> errors{};
};

int passageBand(float value) {
    return static_cast<int>(std::floor(std::log(std::max(value, 0.01F)) / std::log(kPassageRatio)));
}

bool wasAwayAt(Millis time, std::span<const LaneEdge> edges) {
    const auto next = std::ranges::lower_bound(edges, time - kAwayMs, {}, &LaneEdge::time);
    return next == edges.end() || next->time > time + kAwayMs;
}

Passage passageOf(Pattern pattern, const PassageSums& sums) {
    const auto mean = [](double sum, int count) { return static_cast<float>(sum / std::max(count, 1)); };
    return {pattern,
            mean(sums.rating, sums.judged),
            mean(sums.bpm, sums.judged),
            sums.judged,
            mean(sums.points, sums.judged),
            {{{sums.presses[0], mean(sums.errors[0], sums.presses[0])},
              {sums.presses[1], mean(sums.errors[1], sums.presses[1])}}}};
}

}  // namespace

PlayEvidence gatherEvidence(const Performance& performance, std::span<const Stall> stalls) {
    const Chart& chart = performance.chart();
    const ChartPatterns patterns = findPatterns(chart);
    std::map<std::tuple<Pattern, int, int>, PassageSums> passages;
    std::vector<PassageSums*> ofStretch;
    ofStretch.reserve(patterns.stretches.size());
    for (const Stretch& stretch : patterns.stretches)
        ofStretch.push_back(
            &passages[{stretch.pattern, passageBand(stretch.rating), passageBand(stretch.bpm)}]);

    const std::span<const Judgement> all = performance.judgements();
    const std::vector<Judgement> kept = withoutStalls(all, performance.edges(), stalls);
    // A failed play shows a low figure, which one that a stall ended must not.
    const bool endedByStall = performance.failed() && !kept.empty() && kept.back() != all.back();
    Score unstalled;
    for (const Judgement& judgement : kept) {
        unstalled.add(judgement.verdict);
        if (endedByStall) continue;
        const Millis start = chart.timing[judgement.lane][judgement.index].start;
        if (judgement.verdict == Verdict::Miss && wasAwayAt(start, performance.edges())) continue;
        const Stretch* stretch = patterns.stretchAt(start);
        PassageSums& sums = *ofStretch[stretch - patterns.stretches.data()];
        ++sums.judged;
        sums.points += verdictPoints(judgement.verdict);
        sums.rating += stretch->rating;
        sums.bpm += stretch->bpm;
        if (!judgement.error || judgement.part == NotePart::Tail) continue;
        const auto hand = static_cast<std::size_t>(handOf(judgement.lane));
        ++sums.presses[hand];
        sums.errors[hand] += *judgement.error;
    }

    PlayEvidence evidence{static_cast<float>(patterns.rating), patterns.main, {}};
    evidence.stallCost = static_cast<float>(unstalled.accuracy() - performance.score().accuracy());
    // Even a play of a few notes counts.
    for (const int fewest : {kFewestInPassage, 1}) {
        for (const auto& [kind, sums] : passages) {
            if (sums.judged >= fewest && sums.rating > 0)
                evidence.passages.push_back(passageOf(std::get<Pattern>(kind), sums));
        }
        if (!evidence.passages.empty()) break;
    }
    evidence.passages.shrink_to_fit();
    return evidence;
}

}  // namespace koolkey
