
#include <cmath>

#include "maker/listening/cues.h"
#include "maker/listening/pulse.h"
#include "maker/listening/steps.h"

namespace koolkey::listening {
namespace {

// A bar line may move by any of these shifts, and by a few steps more or less than the line before.
constexpr double kShiftStepMs = 4;
constexpr int kNoShift = 20;
constexpr int kShifts = 2 * kNoShift + 1;
constexpr int kMostStepsInBar = 8;

// Moves the bar lines of one section.
class BarBender {
public:
    BarBender(const SongFeatures& song, const TempoSection& section, double lengthMs)
        : strikes_(song.strikes),
          section_(section),
          barMs_(section.beatsInBar * section.beatMs),
          bars_(static_cast<int>(lengthMs / barMs_ + 0.25)) {}

    // Returns no sections unless they fit `leastGain` times better than the straight grid.
    std::vector<TempoSection> bent(double leastGain) const {
        const std::vector<int> shifts = bestShifts();
        std::vector<TempoSection> sections;
        double gain = 0;
        for (int bar = 0; bar < bars_; ++bar) {
            gain += fit(bar, shifts[bar], shifts[bar + 1]) - leastGain * fit(bar, kNoShift, kNoShift);
            if (bar > 0 && shifts[bar + 1] - shifts[bar] == shifts[bar] - shifts[bar - 1]) continue;
            sections.push_back(shiftedBar(bar, shifts[bar], shifts[bar + 1]));
        }
        if (gain <= 0) sections.clear();
        return sections;
    }

private:
    // Picks a shift for each bar line up to the last whole bar's end, by the Viterbi algorithm.
    std::vector<int> bestShifts() const {
        constexpr double kSquaredStepCost = 0.02;
        constexpr double kShiftCost = 0.01;
        std::vector<std::array<int, kShifts>> cameFrom(static_cast<std::size_t>(bars_));
        std::array<double, kShifts> totals{};
        for (int bar = 0; bar < bars_; ++bar) {
            const std::array<double, kShifts> before = totals;
            totals.fill(-HUGE_VAL);
            for (int from = 0; from < kShifts; ++from) {
                const int last = std::min(from + kMostStepsInBar, kShifts - 1);
                for (int to = std::max(from - kMostStepsInBar, 0); to <= last; ++to) {
                    const double cost =
                        kSquaredStepCost * (to - from) * (to - from) + kShiftCost * std::abs(to - kNoShift);
                    const double total = before[from] + fit(bar, from, to) - cost;
                    if (total <= totals[to]) continue;
                    totals[to] = total;
                    cameFrom[bar][to] = from;
                }
            }
        }
        std::vector<int> shifts(cameFrom.size() + 1);
        shifts.back() = static_cast<int>(std::ranges::max_element(totals) - totals.begin());
        for (int bar = bars_ - 1; bar >= 0; --bar) shifts[bar] = cameFrom[bar][shifts[bar + 1]];
        return shifts;
    }

    double fit(int bar, int from, int to) const {
        const TempoSection shifted = shiftedBar(bar, from, to);
        // The strikes keep to the same lines when the player asks for half or double the tempo.
        const double octaves = std::floor(std::log2(kLongestCueBeatMs / section_.beatMs));
        const auto firstIn = [this](int whichBar) {
            return std::ranges::lower_bound(strikes_, lineMs(whichBar, kNoShift) - section_.beatMs / 8, {},
                                            &Strike::ms);
        };
        return bestParts({shifted.startMs, shifted.beatMs * std::exp2(octaves)},
                         {firstIn(bar), firstIn(bar + 1)})
            .fit;
    }

    TempoSection shiftedBar(int bar, int from, int to) const {
        const double startMs = lineMs(bar, from);
        return {startMs, (lineMs(bar + 1, to) - startMs) / section_.beatsInBar, section_.beatsInBar};
    }

    double lineMs(int bar, int shift) const {
        return section_.startMs + bar * barMs_ + (shift - kNoShift) * kShiftStepMs;
    }

    const std::vector<Strike>& strikes_;
    TempoSection section_;
    double barMs_;
    int bars_;
};

bool driftsInto(const TempoSection& one, const TempoSection& other) {
    const double change = std::abs(one.beatMs / other.beatMs - 1);
    return change > 1e-4 && change < 0.05;
}

}  // namespace

std::vector<TempoSection> followingDrift(const SongFeatures& song,
                                         const std::vector<TempoSection>& sections) {
    // Loose playing to a click gains up to a quarter, and should keep its one tempo. So less than that counts
    // only for a short section beside one of nearly its tempo.
    constexpr double kGainOfSureDrift = 1.35;
    constexpr double kGainOfLikelyDrift = 1.03;
    constexpr double kShortSectionMs = 45000;
    std::vector<TempoSection> followed;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const TempoSection& section = sections[i];
        const double lengthMs = endOfSection(sections, i, song.lengthMs()) - section.startMs;
        const bool likely =
            lengthMs < kShortSectionMs && ((i > 0 && driftsInto(sections[i - 1], section)) ||
                                           (i + 1 < sections.size() && driftsInto(section, sections[i + 1])));
        const std::vector<TempoSection> bent =
            BarBender(song, section, lengthMs).bent(likely ? kGainOfLikelyDrift : kGainOfSureDrift);
        if (bent.empty()) followed.push_back(section);
        followed.insert(followed.end(), bent.begin(), bent.end());
    }
    if (TempoSection& first = followed.front(); first.startMs > 0)
        first.startMs -= first.beatsInBar * first.beatMs;
    return followed;
}

}  // namespace koolkey::listening
