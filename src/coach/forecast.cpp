#include "coach/forecast.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace koolkey {
namespace {

constexpr std::size_t kFewestForecastPlays = 3;
constexpr std::size_t kMostForecastPlays = 80;
// Players improve, so a play counts half as much as one that came so many plays later.
constexpr double kForecastHalfLife = 25;
// Mashing still scores something.
constexpr double kMostForecastLoss = 75;
// It is added to the points lost, so that 99.9% is not ten times as good as 99%.
constexpr double kForecastLossFloor = 2;
// A play's logarithmic loss is usually about this far from the curve.
constexpr double kForecastNoise = 0.2;
constexpr std::size_t kFirstPatternTerm = 3;

struct ChartMix {
    double logRating = 0;
    PerPattern<double> weights{};
};

// The main pattern is that of the hard parts, so it weighs more than its share of the notes.
ChartMix chartMixOf(double rating, Pattern main, PerPattern<double> notes) {
    const double total = std::max(std::accumulate(notes.begin(), notes.end(), 0.0), 1e-9);
    for (double& each : notes) each *= 0.7 / total;
    notes[patternIndex(main)] += 0.3;
    return {std::log(std::max(rating, 0.1)), notes};
}

double logLossOn(const ChartMix& chart, std::span<const double> curve) {
    const double felt = std::inner_product(chart.weights.begin(), chart.weights.end(),
                                           curve.begin() + kFirstPatternTerm, chart.logRating);
    const double unbounded = std::exp(curve[0]) + 10 * std::exp(std::exp(curve[2]) * (felt - curve[1]));
    return std::log(kMostForecastLoss * (1 - std::exp(-unbounded / kMostForecastLoss)) + kForecastLossFloor);
}

struct ForecastSample {
    MapKey map;
    ChartMix chart;
    double logLoss = 0;
    double weight = 0;
};

std::vector<ForecastSample> forecastSamplesOf(PlaySpan plays) {
    std::vector<ForecastSample> samples;
    for (const SharedPlay& play : plays | std::views::reverse) {
        if (play->summary.failed || !play->isWhollyStudied()) continue;
        PerPattern<double> notes{};
        for (const Passage& passage : play->evidence.passages)
            notes[patternIndex(passage.pattern)] += passage.judged;
        const double loss = std::clamp(100 - play->accuracyWithoutStalls(), 0.0, kMostForecastLoss);
        samples.push_back({play->summary.map, chartMixOf(play->evidence.rating, play->evidence.main, notes),
                           std::log(loss + kForecastLossFloor),
                           std::exp2(-static_cast<double>(samples.size()) / kForecastHalfLife)});
        if (samples.size() == kMostForecastPlays) break;
    }
    return samples;
}

}  // namespace

std::optional<Forecast> Forecast::from(PlaySpan plays) {
    const std::vector<ForecastSample> samples = forecastSamplesOf(plays);
    if (samples.size() < kFewestForecastPlays) return std::nullopt;

    // What the plays leave open is taken to be as it is for most players, who play near their limit.
    Curve usual{std::log(3.0), 0.2, std::log(3.0)};
    for (const ForecastSample& sample : samples)
        usual[1] += sample.chart.logRating / static_cast<double>(samples.size());
    Curve spread{1.2, 0.6, 0.35};
    std::fill(spread.begin() + kFirstPatternTerm, spread.end(), 0.12);
    const auto misfitOf = [&](const Curve& curve) {
        double misfit = 0;
        for (std::size_t i = 0; i < curve.size(); ++i)
            misfit += std::pow((curve[i] - usual[i]) / spread[i], 2) / 2;
        // A play that is far off pulls no harder than one that is a little off.
        for (const ForecastSample& sample : samples)
            misfit += 2 * sample.weight *
                      std::hypot(1, (sample.logLoss - logLossOn(sample.chart, curve)) / kForecastNoise);
        return misfit;
    };

    // This is a compass search, with a step for each term that grows while it helps.
    Forecast forecast;
    Curve& curve = forecast.curve_ = usual;
    Curve steps = spread;
    double least = misfitOf(curve);
    for (int round = 0; round < 40; ++round) {
        for (std::size_t i = 0; i < curve.size(); ++i) {
            Curve tried = curve;
            tried[i] += steps[i] / 2;
            const double misfit = misfitOf(tried);
            steps[i] *= misfit < least ? 1.5 : -0.6;
            if (misfit >= least) continue;
            least = misfit;
            curve = tried;
        }
    }
    for (const ForecastSample& sample : samples | std::views::reverse) {
        double& misfit = forecast.misfits_[sample.map];
        misfit += 0.6 * (sample.logLoss - logLossOn(sample.chart, curve) - misfit);
    }
    return forecast;
}

double Forecast::accuracyOn(const MapInfo& map, Rate rate) const {
    PerPattern<double> notes{};
    std::ranges::copy(map.patternPercents, notes.begin());
    const auto played = misfits_.find(map.key);
    const double logLoss = logLossOn(chartMixOf(map.rating(rate), map.pattern, notes), curve_) +
                           (played == misfits_.end() ? 0 : played->second);
    return std::clamp(100 + kForecastLossFloor - std::exp(logLoss), 100 - kMostForecastLoss, 100.0);
}

}  // namespace koolkey
