#pragma once

#include "base/stop_token.h"
#include "library/song_list.h"

namespace koolkey {

bool lacksStarsAtSomeRate(const SongSet& set);

// Reads the maps that lack them, and gives a copy of the set, or null if none could be read as it is listed.
std::shared_ptr<SongSet> withStarsAtAllRates(const SongSet& set, const StopToken& stop);

}  // namespace koolkey
