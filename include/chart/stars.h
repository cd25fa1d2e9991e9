#pragma once

#include "chart/chart.h"

namespace koolkey {

// Computes osu!'s star rating (version 20241007) of a chart in map time, played at `rate`.
double starRating(const Chart& chart, Rate rate = {});
// Computes the rating at each of the rates, at less cost than one by one.
std::vector<double> starRatings(const Chart& chart, std::span<const Rate> rates);

}  // namespace koolkey
