#pragma once

#include "chart/loaded_map.h"
#include "store/replay.h"

namespace koolkey {

// Refuses a replay whose keys were pressed to other note times than the map has now, though its key is the
// same. The second release read some Malody charts so.
Status checkReplayFits(const Replay& replay, const LoadedMap& map);

}  // namespace koolkey
