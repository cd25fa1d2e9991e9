#pragma once

#include <vector>

#include "maker/listening/features.h"
#include "maker/song_analysis.h"

namespace koolkey::listening {

// Players without a click hurry and drag. A section whose strikes clearly wander around its grid is replaced
// by short ones that follow them, with the same bars.
std::vector<TempoSection> followingDrift(const SongFeatures& song, const std::vector<TempoSection>& sections);

}  // namespace koolkey::listening
