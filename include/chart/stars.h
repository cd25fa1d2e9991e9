#pragma once

#include "chart/chart.h"

namespace koolkey {

// Computes osu!'s star rating (version 20241007) of a chart in map time, played at `rate`.
double starRating(const Chart& chart, Rate rate = {});

constexpr std::size_t kRateCount = (Rate::kFastest - Rate::kSlowest) / Rate::kStep + 1;

// Computes it at each rate from the slowest, at less cost than one by one.
std::vector<float> starsAtAllRates(const Chart& chart);

}  // namespace koolkey
