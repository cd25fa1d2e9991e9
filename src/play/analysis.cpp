#include "play/analysis.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace koolkey {
namespace {

std::size_t errorBin(Millis error) {
    const Millis fromEarliest = std::clamp(error + kPressWindows.bad, 0, 2 * kPressWindows.bad);
    return static_cast<std::size_t>((fromEarliest + PlayAnalysis::kBinMs / 2) / PlayAnalysis::kBinMs);
}

}  // namespace

ErrorStats errorStatsOf(std::vector<Millis> errors) {
    if (errors.empty()) return {};
    std::ranges::sort(errors);
    const auto count = static_cast<double>(errors.size());
    const double mean = std::accumulate(errors.begin(), errors.end(), 0.0) / count;
    double squares = 0;
    for (const Millis error : errors) squares += (error - mean) * (error - mean);
    return {.count = static_cast<int>(errors.size()),
            .mean = mean,
            .deviation = std::sqrt(squares / count),
            .median = (errors[(errors.size() - 1) / 2] + errors[errors.size() / 2]) / 2.0};
}

PlayAnalysis analysePlay(std::span<const Judgement> judgements) {
    PlayAnalysis analysis;
    std::vector<Millis> errors;
    PerLane<std::vector<Millis>> laneErrors;
    for (const Judgement& judgement : judgements) {
        analysis.lanes[judgement.lane].score.add(judgement.verdict);
        if (!judgement.error || judgement.part == NotePart::Tail) continue;
        const Millis error = *judgement.error;
        errors.push_back(error);
        laneErrors[judgement.lane].push_back(error);
        ++analysis.histogram[errorBin(error)];
        if (error < 0) ++analysis.early;
        if (error > 0) ++analysis.late;
    }
    analysis.errors = errorStatsOf(std::move(errors));
    for (int lane = 0; lane < kLaneCount; ++lane) {
        analysis.lanes[lane].errors = errorStatsOf(std::move(laneErrors[lane]));
    }
    return analysis;
}

}  // namespace koolkey
