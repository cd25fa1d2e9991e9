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
    // Add it to the offset that was in use. There is none if there were too few hits to tell.
    std::optional<Millis> suggestedOffset;
};

PlayAnalysis analysePlay(std::span<const Judgement> judgements);

// Compares a play in progress with a personal best, after the same number of judgements.
class Pace {
public:
    // A positive lead means that the play is ahead.
    struct Lead {
        std::int64_t score = 0;
        double accuracy = 0;
    };

    explicit Pace(std::span<const Judgement> best);
    // It takes O(1). Returns nothing once the play has gone further than the best did.
    std::optional<Lead> leadOf(const Score& current) const;

private:
    std::vector<Lead> bestAfter_;
};

}  // namespace koolkey
