#pragma once

#include "rows.h"

namespace koolkey::charting {

struct LevelChart {
    ChartLevel level;
    std::vector<OsuDraft::Key> keys;
    double stars = 0;
};

// Makes a chart for each of kChartLevels, thinned from the next, or none if the cues are too few.
std::vector<LevelChart> chartLevels(const CueSheet& sheet, int take, std::optional<Pattern> lean);

}  // namespace koolkey::charting
