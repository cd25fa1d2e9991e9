#include "app/rig/rig.h"
#include "play/autoplay.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("starter: a retired chart is listed only for a player with a score on it, which still replays") {
    Rig game;
    CHECK_CONTAINS(game.start().type("afterglow hard").screen(), "1 map in 1 set");
    game.close();

    const Result<SharedMap> retired = loadMap(chartAtPath(
        standardFiles(), sourcePath("maps/Koolkey - Afterglow/Koolkey - Afterglow (Koolkey) [Hard].osu")));
    REQUIRE(retired);
    Replay play{{.map = (*retired)->key, .score = {.counts = {100, 0, 0, 0, 0}}}};
    play.edges = autoplayEdges((*retired)->chart);
    Warnings warnings;
    REQUIRE(ScoreStore(game.surroundings.data).add(play)(warnings));
    game.start().type("afterglow hard").waitFor([&] { return game.shows("2 maps in 1 set"); });
    game.press(Key::Down).wait(500).press(Key::F8).click("Watch the replay");
    CHECK_CONTAINS(game.title(), "Replay: Koolkey - Afterglow [Hard]");
}
