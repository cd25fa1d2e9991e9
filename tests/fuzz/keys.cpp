#include <algorithm>
#include <cstdlib>

#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "fuzz/target.h"
#include "play/edge_csv.h"
#include "play/performance.h"

using namespace koolkey;

// Whatever is read must be in time order, and judge every note once.
FUZZ_TARGET(keys) {
    static const Chart kChart = *parseOsu(test::busyMapText(40));
    const auto edges = parseEdgeCsv(std::string(reinterpret_cast<const char*>(data), size));
    if (!edges) return;
    if (!std::ranges::is_sorted(*edges, {}, &LaneEdge::time)) std::abort();
    if (!performEdges(kChart, {}, *edges).finished()) std::abort();
}
