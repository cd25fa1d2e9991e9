#pragma once

#include "chart/chart.h"

namespace koolkey {

// Rates a chart as the notes per second of a plain stream that is as hard. A first song has about 3, a stream
// at 180 BPM 12, and the hardest dan courses about 25. With fewer than two rows it is 0.
double ratingOf(const Chart& chart, Rate rate = {});

// The rating is a speed, so it is in proportion to the rate.
constexpr double ratingAtRate(double rating, Rate rate) {
    return rating * rate.factor();
}

}  // namespace koolkey
