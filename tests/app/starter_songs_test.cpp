#include "app/rig/rig.h"
#include "play/autoplay.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("starter: the first Hards are listed like any chart, so a score on one still replays") {
    Rig game;
    CHECK_CONTAINS(game.start().type("afterglow hard").screen(), "1 song  ·  2 maps");
    game.close();

    const Result<SharedMap> first = loadMap(chartAtPath(
        standardFiles(), sourcePath("maps/Koolkey - Afterglow/Koolkey - Afterglow (Koolkey) [Hard].osu")));
    REQUIRE(first);
    Replay play{{.map = (*first)->key, .score = {.counts = {100, 0, 0, 0, 0}}}};
    play.edges = autoplayEdges((*first)->chart);
    game.storePlay(play);
    game.start().type("afterglow hard").waitFor([&] { return game.shows("1 song  ·  2 maps"); });
    game.press(Key::Down).wait(500).press(Key::F8).click("Watch the replay");
    CHECK_CONTAINS(game.title(), "Replay: Koolkey - Afterglow [Hard]");
}
