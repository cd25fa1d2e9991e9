#include "play/finding.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "play/chance.h"
#include "play/drill.h"

namespace koolkey {
namespace {

using PlacedPlay = std::span<const PlacedJudgement>;

// All the tests of a play share this: half for whole patterns and hands, and half for narrower parts. It is
// well under the 5% that is promised, since stumbles fit the model of drift only roughly.
constexpr double kFalseFindingShare = 0.02;
// This significance level is for the details of a finding, once it stands.
constexpr double kDetailChance = 0.01;
// A gap of fewer points of accuracy is not worth a player's attention, however sure.
constexpr double kLeastAccuracyGap = 1;
constexpr double kLeastFindingCost = 0.1;
// A narrower finding that has this much of a wider one's cost takes its place.
constexpr double kNarrowerCostShare = 2.0 / 3;

// A reading is the mean of this many rows, so chords count once and dense parts are no steadier than sparse.
constexpr std::size_t kRowsPerReading = 6;
// Long plays get longer readings, which bounds the work.
constexpr std::size_t kJudgementsPerExtraRow = 1000;

constexpr int kBpmStep = 10;
// Speed limits that divide a pattern's notes nearly alike would only add tests.
constexpr double kLeastShareBetweenSpeeds = 0.15;

enum class ErrorMeasure { Lateness, Size };

std::optional<double> measuredError(const Judgement& judgement, ErrorMeasure measure) {
    if (measure == ErrorMeasure::Lateness)
        return judgement.part == NotePart::Tail ? std::nullopt : std::optional<double>(judgement.error);
    return std::min(std::abs(judgement.error.value_or(kPressWindows.bad)), kPressWindows.bad);
}

// Compares the part with the other judgements of `within`.
double chanceOfPart(PlacedPlay play, const PlayPart& part, const PlayPart& within, ErrorMeasure measure) {
    struct Run {
        std::size_t rows = 0;
        int count = 0;
        Millis lastRow = 0;
        double times = 0;
        double values = 0;
    };
    const std::size_t rows = kRowsPerReading + play.size() / kJudgementsPerExtraRow;
    std::vector<Reading> readings;
    std::array<Run, 2> runs;
    const auto close = [&](bool inside) {
        const Run run = std::exchange(runs[inside ? 1 : 0], {});
        if (run.rows == rows) readings.push_back({run.times / run.count, run.values / run.count, inside});
    };
    for (const PlacedJudgement& placed : play) {
        const std::optional<double> value = measuredError(placed.judgement, measure);
        if (!value || !within.holds(placed)) continue;
        const bool inside = part.holds(placed);
        const Millis time = placed.judgement.noteTime;
        Run& run = runs[inside ? 1 : 0];
        if (run.rows == rows && time != run.lastRow) close(inside);
        if (run.rows == 0 || time != run.lastRow) ++run.rows;
        run.lastRow = time;
        ++run.count;
        run.times += time;
        run.values += *value;
    }
    close(false);
    close(true);
    std::ranges::stable_sort(readings, {}, &Reading::timeMs);
    return chanceOfHigher(readings);
}

// Finds round speeds that have a fair share of the pattern's judgements on each side.
std::vector<int> speedLimitsOf(PlacedPlay play, Pattern pattern) {
    std::map<int, int> countAbove;
    int total = 0;
    for (const PlacedJudgement& placed : play) {
        if (placed.pattern != pattern) continue;
        ++countAbove[static_cast<int>((placed.bpm - 0.5) / kBpmStep) * kBpmStep];
        ++total;
    }
    std::vector<int> limits;
    int below = 0;
    int belowLast = 0;
    for (const auto& [limit, count] : countAbove) {
        if (std::min(below - belowLast, total - below) >= kLeastShareBetweenSpeeds * total) {
            limits.push_back(limit);
            belowLast = below;
        }
        below += count;
    }
    return limits;
}

struct PartsToTry {
    std::vector<PlayPart> wide;
    std::vector<PlayPart> narrow;
};

// The parts follow from the chart alone, never from how it was played.
PartsToTry partsToTry(PlacedPlay play) {
    std::map<Pattern, std::size_t> counts;
    for (const PlacedJudgement& placed : play) ++counts[placed.pattern];
    PartsToTry parts;
    for (const Hand hand : kHands) parts.wide.push_back({.hand = hand});
    for (const auto& [pattern, count] : counts) {
        if (count < kFewestReadings * kRowsPerReading) continue;
        parts.wide.push_back({pattern});
        for (const Hand hand : kHands) parts.narrow.push_back({pattern, hand});
        for (const int bpm : speedLimitsOf(play, pattern)) {
            parts.narrow.push_back({pattern, std::nullopt, bpm});
            for (const Hand hand : kHands) parts.narrow.push_back({pattern, hand, bpm});
        }
    }
    return parts;
}

// Returns the part without each of the things that narrow it.
std::vector<PlayPart> widerParts(const PlayPart& part) {
    std::vector<PlayPart> wider;
    if (part.aboveBpm) wider.push_back({part.pattern, part.hand});
    if (part.pattern && part.hand) {
        wider.push_back({part.pattern, std::nullopt, part.aboveBpm});
        wider.push_back({.hand = part.hand});
    }
    return wider;
}

bool isNarrowerPart(const PlayPart& part, const PlayPart& than) {
    return part != than && (!than.pattern || part.pattern == than.pattern) &&
           (!than.hand || part.hand == than.hand) && part.aboveBpm >= than.aboveBpm;
}

double shiftOf(const Finding& finding) {
    return finding.inside.errors.mean - finding.rest.errors.mean;
}

double missPercent(const PartFigures& figures) {
    return 100.0 * figures.score.count(Verdict::Miss) / std::max(figures.score.judged(), 1);
}

// How much of the part's gap in accuracy each fault would close if it were mended.
struct FaultShares {
    double shift = 0;
    double misses = 0;
    double releases = 0;
};

FaultShares faultSharesOf(PlacedPlay play, const Finding& finding) {
    const double restAccuracy = finding.rest.score.accuracy();
    const auto shift = static_cast<Millis>(std::lround(shiftOf(finding)));
    double byShift = 0;
    double byReleases = 0;
    PerLane<bool> headHit{};
    for (const PlacedJudgement& placed : play) {
        if (!finding.part.holds(placed)) continue;
        const Judgement& judgement = placed.judgement;
        const int points = verdictPoints(judgement.verdict);
        if (judgement.part == NotePart::Tail) {
            if (headHit[judgement.lane]) byReleases += restAccuracy - points;
            continue;
        }
        headHit[judgement.lane] = judgement.error.has_value();
        if (judgement.error) byShift += verdictPoints(verdictOfPress(*judgement.error - shift)) - points;
    }
    const double gap = restAccuracy - finding.inside.score.accuracy();
    const double lost = gap * finding.inside.score.judged();
    return {byShift / lost, (missPercent(finding.inside) - missPercent(finding.rest)) / gap,
            byReleases / lost};
}

// `level` is the chance that each of its two tests may take.
std::optional<Finding> tryPart(PlacedPlay play, const PlayPart& part, double level) {
    Finding finding{part, Finding::Fault::Uneven, figuresOf(play, part), figuresOf(play, part, false)};
    const double gap = finding.rest.score.accuracy() - finding.inside.score.accuracy();
    finding.cost = gap * finding.inside.score.judged() / static_cast<double>(play.size());
    if (gap < kLeastAccuracyGap || finding.cost < kLeastFindingCost) return std::nullopt;

    const FaultShares shares = faultSharesOf(play, finding);
    const bool late = shiftOf(finding) > 0;
    const auto chanceOfShift = [&](const PlayPart& within) {
        const double later = chanceOfPart(play, part, within, ErrorMeasure::Lateness);
        return 2 * (late ? later : 1 - later);
    };
    const auto chanceOfSize = [&](const PlayPart& within) {
        return chanceOfPart(play, part, within, ErrorMeasure::Size);
    };
    const double shiftChance = shares.shift >= 0.5 ? chanceOfShift({}) : 1;
    if (shiftChance > level && chanceOfSize({}) > level) return std::nullopt;

    const bool shifted = shiftChance <= kDetailChance;
    // A hand, a pattern or a speed is only named if it makes a difference of its own.
    for (const PlayPart& wider : widerParts(part)) {
        if ((shifted ? chanceOfShift(wider) : chanceOfSize(wider)) > kDetailChance) return std::nullopt;
    }
    if (shifted) {
        finding.fault = late ? Finding::Fault::Late : Finding::Fault::Early;
    } else if (shares.releases >= 0.5) {
        finding.fault = Finding::Fault::Releases;
    } else if (shares.misses >= 0.5) {
        finding.fault = Finding::Fault::Misses;
    }
    return finding;
}

}  // namespace

std::vector<Finding> findWeaknesses(std::span<const PlacedJudgement> play) {
    if (play.empty()) return {};
    const PartsToTry parts = partsToTry(play);
    std::vector<Finding> found;
    for (const std::vector<PlayPart>* family : {&parts.wide, &parts.narrow}) {
        for (const PlayPart& part : *family) {
            const double level = kFalseFindingShare / 2 / static_cast<double>(2 * family->size());
            if (const std::optional<Finding> finding = tryPart(play, part, level)) found.push_back(*finding);
        }
    }
    std::vector<Finding> findings;
    for (const Finding& finding : found) {
        const auto explainsIt = [&finding](const Finding& other) {
            return isNarrowerPart(other.part, finding.part) &&
                   other.cost >= kNarrowerCostShare * finding.cost;
        };
        if (std::ranges::none_of(found, explainsIt)) findings.push_back(finding);
    }
    std::ranges::stable_sort(findings, std::greater(), &Finding::cost);
    return findings;
}

std::optional<Pattern> weakestPattern(std::span<const Finding> findings) {
    for (const Finding& finding : findings) {
        if (finding.part.pattern) return finding.part.pattern;
    }
    return std::nullopt;
}

Message findingSentence(const Finding& finding) {
    const bool misses = finding.fault == Finding::Fault::Misses;
    return faultSentence(finding.part, finding.fault,
                         misses ? missPercent(finding.inside) : shiftOf(finding));
}

std::optional<TimeSpan> sectionToDrill(const Chart& map, Rate rate, std::span<const PlacedJudgement> play,
                                       const PlayPart& part) {
    std::vector<Judgement> judgements;
    for (const PlacedJudgement& placed : play) {
        if (part.holds(placed)) judgements.push_back(placed.judgement);
    }
    return weakestSection(map, rate, judgements);
}

}  // namespace koolkey
