#include <thread>
#include "app/rig/select_steps.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("library: rows show the best grade, and a menu sorts by plays and grades") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_CONTAINS(game.screen(), "|SS|Ant|");
    CHECK_EQ(listedTitles(pickItem(game.press(Action::Sort), 6)), "Bee|Ant|Cat|");
    CHECK_EQ(listedTitles(game.click("Sort: Last played").click("Grade")), "Ant|Bee|Cat|");
    CHECK_EQ(listedTitles(game.click("Sort: Grade").click("Play count")), "Bee|Ant|Cat|");
    CHECK(game.close().savedSettings().sortOrder == SongOrder::PlayCount);
}

TEST("library: played, unplayed and grade are filters, typed or chosen, and a new play counts at once") {
    Rig game;
    startWithThreePlayedSongs(game);
    CHECK_EQ(listedTitles(game.type(" played=yes")), "Ant|Bee|");
    CHECK_EQ(listedTitles(game.type("\x7F"
                                    "grade<a")),
             "Bee|");
    CHECK_EQ(listedTitles(pickItem(game.type("\x7F").press(kShowChord), 4)), "Ant|");
    CHECK_EQ(listedTitles(game.click("Grade S or better").click("Not played yet")), "Cat|");
    CHECK_EQ(listedTitles(game.press(Key::Enter).playToScreen("Results").press(Key::Enter)), "");
    CHECK_CONTAINS(game.type("colour>3").screen(), "There is no filter \"colour\".");
    CHECK_CONTAINS(game.type("\x7F"
                             "grade=x")
                       .screen(),
                   "grade takes SS, S, A, B, C or D.");
}

TEST("library: songs are grouped by grade, difficulty, source and pack, and one group is open") {
    Rig game;
    writeAll(game.dataFile("songs/Summer Pack/Step/a.sm"),
             "#TITLE:Step;#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0100\n;");
    startWithThreePlayedSongs(game);
    CHECK_EQ(listedTitles(pickItem(game.press(kGroupChord), 5)), "Ant|");
    CHECK_CONTAINS(game.screen(), "1 map|Grade SS|1 map|Grade B|1 map|No grade yet|");
    CHECK_EQ(listedTitles(game.press({.key = Key::PageDown, .ctrl = true})), "Bee|");
    CHECK_EQ(listedTitles(game.click("No grade yet")), "Cat|");
    CHECK_EQ(listedTitles(game.press(Key::Up)), "Bee|");
    CHECK_CONTAINS(game.click("By grade").click("By difficulty").screen(), "2 maps|Rating under 4|");
    CHECK_CONTAINS(game.press(Key::Escape).click("By difficulty").click("By source").wait(400).screen(),
                   "4 maps|Imported|");
    CHECK_CONTAINS(game.screen(), "|Koolkey|");
    CHECK_CONTAINS(game.click("By source").click("By pack").press(Key::Home).wait(400).screen(),
                   "1 map|Summer Pack  ·  StepMania|");
}

TEST("library: a difficulty can be hidden and shown again, and the selection stays beside it") {
    Rig game;
    game.addMap({.title = "Bee", .version = "Hard", .notes = 300, .gapMs = 60});
    game.startWith({.title = "Bee"});
    pickItem(game.press(kMenuChord), 9);
    CHECK_CONTAINS(game.screen(), "|Hard|0:18  ·  ");
    CHECK_CONTAINS(game.type("bee").screen(), "1 song  ·  1 map|");
    pickItem(pickItem(game.press(kShowChord), 9).press(kMenuChord), 9);
    CHECK_CONTAINS(game.press(Key::Escape).type("bee").screen(), "1 song  ·  2 maps");
}

TEST("library: only an imported set can be deleted, after asking, and its scores stay") {
    const MapSketch imported{.title = "Ant"};
    Rig game;
    writeAll(game.scratch / "Ant.osz", zipOf({{"map.osu", imported.text()}}));
    const std::filesystem::path folder =
        Importer(game.environment.data).import(game.scratch / "Ant.osz")->folder;
    const std::filesystem::path byHand = game.addMap({.title = "Bee"});
    savePlayOf(game, imported, 1, 0);
    CHECK(!rightClick(game.start(), "Afterglow").shows("Show in Explorer"));
    CHECK(!rightClick(game.press(Key::Escape).type("band"), "Bee").shows("Delete"));
    CHECK(std::filesystem::equivalent(game.click("Show in Explorer").machine().shownInExplorer, byHand));

    CHECK_EQ(listedTitles(rightClick(game, "Ant").click("Delete").press(Key::Enter)), "Ant|Bee|");
    CHECK_EQ(listedTitles(pickItem(pickItem(game.press(kMenuChord), 9), 1)), "Bee|");
    game.waitFor([&] {
        return game.shows("The song is in the Recycle Bin") && !game.app().library.progress().scanning;
    });
    CHECK_EQ(listedTitles(game), "Bee|");
    CHECK(!std::filesystem::exists(folder) &&
          std::filesystem::exists(game.scratch / ("recycled " + utf8(folder.filename()))));
    CHECK_EQ(game.savedPlays().size(), 1);
}

TEST("library: the menu of a map plays and practises it") {
    Rig game;
    game.startWith({.title = "Bee"});
    CHECK_CONTAINS(pickItem(game.press(kMenuChord), 1).title(), "Choose a section: Band - Bee");
    CHECK_CONTAINS(rightClick(game.press(Key::Escape), "Afterglow").click("Play").title(), "Afterglow");
}

TEST("library: looking again at an unchanged song makes no new list") {
    Rig game;
    const auto before = game.startWith({}).app().library.songs();
    for (int looks = 0; looks < 20; ++looks) game.wait(2000);
    CHECK(game.app().library.songs() == before);
}

TEST("library: another rate moves a map into the group of its stars and its grade") {
    Rig game;
    startWithThreePlayedSongs(game);
    game.game().preferences.settings().showStars = true;
    CHECK_CONTAINS(pickItem(game.press(kGroupChord), 5).screen(), "|Grade SS|");
    CHECK(!game.press(Key::F6).shows("|Grade SS|"));
    const auto groups = [&] {
        std::string shown;
        for (int stars = 1; stars < 8; ++stars)
            shown += game.shows(std::to_string(stars) + " to ") ? '+' : '-';
        return shown;
    };
    pickItem(game.press(kGroupChord), 4).wait(400);
    const std::string before = groups();
    game.press(Key::F6, 15).wait(400);
    CHECK(groups() != before);
}
