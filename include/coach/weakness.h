#pragma once

#include <optional>

#include "plays/play.h"

namespace koolkey {

struct Weakness {
    Pattern pattern = Pattern::Stream;
    double accuracy = 0;
    double othersAccuracy = 0;  // What the other patterns would give at the same ratings, on the same days.
};

// The pattern that costs most at equal ratings, if that is beyond chance. `level` is Skills::level.
std::optional<Weakness> findWeakness(PlaySpan plays, double level);

}  // namespace koolkey
