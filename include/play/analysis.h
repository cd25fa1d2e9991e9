#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/lanes.h"
#include "play/score.h"

namespace koolkey {

// Statistics of the presses that hit. Releases are left out: they have other windows and other habits.
struct ErrorStats {
    int count = 0;
    double mean = 0;
    double deviation = 0;
    double median = 0;
};

ErrorStats errorStatsOf(std::vector<Millis> errors);

struct PartFigures {
    Score score;  // The lane or other part is scored as if it were played alone.
    ErrorStats errors;
};

struct PlayAnalysis {
    // Bin i is centred on an error of (i - kMiddleBin) * kBinMs; together they cover the Bad window.
    static constexpr int kBinMs = 5;
    static constexpr int kMiddleBin = kPressWindows.bad / kBinMs;

    ErrorStats errors;
    int early = 0;
    int late = 0;
    std::array<int, 2 * kMiddleBin + 1> histogram{};
    PerLane<PartFigures> lanes;
};

PlayAnalysis analysePlay(std::span<const Judgement> judgements);

}  // namespace koolkey
