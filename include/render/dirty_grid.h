#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.h"

namespace koolkey {

// Turns any number of overlapping rectangles into a few that do not overlap, by rounding them out to
// cells. It never allocates after construction.
class DirtyGrid {
public:
    // Cells are cut at each of `edges` (at most 16 x positions), so that a lane never dirties its neighbour.
    DirtyGrid(Size size, std::span<const int> edges);

    void mark(const Rect& area);
    // Leaves the grid clean. The rectangles live until the next call.
    std::span<const Rect> take();

private:
    Size size_;
    std::vector<int> columnEdges_;
    std::vector<std::uint8_t> columnAt_;
    std::vector<std::uint64_t> rows_;  // Each has a bit for each column.
    std::vector<Rect> taken_;
};

}  // namespace koolkey
