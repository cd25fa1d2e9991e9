#include "play/score.h"

#include <algorithm>
#include <numeric>

namespace koolkey {
namespace {

// In percent, which keeps the score in whole numbers.
std::int64_t comboMultiplierPercent(int combo) {
    return std::int64_t{combo / 10} * 85 + 100;
}

std::int64_t pointsEarned(const Score& score) {
    std::int64_t points = 0;
    for (std::size_t i = 0; i < score.counts.size(); ++i) {
        points += std::int64_t{score.counts[i]} * verdictPoints(static_cast<Verdict>(i));
    }
    return points;
}

}  // namespace

std::string_view gradeName(Grade grade) {
    constexpr std::array<std::string_view, 6> kNames{"SS", "S", "A", "B", "C", "D"};
    return kNames[static_cast<std::size_t>(grade)];
}

void Score::add(Verdict verdict) {
    total += verdictPoints(verdict) * comboMultiplierPercent(combo) / 100;
    combo = verdict <= Verdict::Good ? combo + 1 : 0;
    maxCombo = std::max(maxCombo, combo);
    ++counts[static_cast<std::size_t>(verdict)];
}

int Score::judged() const {
    return std::accumulate(counts.begin(), counts.end(), 0);
}

double Score::multiplier() const {
    return static_cast<double>(comboMultiplierPercent(combo)) / 100;
}

double Score::accuracy() const {
    return judged() == 0 ? 100 : static_cast<double>(pointsEarned(*this)) / judged();
}

Grade Score::grade() const {
    constexpr std::array<std::int64_t, 5> kLowestAccuracy{99, 95, 90, 80, 70};
    for (std::size_t i = 0; i < kLowestAccuracy.size(); ++i) {
        if (pointsEarned(*this) >= kLowestAccuracy[i] * judged()) return static_cast<Grade>(i);
    }
    return Grade::D;
}

Lamp lampOf(const Score& score, bool failed) {
    if (failed || score.judged() == 0) return Lamp::None;
    // Without a life gauge any play reaches the end, so one of the lowest grade is no clear.
    if (score.maxCombo < score.judged() || score.minesHit > 0)
        return score.grade() == Grade::D ? Lamp::None : Lamp::Cleared;
    return score.count(Verdict::Kool) == score.judged() ? Lamp::AllKool : Lamp::FullCombo;
}

}  // namespace koolkey
