
#include <cmath>
#include <optional>

#include "maker/listening/best.h"
#include "maker/listening/counting.h"
#include "maker/listening/pulse.h"

namespace koolkey::listening {
namespace {

// The share of its strikes' weight that a pulse must fit to be better than none.
constexpr double kLeastFit = 0.08;
constexpr double kLeastFitOfOtherTempo = 0.2;
// A new pulse must gain so many clear strikes. A search among random strikes finds nearly as much.
constexpr double kNewPulseCost = 7;
// Even a drum machine under a singer fits no more than this.
constexpr double kSureFit = 0.75;

struct PulseCandidate {
    Pulse pulse;
    Seconds span;
    // The pulse may be chosen within these seconds.
    Seconds reach;
    // It is below 1 for a pulse that fits, but is not the tempo heard there, such as four thirds of it.
    double trust = 1;
};

bool sameTempoInSomeOctave(double beatMs, double otherMs) {
    constexpr double kSameOctaves = 0.03;
    const double octaves = std::log2(beatMs / otherMs);
    return std::abs(octaves - std::round(octaves)) < kSameOctaves;
}

// Measures how far two pulses' lines come apart within the span.
double driftMs(const Pulse& one, const Pulse& other, Seconds span) {
    const Pulse& slow = one.beatMs > other.beatMs ? one : other;
    const Pulse& fast = one.beatMs > other.beatMs ? other : one;
    const double ratio = slow.beatMs / fast.beatMs;
    const double halfDrift =
        500.0 * span.count() * std::abs(ratio / std::exp2(std::round(std::log2(ratio))) - 1);
    const double line = span.middleMs() - slow.offsetMs(span.middleMs(), 1);
    return halfDrift + std::abs(fast.offsetMs(line, 4));
}

// Finds the seconds on both sides of `seed` over which the pulse gains most.
Seconds spanOfFit(const PulseFitter& fitter, const Pulse& pulse, Seconds seed, Seconds limits) {
    const auto gainAt = [&](int second) {
        return fitter.fit(pulse, second) - 2 * kLeastFit * fitter.weightIn({second, second + 1});
    };
    const int middle = (seed.first + seed.end) / 2;
    Seconds span{std::max(middle - 2, limits.first), std::min(middle + 2, limits.end)};
    double gain = 0;
    for (int second = span.end; second < limits.end; ++second) {
        gain += gainAt(second);
        if (gain <= 0) continue;
        span.end = second + 1;
        gain = 0;
    }
    gain = 0;
    for (int second = span.first - 1; second >= limits.first; --second) {
        gain += gainAt(second);
        if (gain <= 0) continue;
        span.first = second;
        gain = 0;
    }
    return span;
}

Pulse seedPulse(const PulseFitter& fitter, const TempoGuess& guess, Seconds seed) {
    Best<Pulse> best;
    for (const double stretch : {1.0, 0.996, 1.004}) {
        const Pulse pulse = fitter.refined(fitter.phased(guess.beatMs * stretch, seed), seed);
        best.offer(pulse, fitter.fit(pulse, seed));
    }
    return best.candidate;
}

// Each longer span gives the tempo exactly enough to reach the next.
PulseCandidate grown(const PulseFitter& fitter, Pulse pulse, Seconds seed) {
    constexpr double kLongestBreakMs = 40000;
    Seconds span = seed;
    for (double reachMs = kTempoReachMs;; reachMs *= 1.6) {
        const Seconds limits = fitter.around(seed.middleMs(), reachMs);
        span = spanOfFit(fitter, pulse, seed, limits);
        pulse = fitter.refined(fitter.turned(pulse, span), span);
        const double spanReachMs = 500.0 * span.count() + std::abs(span.middleMs() - seed.middleMs());
        if (limits.count() == fitter.whole().count() || reachMs > spanReachMs + kLongestBreakMs) {
            return {pulse, span, limits};
        }
    }
}

double trustIn(const PulseCandidate& candidate, const std::vector<TempoGuess>& guesses) {
    double agreeing = 1;
    double all = 1;
    for (const TempoGuess& guess : guesses) {
        if (guess.ms < 1000.0 * candidate.span.first || guess.ms > 1000.0 * candidate.span.end) continue;
        all += 1;
        agreeing += sameTempoInSomeOctave(guess.beatMs, candidate.pulse.beatMs) ? 1 : 0;
    }
    return 0.6 + 0.4 * agreeing / all;
}

std::vector<PulseCandidate> candidatePulses(const PulseFitter& fitter,
                                            const std::vector<TempoGuess>& guesses) {
    constexpr double kSameMs = 10;

    std::vector<PulseCandidate> candidates;
    for (const TempoGuess& guess : guesses) {
        const Seconds seed = fitter.around(guess.ms, kTempoReachMs);
        const Pulse pulse = seedPulse(fitter, guess, seed);
        const double fit = fitter.fit(pulse, seed);
        if (fit <= kLeastFit * fitter.weightIn(seed)) continue;
        const auto serves = [&](const PulseCandidate& known) {
            return known.reach.first <= seed.first && known.reach.end >= seed.end &&
                   sameTempoInSomeOctave(known.pulse.beatMs, pulse.beatMs) &&
                   fitter.fit(known.pulse, seed) > 0.85 * fit;
        };
        if (std::ranges::any_of(candidates, serves)) continue;
        PulseCandidate candidate = grown(fitter, pulse, seed);
        candidate.trust = trustIn(candidate, guesses);
        const auto same = [&](const PulseCandidate& known) {
            return known.span.first <= candidate.span.first && known.span.end >= candidate.span.end &&
                   std::abs(known.pulse.beatMs / candidate.pulse.beatMs - 1) < 0.1 &&
                   driftMs(known.pulse, candidate.pulse, candidate.span) < kSameMs;
        };
        if (std::ranges::none_of(candidates, same)) candidates.push_back(candidate);
    }
    return candidates;
}

// Finds the run of pulses, with gaps, that fits best when each has paid its cost.
std::vector<PulseSegment> bestRun(const PulseFitter& fitter, const std::vector<TempoGuess>& guesses) {
    const std::vector<PulseCandidate> candidates = candidatePulses(fitter, guesses);
    struct Ending {
        double gain = -INFINITY;
        const PulseCandidate* candidate = nullptr;
        int since = 0;
    };
    std::vector<Ending> running(candidates.size());
    std::vector<Ending> best{{.gain = 0}};
    for (int second = 0; second < fitter.whole().end; ++second) {
        const double fresh = best.back().gain - kNewPulseCost;
        const double weight = fitter.weightIn({second, second + 1});
        const double heardBeatMs =
            guesses[std::min<std::size_t>((1000 * second + kGuessEveryMs / 2) / kGuessEveryMs,
                                          guesses.size() - 1)]
                .beatMs;
        best.push_back({best.back().gain, nullptr, second});
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            const PulseCandidate& candidate = candidates[i];
            if (second < candidate.reach.first || second >= candidate.reach.end) continue;
            if (fresh > running[i].gain) running[i] = {fresh, &candidate, second};
            const bool heard = sameTempoInSomeOctave(candidate.pulse.beatMs, heardBeatMs);
            running[i].gain += candidate.trust * fitter.fit(candidate.pulse, second) -
                               (heard ? kLeastFit : kLeastFitOfOtherTempo) * weight;
            if (running[i].gain > best.back().gain) best.back() = running[i];
        }
    }
    std::vector<PulseSegment> segments;
    for (int end = fitter.whole().end; end > 0; end = best[end].since) {
        if (best[end].candidate) segments.push_back({best[end].candidate->pulse, {best[end].since, end}});
    }
    std::ranges::reverse(segments);
    return segments;
}

// Merges the two if one pulse does nearly as well. Soft and sharp sounds are timed a little apart, which is
// no reason for a second tempo line.
std::optional<PulseSegment> asOneSegment(const PulseFitter& fitter, const PulseSegment& one,
                                         const PulseSegment& next) {
    constexpr double kUnnoticedMs = 16;
    const Seconds both{one.span.first, next.span.end};
    const Pulse forwards = fitter.refined(one.pulse, both);
    const Pulse backwards = fitter.refined(next.pulse, both);
    const Pulse pulse = fitter.fit(forwards, both) >= fitter.fit(backwards, both) ? forwards : backwards;
    const auto lossIn = [&](const PulseSegment& part) {
        if (driftMs(pulse, part.pulse, part.span) < kUnnoticedMs) return 0.0;
        return 0.85 * fitter.fit(part.pulse, part.span) - fitter.fit(pulse, part.span);
    };
    if (std::max(lossIn(one), 0.0) + std::max(lossIn(next), 0.0) > kNewPulseCost / 2) return std::nullopt;
    // The longer one's count holds.
    const double beatMs = (one.span.count() > next.span.count() ? one : next).countedBeatMs();
    return PulseSegment{pulse, both, beatMs > 1.5 * pulse.beatMs};
}

// Most music is made at a whole or half BPM.
Pulse withRoundTempo(const PulseFitter& fitter, const PulseSegment& segment) {
    constexpr double kMostDriftMs = 12;
    const double middleMs = segment.span.middleMs();
    for (const double step : {1.0, 0.5}) {
        const double beatMs = 60000 / (step * std::round(60000 / segment.pulse.beatMs / step));
        const Pulse round{middleMs - segment.pulse.offsetMs(middleMs, 1), beatMs};
        if (driftMs(round, segment.pulse, segment.span) > kMostDriftMs) continue;
        const Pulse pulse = fitter.refined(round, segment.span, true);
        if (fitter.fit(pulse, segment.span) > 0.94 * fitter.fit(segment.pulse, segment.span)) return pulse;
    }
    return segment.pulse;
}

std::vector<PulseSegment> joinedWherePossible(const PulseFitter& fitter,
                                              const std::vector<PulseSegment>& segments) {
    std::vector<PulseSegment> fewer;
    for (PulseSegment segment : segments) {
        segment.pulse = fitter.refined(segment.pulse, segment.span);
        while (!fewer.empty()) {
            const std::optional<PulseSegment> joined = asOneSegment(fitter, fewer.back(), segment);
            if (!joined) break;
            segment = *joined;
            fewer.pop_back();
        }
        fewer.push_back(segment);
    }
    return fewer;
}

// Counts the longest segment, and the others outwards from it. Returns how sure the first count is.
double recountAll(const SongFeatures& song, const PulseFitter& fitter, std::vector<PulseSegment>& segments) {
    const auto longest =
        std::ranges::max_element(segments, {}, [](const PulseSegment& each) { return each.span.count(); });
    const double sureness = recount(song, fitter, 0, *longest);
    for (auto next = longest + 1; next != segments.end(); ++next)
        recount(song, fitter, next[-1].countedBeatMs(), *next);
    for (auto next = longest; next != segments.begin(); --next)
        recount(song, fitter, next->countedBeatMs(), next[-1]);
    return sureness;
}

}  // namespace

PulseSegments pulseAtBpm(const SongFeatures& song, double bpm) {
    constexpr double kLongestPulseMs = 536;
    const PulseFitter fitter(song);
    if (song.strikes.empty()) return {};
    const double beatMs = 60000 / bpm * std::exp2(std::floor(std::log2(kLongestPulseMs * bpm / 60000)));
    const Pulse pulse = fitter.refined(fitter.phased(beatMs, fitter.whole()), fitter.whole(), true);
    const double perfect = std::max(kSureFit * fitter.perfectFit(fitter.whole()), 1.0);
    return {{{pulse, fitter.whole(), 60000 / bpm > 1.5 * beatMs}},
            std::clamp(fitter.fit(pulse, fitter.whole()) / perfect, 0.0, 1.0)};
}

std::vector<PulseSegment> steadyPulses(const SongFeatures& song, const PulseFitter& fitter) {
    return joinedWherePossible(fitter, bestRun(fitter, trackTempo(song)));
}

PulseSegments findPulseSegments(const SongFeatures& song) {
    const PulseFitter fitter(song);
    PulseSegments segments{steadyPulses(song, fitter)};
    double fit = 0;
    for (const PulseSegment& segment : segments.list)
        fit += fitter.fit(segment.pulse, segment.span) - kNewPulseCost;
    constexpr double kLeastSteadiness = 0.2;
    if (fit > 0) segments.confidence = std::min(fit / (kSureFit * fitter.perfectFit(fitter.whole())), 1.0);
    if (segments.confidence < kLeastSteadiness) return {{}, segments.confidence};

    segments.confidence *= recountAll(song, fitter, segments.list);
    segments.list = joinedWherePossible(fitter, segments.list);
    for (PulseSegment& segment : segments.list) segment.pulse = withRoundTempo(fitter, segment);
    return segments;
}

}  // namespace koolkey::listening
