#include "maker/listening/pulse.h"
#include "maker/listening/best.h"

#include <cmath>
#include <cstdint>
#include <numeric>

namespace koolkey::listening {
namespace {

// A strike further than this from a line is not on it.
constexpr double kOnLineMs = 22;

double bumpAt(double offsetMs) {
    const double inside = std::max(1 - offsetMs * offsetMs / (kOnLineMs * kOnLineMs), 0.0);
    return inside * inside;
}

}  // namespace

double Pulse::offsetMs(double ms, int parts) const {
    // Truncation rounds down only what is positive, and is much quicker than floor.
    constexpr double kFarAhead = 1 << 22;
    const double lines = (ms - originMs) * parts / beatMs + kFarAhead;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is positive.
    return (lines - static_cast<double>(static_cast<std::int64_t>(lines + 0.5))) * beatMs / parts;
}

std::vector<double> Pulse::linesIn(Seconds span) const {
    const double first = std::ceil((1000.0 * span.first - originMs) / beatMs);
    std::vector<double> lines;
    for (int i = 0; shifted(first + i).originMs < 1000.0 * span.end; ++i)
        lines.push_back(shifted(first + i).originMs);
    return lines;
}

double closeness(const Pulse& pulse, double ms, int parts) {
    constexpr double kBumpArea = kOnLineMs * 16 / 15;
    const double chance = std::min(kBumpArea * parts / pulse.beatMs, 0.6);
    return (bumpAt(pulse.offsetMs(ms, parts)) - chance) / (1 - chance);
}

Parts bestParts(const Pulse& pulse, std::span<const Strike> strikes) {
    // Triplets are the rarer, and being free to choose them would flatter a pulse that fits nothing.
    constexpr double kTripletCost = 0.15;
    constexpr double kShortestPartMs = 55;
    Parts best;
    for (const int parts : {4, 3, 6}) {
        if (parts == 6 && pulse.beatMs / parts < kShortestPartMs) break;
        double sum = 0;
        for (const Strike& strike : strikes) {
            sum += strike.weight * (closeness(pulse, strike.ms, parts) - (parts == 4 ? 0 : kTripletCost));
        }
        if (parts == 4 || sum > best.fit) best = {parts, sum};
    }
    return best;
}

PulseFitter::PulseFitter(const SongFeatures& song) : strikes_(song.strikes) {
    for (int ms = 0; ms < song.lengthMs() + 1000; ms += 1000) {
        const auto first = std::ranges::lower_bound(strikes_, static_cast<double>(ms), {}, &Strike::ms);
        starts_.push_back(static_cast<std::size_t>(first - strikes_.begin()));
    }
    constexpr int kRandomPulses = 32;
    luck_.resize(static_cast<std::size_t>(whole().end));
    for (int i = 0; i < kRandomPulses; ++i) {
        const Pulse random{-1e5, 300 + 5.37 * i};
        for (int second = 0; second < whole().end; ++second)
            luck_[second] += partsIn(random, second).fit / kRandomPulses;
    }
}

Seconds PulseFitter::around(double ms, double reachMs) const {
    const auto second = [this](double time) {
        return std::clamp(static_cast<int>(time / 1000), 0, whole().end);
    };
    return {second(ms - reachMs), second(ms + reachMs)};
}

std::span<const Strike> PulseFitter::strikesIn(Seconds span) const {
    return std::span(strikes_).subspan(starts_[span.first], starts_[span.end] - starts_[span.first]);
}

double PulseFitter::weightIn(Seconds span) const {
    double weight = 0;
    for (const Strike& strike : strikesIn(span)) weight += strike.weight;
    return weight;
}

double PulseFitter::perfectFit(Seconds span) const {
    return weightIn(span) - std::accumulate(luck_.begin() + span.first, luck_.begin() + span.end, 0.0);
}

double PulseFitter::fit(const Pulse& pulse, Seconds span) const {
    double sum = 0;
    for (int second = span.first; second < span.end; ++second) sum += fit(pulse, second);
    return sum;
}

Pulse PulseFitter::bestOfShifts(const Pulse& pulse, Seconds span, int shifts) const {
    Best<Pulse> best{pulse, fit(pulse, span)};
    for (int shift = 1; shift < shifts; ++shift) {
        const Pulse tried = pulse.shifted(static_cast<double>(shift) / shifts);
        best.offer(tried, fit(tried, span));
    }
    return best.candidate;
}

Pulse PulseFitter::phased(double beatMs, Seconds span) const {
    constexpr int kPhases = 60;
    return bestOfShifts({span.middleMs(), beatMs}, span, kPhases);
}

Pulse PulseFitter::turned(const Pulse& pulse, Seconds span) const {
    return bestOfShifts(pulse, span, 12);
}

Pulse PulseFitter::refined(Pulse pulse, Seconds span, bool keepTempo) const {
    constexpr int kRounds = 5;
    // Holds the tempo where there are too few strikes to tell it, in ms squared.
    constexpr double kTempoInertia = 1e6;
    for (int round = 0; round < kRounds; ++round) {
        double weights = 0, times = 0, offsets = 0, squares = 0, products = 0;
        for (int second = span.first; second < span.end; ++second) {
            const int parts = partsIn(pulse, second).count;
            for (const Strike& strike : strikesIn({second, second + 1})) {
                const double offset = pulse.offsetMs(strike.ms, parts);
                const double weight = strike.weight * bumpAt(0.75 * offset);
                const double time = strike.ms - span.middleMs();
                weights += weight;
                times += weight * time;
                offsets += weight * offset;
                squares += weight * time * time;
                products += weight * time * offset;
            }
        }
        if (weights <= 0) break;
        const double spread = squares - times * times / weights + kTempoInertia;
        const double slope = keepTempo ? 0 : (products - times * offsets / weights) / spread;
        pulse.originMs += offsets / weights + slope * (pulse.originMs - span.middleMs() - times / weights);
        pulse.beatMs *= 1 + slope;
    }
    return pulse;
}

}  // namespace koolkey::listening
