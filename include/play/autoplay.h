#pragma once

#include <vector>

#include "chart/chart.h"
#include "play/judgement.h"

namespace koolkey {

// Returns the edges of a perfect play, in time order.
std::vector<LaneEdge> autoplayEdges(const Chart& played);

}  // namespace koolkey
