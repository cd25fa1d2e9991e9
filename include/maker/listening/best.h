#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace koolkey::listening {

// Keeps the first of the candidates with the highest score.
template <class Candidate>
struct Best {
    Candidate candidate{};
    double score = -HUGE_VAL;

    void offer(const Candidate& other, double itsScore) {
        if (itsScore > score) *this = {other, itsScore};
    }
};

template <class Values>
std::size_t indexOfMax(const Values& values) {
    return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

// Runs the Viterbi algorithm: it picks one of `kChoices` for each step, so that the sum of `gain(step,
// choice)` is greatest once every change of choice has been paid for.
template <std::size_t kChoices, class Gain>
std::vector<std::size_t> bestPath(std::size_t steps, double changeCost, Gain gain) {
    std::array<double, kChoices> totals{};

    std::vector<std::array<std::size_t, kChoices>> cameFrom(steps);
    for (std::size_t step = 0; step < steps; ++step) {
        const std::size_t leader = indexOfMax(totals);
        const double changed = totals[leader] - changeCost;
        for (std::size_t choice = 0; choice < kChoices; ++choice) {
            cameFrom[step][choice] = totals[choice] >= changed ? choice : leader;
            totals[choice] = std::max(totals[choice], changed) + gain(step, choice);
        }
    }
    std::vector<std::size_t> path(steps);
    std::size_t choice = indexOfMax(totals);
    for (std::size_t step = steps; step-- > 0; choice = cameFrom[step][choice]) path[step] = choice;
    return path;
}

}  // namespace koolkey::listening
