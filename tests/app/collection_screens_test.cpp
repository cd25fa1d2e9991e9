#include "app/rig/select_steps.h"
#include "store/collections.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("collections: the keyboard alone makes, fills, renames, empties and deletes one") {
    Rig game;
    startWithThreePlayedSongs(game);
    pickItem(pickItem(game.press(kMenuChord), 6), 0).type("Warm-up").press(Key::Enter);
    pickItem(pickItem(game.press(Key::Down).press(Key::Menu), 6), 0);
    CHECK_EQ(listedTitles(pickItem(game.press(kShowChord), 12)), "Ant|Bee|");
    pickItem(pickItem(pickItem(game.press(kShowChord), 10), 1), 0)
        .press(Key::End)
        .type("s")
        .press(Key::Enter);
    CHECK_EQ(listedTitles(pickItem(pickItem(game.press(kMenuChord), 6), 0)), "Ant|");
    CHECK_CONTAINS(game.screen(), "|Warm-ups|");
    pickItem(pickItem(pickItem(pickItem(game.press(kShowChord), 10), 1), 1), 1);
    CHECK_EQ(listedTitles(game), "Ant|Bee|Cat|");
    CHECK(decodeCollections(readAll(game.close().dataFile("collections.dat"))) == Collections{});
}

TEST("collections: the mouse alone does the same, and no two have one name") {
    Rig game;
    startWithThreePlayedSongs(game);
    rightClick(game, "Cat").click("Collections (whole song)").click("New collection").click("OK");
    game.click("All songs")
        .click("Manage collections")
        .click("New collection")
        .type("collection 1")
        .click("OK");
    CHECK_CONTAINS(game.screen(), "You already have a collection with that name.");
    CHECK_CONTAINS(game.click("Cancel").click("No groups").click("By collection").wait(400).screen(),
                   "1 map|Collection 1|2 maps|Not in a collection|");
    CHECK(!rightClick(game, "Cat")
               .click("Collections (whole song)")
               .click("Remove")
               .wait(3000)
               .shows("|Collection 1|"));
    game.click("All songs").click("Manage collections").click("Collection 1").click("Rename").click("OK");
    game.click("All songs").click("Manage collections").click("Collection 1").click("Delete").click("Delete");
    CHECK(!game.click("All songs").shows("|Collection 1|"));
}

TEST(
    "collections: they and hidden maps are on the disk at once, reach a second copy, and follow a moved "
    "folder") {
    Rig game;
    startWithThreePlayedSongs(game);
    Rig second;
    second.environment.data = game.environment.data;
    second.start().type("band");
    rightClick(game, "Ant").click("Collections (whole song)").click("New collection").click("OK");
    rightClick(second, "Bee").click("Hide the song");
    game.waitFor([&] {
        const Result<std::string> bytes = standardFiles().read(game.dataFile("collections.dat"), kMegabyte);
        const std::optional<Collections> saved = bytes ? decodeCollections(*bytes) : std::nullopt;
        return saved && saved->own.size() == 1 && saved->hidden.size() == 1;
    });
    CHECK_EQ(listedTitles(game.wait(2500)), "Ant|Cat|");
    CHECK_CONTAINS(second.wait(2500).click("All songs").screen(), "1 map|Collection 1|");

    second.close().start();  // Its first run lets go of its files.
    game.close().start().type("nothing").wait(500);
    std::filesystem::create_directories(game.scratch / "game/maps");
    for (const std::string name : {"Ant", "Bee"}) {
        std::filesystem::copy(game.dataFile("songs/" + name), game.scratch / ("game/maps/Moved " + name));
        std::filesystem::remove(game.dataFile("songs/" + name + "/Easy.osu"));
    }
    CHECK_EQ(listedTitles(game.close().start().click("All songs").click("Collection 1")), "Ant|");
    CHECK_EQ(listedTitles(game.click("Collection 1").click("Hidden maps")), "Bee|");
}
