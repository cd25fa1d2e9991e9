#include "store/replay.h"

#include <cstdlib>

#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "fuzz/target.h"
#include "play/performance.h"
#include "store/mended_checksum.h"

using namespace koolkey;

// Whatever loads must be possible to store again and to watch.
FUZZ_TARGET(replay) {
    static const Chart map = *parseOsu(test::busyMapText(20));
    const Result<Replay> replay =
        decodeReplay(test::withMendedChecksum({reinterpret_cast<const char*>(data), size}));
    if (!replay) return;
    if (*decodeReplay(encodeReplay(*replay)) != *replay || replay->summary.score.accuracy() > 100)
        std::abort();
    const Chart played = applyMods(map, replay->summary.mods);
    if (!performEdges(played, replay->summary.mods, replay->edges).finished()) std::abort();
}
