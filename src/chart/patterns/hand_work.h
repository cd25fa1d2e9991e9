#pragma once

#include <span>
#include <vector>

#include "chart/pattern_tuning.h"
#include "pattern_rows.h"

namespace koolkey {

// What a chart's rows ask of each hand. docs/internals/rating.md has the method.
class HandWork {
public:
    HandWork(std::span<const PatternRow> rows, const PatternTuning& tuning);

    // Rates the rows from `first` up to `end`, as if they were a chart of their own.
    double rating(std::size_t first, std::size_t end) const;
    // Works like rating(), but a burst that is shorter than a window is eased by the rows around it.
    double ratingInPlace(std::size_t first, std::size_t end) const;

private:
    struct WorkSoFar {
        double left = 0;
        double right = 0;
        Millis time = 0;
    };

    // Returns the busier hand's work per second, over the rows in (from, to].
    double pace(std::size_t from, std::size_t to) const;

    PatternTuning tuning_;
    std::vector<WorkSoFar> rows_;
};

}  // namespace koolkey
