#include "recipe.h"

#include <algorithm>
#include <cmath>

namespace koolkey::charting {
namespace {

struct UsualChart {
    double rating = 0;
    double rowsPerSecond = 0;
    double keysPerRow = 0;
};

// These are near the medians of mappers' charts. The first and the last two are extrapolated.
constexpr std::array<UsualChart, 10> kUsualCharts{{{0, 0, 1},
                                                   {2, 1.7, 1.05},
                                                   {3.9, 3.3, 1.15},
                                                   {6.2, 4.8, 1.28},
                                                   {9.3, 6.2, 1.46},
                                                   {12.2, 7.6, 1.55},
                                                   {15.5, 9.6, 1.58},
                                                   {19.3, 11, 1.65},
                                                   {26, 14, 1.8},
                                                   {40, 20, 2}}};

double usualAt(double rating, double UsualChart::* value) {
    const auto above = std::ranges::lower_bound(kUsualCharts.begin() + 1, kUsualCharts.end() - 1, rating, {},
                                                &UsualChart::rating);
    const UsualChart& below = above[-1];
    return below.*value +
           ((*above).*value - below.*value) * (rating - below.rating) / (above->rating - below.rating);
}

}  // namespace

double ChartRecipe::rowsPerSecond() const {
    return usualAt(effort, &UsualChart::rowsPerSecond);
}

double ChartRecipe::keysPerRow() const {
    return usualAt(effort, &UsualChart::keysPerRow);
}

}  // namespace koolkey::charting
