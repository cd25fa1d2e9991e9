#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "base/message.h"
#include "chart/patterns.h"

namespace koolkey {

enum class MapFigure { Stars, Rating, Bpm, Length, Holds, PatternShare, Plays, Generated, Grade };

// Passes figures from `least` up to, but not with, `beyond`. Grades count from 1 for D to 6 for SS.
struct MapFilter {
    MapFigure figure = MapFigure::Stars;
    double least = -HUGE_VAL;
    double beyond = HUGE_VAL;
    Pattern pattern = Pattern::Stream;  // Whose share it is.
};

struct SearchTerms {
    std::vector<std::string> words;  // Folded.
    std::vector<MapFilter> filters;
    std::vector<PerPattern<bool>> patterns;  // A map must be of one pattern in each.
    Message problem;
};

SearchTerms parseSearchTerms(std::string_view text);

}  // namespace koolkey
