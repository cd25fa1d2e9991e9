#include "coach/play_advice.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "map_chooser.h"
#include "play/drill.h"

namespace koolkey {
namespace {

constexpr double kHopelessAccuracy = 60;
constexpr double kVeryGoodAccuracy = 95;
// From here on, no fault is worth more than a harder map.
constexpr double kFlawlessAccuracy = 99;
// A poor play is blamed on one part only if the rest of it reached this.
constexpr double kSoundRestAccuracy = 85;

// People differ from day to day by nearly this much, and an offset should not chase that.
constexpr Millis kLeastAdvisedOffsetMs = 10;
constexpr int kFewestPressesForOffset = 10;
constexpr double kLeastOffsetGain = 1;
constexpr double kLeastSectionCost = 0.5;

using PlacedSpan = std::span<const PlacedJudgement>;

// Tells whether every quarter of the play, each hand and each common pattern is off to the same side.
bool isOffThroughout(PlacedSpan play, const ErrorStats& errors) {
    std::vector<ErrorStats> parts;
    parts.reserve(4 + kHands.size());
    for (std::size_t quarter = 0; quarter < 4; ++quarter)
        parts.push_back(figuresOf(play.subspan(quarter * play.size() / 4, play.size() / 4), {}).errors);
    for (const Hand hand : kHands) parts.push_back(figuresOf(play, {.hand = hand}).errors);
    for (const Pattern pattern : kPatterns) parts.push_back(figuresOf(play, {pattern}).errors);
    return std::ranges::all_of(parts, [&](const ErrorStats& part) {
        return part.count * 8 < errors.count || part.median / errors.median >= 0.4;
    });
}

// Returns the points of accuracy that a corrected offset would give, or 0 if the offset is not at fault.
double offsetGain(PlacedSpan play, const ErrorStats& errors, Millis lateMs) {
    const bool sure = std::abs(lateMs) * std::sqrt(errors.count) >= 4 * errors.deviation;
    if (std::abs(lateMs) < kLeastAdvisedOffsetMs || !sure) return 0;
    if (!isOffThroughout(play, errors)) return 0;
    double gain = 0;
    for (const PlacedJudgement& placed : play) {
        const Judgement& judgement = placed.judgement;
        if (!judgement.error) continue;
        const HitWindows& windows = judgement.part == NotePart::Tail ? kReleaseWindows : kPressWindows;
        const Verdict centred =
            std::min(verdictWithin(windows, std::abs(*judgement.error - lateMs)), Verdict::Bad);
        gain += verdictPoints(centred) - verdictPoints(judgement.verdict);
    }
    return gain / static_cast<double>(play.size());
}

struct CostlyBars {
    TimeSpan span;
    double accuracy = 0;
    double restAccuracy = 0;
    double cost = 0;  // It is as Finding::cost.
};

// Some bars are always the worst. They are only named if they stand far out.
std::optional<CostlyBars> costlyBars(const Chart& map, const Performance& performance,
                                     std::span<const Judgement> judgements) {
    const Rate rate = performance.mods().rate;
    const std::optional<TimeSpan> span = weakestSection(map, rate, judgements);
    if (!span) return std::nullopt;
    Score inside;
    Score rest;
    for (const Judgement& judgement : judgements) {
        const Millis start = performance.chart().timing[judgement.lane][judgement.index].start;
        (start >= rate.realTime(span->from) && start <= rate.realTime(span->to) ? inside : rest)
            .add(judgement.verdict);
    }
    const double share = static_cast<double>(inside.judged()) / static_cast<double>(judgements.size());
    const double loss = 100 - inside.accuracy();
    const double restLoss = 100 - rest.accuracy();
    const double cost = (loss - restLoss) * share;
    const bool standsOut =
        loss >= 3 * restLoss && loss >= restLoss + 10 && 3 * loss * share >= restLoss * (1 - share);
    if (share > 0.5 || !standsOut || cost < kLeastSectionCost) return std::nullopt;
    return CostlyBars{*span, inside.accuracy(), rest.accuracy(), cost};
}

void adviseEasier(PlayAdvice& advice, Rate rate, double accuracy) {
    const Rate slower = rate.stepped(accuracy < kHopelessAccuracy ? -6 : (accuracy < 70 ? -4 : -3));
    advice.kind = AdviceKind::Easier;
    if (slower >= kSlowestSuggested) advice.rate = slower;
    advice.text = advice.rate ? msg("advice.slower", rateLabel(slower)) : msg("advice.easier");
}

void adviseHarder(PlayAdvice& advice, Rate rate, double accuracy) {
    const Rate faster = rate.stepped(accuracy >= kFlawlessAccuracy ? 3 : 2);
    // A tenth more of a first song is hardly felt.
    constexpr double kLeastRatingToSpeedUp = 4;
    advice.kind = AdviceKind::Harder;
    if (faster <= kFastestSuggested && advice.rating >= kLeastRatingToSpeedUp) advice.rate = faster;
    advice.text = advice.rate ? msg("advice.faster", rateLabel(faster)) : msg("advice.harder");
}

}  // namespace

std::string_view adviceKindName(AdviceKind kind) {
    constexpr std::array kNames{"offset", "easier", "weakness", "section", "harder", "steady"};
    return kNames[static_cast<std::size_t>(kind)];
}

PlayAdvice adviseAfter(const Chart& map, const Performance& performance, std::span<const Stall> stalls) {
    const Rate rate = performance.mods().rate;
    const std::vector<Judgement> judgements =
        withoutStalls(performance.judgements(), performance.edges(), stalls);
    const ChartPatterns patterns = findPatterns(performance.chart());
    const std::vector<PlacedJudgement> play = placeJudgements(performance.chart(), patterns, judgements);
    const PartFigures whole = figuresOf(play, {});
    const double accuracy = whole.score.accuracy();

    PlayAdvice advice{.rating = patterns.rating, .findings = findWeaknesses(play)};
    if (whole.errors.count >= kFewestPressesForOffset)
        advice.lateMs = static_cast<Millis>(std::lround(whole.errors.median));
    const Finding* finding = advice.findings.empty() ? nullptr : &advice.findings.front();
    std::optional<CostlyBars> bars = costlyBars(map, performance, judgements);
    // One stumble may lie in a pattern, and a weak pattern may fill only a few bars.
    if (finding && bars && bars->cost > 1.5 * finding->cost) finding = nullptr;
    if (finding) {
        bars.reset();
        advice.drilled = finding->part;
    }
    advice.drill = sectionToDrill(map, rate, play, advice.drilled);

    const bool failedInStall = performance.failed() && !performance.judgements().empty() &&
                               (judgements.empty() || judgements.back() != performance.judgements().back());
    // In a course, a stumble ends a map that was begun with little life.
    const bool stumbled = 2 * performance.mods().lifeLost > kFullLife && advice.drill;
    const bool ranOut = performance.life() <= 0 && performance.failed() && !failedInStall && !stumbled;
    const double cost = finding ? finding->cost : (bars ? bars->cost : 0);
    const bool onePartFailed = bars ? bars->restAccuracy >= kSoundRestAccuracy
                                    : finding && finding->rest.score.accuracy() >= kSoundRestAccuracy &&
                                          finding->inside.score.judged() < 1.5 * finding->rest.score.judged();
    const bool beyond = ranOut || accuracy < (onePartFailed ? kHopelessAccuracy : kPoorAccuracy);
    // Someone who cannot keep up is late too, and no offset mends that.
    const double leastGain = std::max(kLeastOffsetGain, beyond ? (100 - accuracy) / 5 : cost);

    if (4 * judgements.size() < performance.judgements().size() || (failedInStall && !beyond)) {
        advice.text = msg("advice.stalled");
    } else if (offsetGain(play, whole.errors, advice.lateMs) >= leastGain) {
        advice.kind = AdviceKind::Offset;
        advice.text = msg(advice.lateMs > 0 ? "advice.late" : "advice.early", std::abs(advice.lateMs));
    } else if (beyond) {
        adviseEasier(advice, rate, accuracy);
        if (performance.edges().empty()) advice.text = msg("advice.no_keys");
    } else if (finding && accuracy < kFlawlessAccuracy) {
        advice.kind = AdviceKind::Weakness;
        advice.text = findingSentence(*finding);
    } else if (bars && accuracy < kFlawlessAccuracy) {
        advice.kind = AdviceKind::Section;
        advice.text =
            msg("advice.section", formatMinutes(std::max(bars->span.from, 0)), formatMinutes(bars->span.to),
                std::lround(bars->accuracy), std::lround(bars->restAccuracy));
    } else if (performance.failed() && advice.drill) {
        advice.kind = AdviceKind::Section;
        const Millis end = static_cast<Millis>(performance.lastEventTime() * rate.factor());
        advice.drilled = {};
        advice.drill = weakestSection(map, rate, std::span(judgements).last(1)).value_or(*advice.drill);
        advice.text = msg("advice.sudden_death", formatMinutes(end));
    } else if (accuracy >= kVeryGoodAccuracy) {
        adviseHarder(advice, rate, accuracy);
    } else {
        advice.text = msg("advice.steady");
    }
    return advice;
}

}  // namespace koolkey
