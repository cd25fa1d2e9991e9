#pragma once

#include <utility>
#include <vector>

#include "play/performance.h"

namespace koolkey {

// Feeds autoplay or a replay to a performance.
class EdgePlayer {
public:
    // The edges must be in time order.
    explicit EdgePlayer(std::vector<LaneEdge> edges) : edges_(std::move(edges)) {}

    // Applies the edges up to and at `time`, then advances to it. A time before now() does nothing.
    void playTo(Performance& performance, Millis time);
    // Works like playTo() for any time. Going back restarts the performance, which allocates.
    void seek(Performance& performance, Millis time);

private:
    std::vector<LaneEdge> edges_;
    std::size_t next_ = 0;
};

}  // namespace koolkey
