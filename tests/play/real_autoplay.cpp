#include "play/small_plays.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

REAL_TEST("autoplay is all Kool on every real map, slow, plain and fast") {
    const Folder maps = Folder::onDisk(standardFiles(), realPath("maps"));
    CHECK_EQ(maps.files().size(), 295);
    for (const Folder::File& file : maps.files()) {
        const Result<Chart> map = chartOf(chartInSet(maps, file.name));
        REQUIRE(map);
        for (const int percent : {55, 100, 200}) {
            const Mods mods{.rate = {percent}, .mirror = percent == 200};
            const Chart played = applyMods(*map, mods);
            const Performance play = performEdges(played, mods, autoplayEdges(played));
            CHECK_EQ(play.score().count(Verdict::Kool), map->noteCount() + map->holdCount());
        }
    }
}
