#include <atomic>

#include "app/rig/rig.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

bool warned(const Rig& game, std::string_view text) {
    return game.warnings().find(text) != std::string::npos;
}

// With a file where the folder of scores belongs.
void finishUnsavablePlay(Rig& game) {
    writeAll(game.dataFile("scores"), "");
    game.startWith({.notes = 2}).press(Key::Enter).playToScreen("Results");
    game.waitFor([&] { return warned(game, "could not be saved"); });
}

}  // namespace

TEST("saving: a play that could not be saved is saved at exit") {
    Rig game;
    finishUnsavablePlay(game);
    game.machine().clockStands = true;
    std::filesystem::remove(game.dataFile("scores"));
    CHECK(!game.close().running());
    CHECK_EQ(game.savedPlays().size(), 1);
}

TEST("saving: a play that could not be saved is tried again in the background") {
    Rig game;
    finishUnsavablePlay(game);
    std::filesystem::remove(game.dataFile("scores"));
    game.letTimePassUntil([&] { return game.shows("Everything is saved now."); });
    CHECK_EQ(game.savedPlays().size(), 1);
}

TEST("saving: one map's failure does not hold up the plays of another") {
    const MapSketch blocked{.title = "Blocked", .notes = 2};
    Rig game;
    writeAll(game.dataFile("scores/" + mapKeyText(mapKeyOf(blocked.text()))), "");
    game.startWith(blocked).press(Key::Enter).playToScreen("Results");
    game.drop(game.addMap({.title = "Free", .notes = 3})).playToScreen("Playing").playToScreen("Results");
    game.waitFor([&] { return !game.savedPlays().empty(); });
    CHECK_EQ(game.savedPlays().at(0).summary.title, "Free");
}

TEST("saving: a player who quits with something unsaved is told, and may stay, wait or leave") {
    Rig game;
    finishUnsavablePlay(game);
    CHECK_EQ(game.close().title(), "Not saved yet");
    CHECK_CONTAINS(game.screen(), "A score could not be saved");
    CHECK_EQ(game.press(Key::Enter).title(), "");
    CHECK(!game.close().wait(16'000).running());
    CHECK_CONTAINS(game.warnings(), "The unsaved changes are lost.");

    finishUnsavablePlay(game);
    game.close();
    std::filesystem::remove(game.dataFile("scores"));
    game.letTimePassUntil([&] { return !game.running(); });
    CHECK_EQ(game.savedPlays().size(), 1);
}

TEST("saving: settings that could not be saved are tried again, in the background and at exit") {
    for (const bool atExit : {false, true}) {
        std::atomic<bool> full = true;
        Rig game;
        game.files.fillDiskWhile(full);
        game.start().press(Key::F10).press(Key::Right).wait(1000);
        game.waitFor([&] { return warned(game, "settings.txt: The disk is full."); });
        full = false;
        if (atExit) CHECK(!game.close().running());
        game.letTimePassUntil([&] { return game.savedSettings().scrollSpeed == 15.5; });
    }
}

TEST("saving: when Windows shuts down, a finished play and a fresh setting are kept, and nothing is asked") {
    const MapSketch song{.notes = 2};
    Rig game;
    game.startWith(song).press(Key::Enter).press(Key::F4).playUntil(520, edgesFor(song));
    game.machine().events.sessionEnding = true;
    CHECK(!game.close().running());
    CHECK_EQ(game.savedPlays().size(), 1);
    CHECK_EQ(game.savedSettings().scrollSpeed, 16.0);

    std::filesystem::remove_all(game.dataFile("scores"));
    finishUnsavablePlay(game);
    game.machine().events.sessionEnding = true;
    CHECK(!game.close().running());
}

TEST("import: its progress is shown for as long as it runs, and the new set is then selected") {
    Rig game;

    for (const std::string title : {"First", "Second"}) {
        writeAll(game.scratch / (title + ".osz"), zipOf({{"map.osu", MapSketch{.title = title}.text()}}));
    }
    game.held = {Priority::Background};
    game.start({utf8(game.scratch / "First.osz"), utf8(game.scratch / "Second.osz")}).wait(20'000);
    CHECK_CONTAINS(game.screen(), "Importing First.osz (1 more to come)");
    game.held = {};
    game.waitFor([&] { return game.shows("|Band|Second|") && !game.shows("Importing"); });
    CHECK_CONTAINS(game.press(Key::Enter).title(), "Second");
}

TEST("import: a start takes up what the last run left unfinished") {
    Rig game;
    writeAll(game.scratch / "Left.osz", zipOf({{"map.osu", MapSketch{.title = "Left over"}.text()}}));
    REQUIRE(leaveImportUnfinished(game.environment.data, {game.scratch / "Left.osz"}));
    game.start().waitFor([&] { return game.shows("Left over"); });
}

TEST("import: one that ends during a play is followed up even if the window is closed there") {
    Rig game;
    writeAll(game.scratch / "Look.osk", zipOf({{"skin.ini", ""}}));
    game.start().press(Key::Enter).drop(game.scratch / "Look.osk");
    CHECK(listSkins(game.files, {game.environment.data.skins()}).empty());
    // It was past its last check for a pause when the play began.
    game.app().jobs.setPaused(false);
    while (game.app().jobs.runNext()) continue;
    game.app().jobs.setPaused(true);
    CHECK_EQ(game.wait(100).game().preferences.settings().skin, "bars");
    CHECK_CONTAINS(game.close().savedSettings().skin, "Look");
}
