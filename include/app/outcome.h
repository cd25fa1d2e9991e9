#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "chart/loaded_map.h"
#include "play/performance.h"
#include "play/timing_report.h"
#include "plays/play_list.h"

namespace koolkey {

// A finished play, as the results show it.
struct Outcome {
    enum class Origin { Played, Autoplay, Replay };

    Origin origin;
    SharedMap map;
    std::shared_ptr<const Chart> played;  // It keeps the performance's chart alive.
    Performance performance;
    // Only one that was just played has these two.
    std::optional<TimingSummary> timing;
    int audioOffset = 0;
    SharedOsuPlay osu;  // Only a play from osu! has it.
    PlayId id = 0;      // Autoplay has none.
    std::vector<Stall> storedStalls = {};

    const std::vector<Stall>& stalls() const { return timing ? timing->stalls : storedStalls; }
};

// Judges a stored play again.
Outcome outcomeOfReplay(const SharedMap& map, const Replay& replay, PlayId id);
// Whether the two compete for one personal best.
bool competesWith(const Play& play, const Outcome& outcome);
// Gives the map's plays but this one: those that compete with it for a personal best first, and the best
// first.
std::vector<SharedPlay> otherPlays(const PlayList& plays, const Outcome& outcome);

}  // namespace koolkey
