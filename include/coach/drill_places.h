#pragma once

#include "play/breakdown.h"
#include "plays/play.h"

// Where in the player's own maps a weakness or a habit can be drilled.
namespace koolkey {

// The latest plays of different maps that have such notes, that with the most first.
std::vector<SharedPlay> playsWithPart(PlaySpan plays, const PlayPart& part);

// A few seconds with the most such notes, in map time. None if the map has none.
std::optional<TimeSpan> fullestSection(const Chart& map, const Mods& mods, const PlayPart& part);

}  // namespace koolkey
