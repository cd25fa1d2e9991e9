#pragma once

#include "maker/hearing.h"
#include "maker/listening/features.h"

namespace koolkey::listening {

// Groups the bars that sound alike, and gives each group's onsets their mean salience at each tick.
void groupAlikeBars(const SongFeatures& song, Hearing& hearing);

}  // namespace koolkey::listening
