#include "play/chance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <tuple>
#include <vector>

// Ranks are modelled as a level for each group, plus a drift that fades with time, plus noise. How strong and
// how slow the drift is cannot be known from one play, so the p-value is averaged over the possibilities,
// each weighted by how well it explains the play. See docs/internals/breakdown.md.
namespace koolkey {
namespace {

// The drifts range from a stumble to tiring.
constexpr std::array kDriftLengthsMs{1500.0, 5000.0, 15'000.0, 45'000.0};
// The drift's variance, in units of the noise's.
constexpr std::array kDriftStrengths{0.0, 0.1, 0.3, 1.0, 3.0, 10.0};

// By rank, one disaster counts for no more than any other bad moment. Ties are broken at random, or a single
// slip in an otherwise exact play would stand out without limit.
std::vector<double> ranksOfReadings(std::span<const Reading> readings) {
    std::mt19937 random;  // It is unseeded, so that the same play gives the same answer.
    std::vector<std::tuple<double, std::uint32_t, std::size_t>> order;
    order.reserve(readings.size());
    for (std::size_t i = 0; i < readings.size(); ++i)
        order.emplace_back(readings[i].value, static_cast<std::uint32_t>(random()), i);
    std::ranges::sort(order);
    std::vector<double> ranks(readings.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        ranks[std::get<2>(order[rank])] = static_cast<double>(rank);
    return ranks;
}

// Student's upper tail, by Wallace's approximation.
double studentTail(double t, double freedom) {
    const double z = std::sqrt((freedom - 0.5) * std::log1p(t * t / freedom));
    return std::erfc(std::copysign(z, t) / std::numbers::sqrt2) / 2;
}

struct DriftFit {
    double logLikelihood = 0;  // It is the restricted likelihood, so the two levels do not inflate it.
    double chance = 0;
};

// Generalised least squares. A Kalman filter takes the drift out of the constant, the group and the rank.
// `kept` is how much of the drift is left at each reading from the one before.
DriftFit fitWithDrift(std::span<const Reading> readings, std::span<const double> ranks,
                      std::span<const double> kept, double strength) {
    std::array<double, 3> drift{};
    std::array<std::array<double, 3>, 3> sums{};
    double doubt = strength;
    double logDeterminant = 0;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        doubt = strength + kept[i] * kept[i] * (doubt - strength);
        const double variance = doubt + 1;
        std::array<double, 3> news{1, readings[i].inside ? 1.0 : 0.0, ranks[i]};
        for (std::size_t a = 0; a < 3; ++a) {
            news[a] -= kept[i] * drift[a];
            drift[a] = kept[i] * drift[a] + news[a] * doubt / variance;
            for (std::size_t b = 0; b <= a; ++b) sums[a][b] += news[a] * news[b] / variance;
        }
        doubt /= variance;
        logDeterminant += std::log(variance);
    }
    const auto centred = [&sums](std::size_t a, std::size_t b) {
        return sums[a][b] - sums[a][0] * sums[b][0] / sums[0][0];
    };
    const double difference = centred(2, 1) / centred(1, 1);
    const double unexplained = centred(2, 2) - difference * centred(2, 1);
    const double freedom = static_cast<double>(readings.size()) - 2;
    return {-(logDeterminant + std::log(sums[0][0] * centred(1, 1)) + freedom * std::log(unexplained)) / 2,
            studentTail(difference * std::sqrt(centred(1, 1) * freedom / unexplained), freedom)};
}

}  // namespace

double chanceOfHigher(std::span<const Reading> readings) {
    const auto inside = std::ranges::count(readings, true, &Reading::inside);
    if (std::min(inside, std::ssize(readings) - inside) < kFewestReadings) return 0.5;

    const std::vector<double> ranks = ranksOfReadings(readings);
    std::vector<double> kept(readings.size());
    std::vector<DriftFit> fits;
    for (const double length : kDriftLengthsMs) {
        for (std::size_t i = 1; i < readings.size(); ++i)
            kept[i] = std::exp((readings[i - 1].timeMs - readings[i].timeMs) / length);
        for (const double strength : kDriftStrengths)
            fits.push_back(fitWithDrift(readings, ranks, kept, strength));
    }
    const double best = std::ranges::max(fits, {}, &DriftFit::logLikelihood).logLikelihood;
    double weights = 0;
    double chance = 0;
    for (const DriftFit& fit : fits) {
        const double weight = std::exp(fit.logLikelihood - best);
        weights += weight;
        chance += weight * fit.chance;
    }
    return chance / weights;
}

}  // namespace koolkey
