#pragma once

#include "maker/listening/features.h"
#include "maker/song_analysis.h"

namespace koolkey::listening {

// Groups the bars that sound alike, and gives each group's onsets their mean salience at each tick.
void groupAlikeBars(const SongFeatures& song, SongAnalysis& analysis);

}  // namespace koolkey::listening
