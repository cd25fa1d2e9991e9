#include "chart/parse_osu.h"

#include <cstdlib>

#include "chart/stars.h"
#include "chart/well_formed.h"
#include "fuzz/target.h"
#include "play/autoplay.h"
#include "play/performance.h"

using namespace koolkey;

// Whatever loads must keep Chart's promises, and autoplay must be perfect on it.
FUZZ_TARGET(osu) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    Result<Chart> map = parseOsu(bytes);
    if (!map) return;
    addStoryboardSamples(*map, bytes);
    if (!test::wellFormed(*map) || !std::isfinite(starRating(*map))) std::abort();

    const Mods mods{.rate = Rate{Rate::kSlowest}.stepped(static_cast<int>(size % 31))};
    const Chart played = applyMods(*map, mods);
    const Performance performance = performEdges(played, mods, autoplayEdges(played));
    if (!test::wellFormed(played) || !performance.finished() || performance.score().accuracy() != 100)
        std::abort();
}
