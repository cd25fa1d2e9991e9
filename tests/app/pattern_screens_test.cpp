#include "app/rig/rig.h"
#include "base/text.h"
#include "chart/drill_text.h"
#include "chart/parse_osu.h"
#include "chart/stars.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// "Mixed" has jacks at 0:09 and, faster, at 0:22, between streams. "Plain" is a slow stream.
Rig& startWithPatternedSongs(Rig& game) {
    DrillText drill;
    drill.add(kStreamRows, 150, 5)
        .add("1 1 1 4 4 4", 90, 5)
        .add(kStreamRows, 150, 5)
        .add("2 2 2 3 3 3", 120, 8);
    const MapSketch mixed{.title = "Mixed", .notes = 0};
    writeAll(game.addMap(mixed), mixed.text() + drill.objects);
    game.addMap({.title = "Plain", .notes = 100});
    return game.start().type("band").press(Key::Tab).waitFor([&] { return game.shows("|Stream 6"); });
}

bool listsPatternedSong(Rig& game, const std::string& title) {
    return game.wait(400).shows('|' + title + "|Band  ·  ");
}

}  // namespace

TEST("patterns: song select gives the rating at the rate, and explains the main pattern") {
    Rig game;
    CHECK_CONTAINS(startWithPatternedSongs(game).screen(), "|Jack|The same key again and again|");
    CHECK_CONTAINS(game.screen(), "|Jack 33%|");
    CHECK_CONTAINS(game.press(Key::Right).wait(400).screen(), "|2.8|Stream|");
    CHECK_CONTAINS(game.press(Key::F6, 20).screen(), "|5.6|Stream|");
    CHECK_CONTAINS(game.screen(), "|Stream|Single notes, one after another|");
    CHECK_CONTAINS(game.screen(), "|5.6|Easy|");
    game.press(Key::F10).type("stars").press(Key::Enter).press(Key::Escape, 2);
    CHECK(!game.shows("|5.6|"));
    CHECK_CONTAINS(
        game.screen(),
        '|' + formatFixed(starRating(*parseOsu(MapSketch{.notes = 100}.text()), {200}), 2) + "|Easy|");
}

TEST("patterns: a filter by stars goes by the true figure at any rate") {
    Rig game;
    startWithPatternedSongs(game).press(Key::F6, 13).wait(400);
    const std::string text = MapSketch{.title = "Plain", .notes = 100}.text();
    const std::string stars = formatFixed(starRating(*parseOsu(text), {165}), 2);
    CHECK(formatFixed(game.app().library.songs()->find(mapKeyOf(text)).value().map->stars({165}), 2) !=
          stars);
    game.type(" stars=" + stars);
    CHECK(listsPatternedSong(game, "Plain") && !listsPatternedSong(game, "Mixed"));
}

TEST("patterns: the keyboard alone lists one pattern, or a range of ratings") {
    Rig game;
    startWithPatternedSongs(game).type(" rating<5");
    CHECK(listsPatternedSong(game, "Plain") && !listsPatternedSong(game, "Mixed"));
    game.press(Key::Escape).press({.key = Key::L, .ctrl = true}).press(Key::Down, 7).press(Key::Enter);
    CHECK_CONTAINS(game.screen(), "|Several keys at once, again and again|Chordjack|");
    game.press(Key::Down, 3).press(Key::Enter);
    CHECK(listsPatternedSong(game, "Mixed") && !listsPatternedSong(game, "Plain"));
}

TEST("patterns: the mouse alone does the same, also from the legend") {
    Rig game;
    startWithPatternedSongs(game).click("Jack 33%");
    CHECK(listsPatternedSong(game, "Mixed") && !listsPatternedSong(game, "Plain"));
    CHECK(listsPatternedSong(game.click("Jack 33%"), "Plain"));
    game.click("All songs").click("Difficulty…").click("under 4");
    CHECK(listsPatternedSong(game, "Plain") && !listsPatternedSong(game, "Mixed"));
    CHECK_CONTAINS(game.click("Rating under 4").click("Pattern…").click("Chordjack").screen(),
                   "No songs found.");
}

TEST("patterns: practice starts at a pattern's hardest section, and goes round the others") {
    Rig game;
    startWithPatternedSongs(game).press(Key::F7).press(Key::Tab, 2);
    CHECK_CONTAINS(game.screen(), "Jack, section 2 of 2  ·  jack at 120 BPM here|");
    CHECK_CONTAINS(game.press(Key::PageUp).screen(), "Jack, section 1 of 2");
    game.press(Key::Enter).wait(300);
    CHECK(game.songTime() > 6000 && game.songTime() < 9000);
    CHECK_CONTAINS(game.playUntilShown("Jack, section 2 of 2").wait(300).screen(), "|Pass 1|");
    CHECK(game.songTime() > 19'000 && game.songTime() < 22'000);
    // A section of one's own is looped alone.
    CHECK(!game.press(Key::Escape).press(Key::Left).shows("section 2 of 2"));
}

TEST("patterns: a click on a pattern picks it for practice, and another its next section") {
    Rig game;
    startWithPatternedSongs(game).click("Practice").click("The same key again and again");
    CHECK_CONTAINS(game.screen(), "Jack, section 2 of 2");
    CHECK_CONTAINS(game.click("The same key again and again").screen(), "Jack, section 1 of 2");
    CHECK_CONTAINS(game.click("Loop it").title(), "Practice: ");
}
