#include "coach/report.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "loss_model.h"

namespace koolkey {
namespace {

// Enough to be sure, and few enough for a weakness that is mended to go.
constexpr std::size_t kMostPlaysCompared = 120;
constexpr std::size_t kMostPlaysOfOneMap = 6;
// Notes below this share of the player's level, or of their chart's rating, hardly tell patterns apart.
// Plays of such charts only make up the number, when the others are too few to show anything.
constexpr double kEasyShare = 0.5;
constexpr std::size_t kEnoughPlaysCompared = 40;

constexpr int kFewestInLossSample = 12;
constexpr int kFewestPlaysOfWeakness = 3;
// Added to the points lost, so that 99.9% is not ten times as good as 99%.
constexpr double kLossFloor = 2;
// Seven patterns are tried, and one of them passes by chance about once in twenty-five times.
constexpr double kSureDeviations = 2.5;
// Less than 16% more lost points is not worth working on.
constexpr double kLeastLossExcess = 0.15;

using PlaysByMap = std::map<MapKey, std::vector<const Play*>>;

// Adds the latest easy plays, or the latest others, up to their limit. True if it found any.
bool choosePlays(PlaySpan plays, double level, bool easy, PlaysByMap& chosen) {
    std::size_t count = 0;
    for (const auto& [map, ofMap] : chosen) count += ofMap.size();
    const std::size_t before = count;
    const std::size_t most = easy ? kEnoughPlaysCompared : kMostPlaysCompared;
    for (auto each = plays.rbegin(); each != plays.rend() && count < most; ++each) {
        const Play& play = **each;
        if (play.evidence.passages.empty() || (play.evidence.rating < kEasyShare * level) != easy) continue;
        std::vector<const Play*>& ofMap = chosen[play.summary.map];
        if (ofMap.size() == kMostPlaysOfOneMap) continue;
        ofMap.push_back(&play);
        ++count;
    }
    return count > before;
}

// A sample for each pattern's hard notes, and one for its others.
void addLossSamples(const PlayEvidence& evidence, int play, std::vector<LossSample>& samples) {
    constexpr double kHardShare = 0.8;
    PerPattern<std::array<LossSample, 2>> sums{};
    for (const Passage& passage : evidence.passages) {
        if (passage.rating < kEasyShare * evidence.rating) continue;
        LossSample& sum =
            sums[patternIndex(passage.pattern)][passage.rating < kHardShare * evidence.rating ? 0 : 1];
        sum.judged += passage.judged;
        sum.logRating += std::log(static_cast<double>(passage.rating)) * passage.judged;
        sum.logLoss += (100.0 - passage.accuracy) * passage.judged;
    }
    for (const Pattern pattern : kPatterns) {
        for (const LossSample& sum : sums[patternIndex(pattern)]) {
            if (sum.judged < kFewestInLossSample) continue;
            samples.push_back({play, pattern, sum.logRating / sum.judged,
                               std::log(sum.logLoss / sum.judged + kLossFloor), sum.judged});
        }
    }
}

struct PatternTally {
    int plays = 0;
    int lastPlay = -1;
    double judged = 0;
    double loss = 0;  // With its floor, over all that was judged.
};

// Also moves the ratings so that the usual one is 0.
PerPattern<PatternTally> tallyAndCentre(std::vector<std::vector<LossSample>>& maps) {
    PerPattern<PatternTally> tallies;
    double ratings = 0;
    double judged = 0;
    for (const std::vector<LossSample>& samples : maps) {
        for (const LossSample& sample : samples) {
            PatternTally& tally = tallies[patternIndex(sample.pattern)];
            if (std::exchange(tally.lastPlay, sample.play) != sample.play) ++tally.plays;
            tally.judged += sample.judged;
            tally.loss += std::exp(sample.logLoss) * sample.judged;
            ratings += sample.logRating * sample.judged;
            judged += sample.judged;
        }
    }
    for (std::vector<LossSample>& samples : maps) {
        for (LossSample& sample : samples) sample.logRating -= ratings / judged;
    }
    return tallies;
}

std::optional<Weakness> weaknessIn(const PlaysByMap& chosen) {
    std::vector<std::vector<LossSample>> maps;
    int playCount = 0;
    for (const auto& [map, ofMap] : chosen) {
        std::vector<LossSample> samples;
        for (const Play* play : ofMap) addLossSamples(play->evidence, playCount++, samples);
        if (!samples.empty()) maps.push_back(std::move(samples));
    }
    const PerPattern<PatternTally> tallies = tallyAndCentre(maps);
    const auto wellKnown = [](const PatternTally& tally) { return tally.plays >= kFewestPlaysOfWeakness; };
    if (std::ranges::count_if(tallies, wellKnown) < 2) return std::nullopt;

    const PerPattern<LossExcess> excess = fitLossExcess(maps);
    std::optional<Weakness> weakest;
    double most = kLeastLossExcess;
    for (const Pattern pattern : kPatterns) {
        const PatternTally& tally = tallies[patternIndex(pattern)];
        const auto [mean, deviation] = excess[patternIndex(pattern)];
        if (!wellKnown(tally) || mean < kSureDeviations * deviation || mean < most) continue;
        most = mean;
        const double loss = tally.loss / tally.judged;
        weakest = {pattern, 100 + kLossFloor - loss,
                   std::min(100 + kLossFloor - loss / std::exp(mean), 100.0)};
    }
    return weakest;
}

}  // namespace

std::optional<Weakness> findWeakness(PlaySpan plays, double level) {
    PlaysByMap chosen;
    for (const bool easy : {false, true}) {
        if (!choosePlays(plays, level, easy, chosen)) continue;
        if (const std::optional<Weakness> weakness = weaknessIn(chosen)) return weakness;
    }
    return std::nullopt;
}

}  // namespace koolkey
