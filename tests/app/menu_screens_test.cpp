#include "app/rig/rig.h"
#include "app/stage/stage.h"
#include "play/autoplay.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("select: typing narrows the list, Esc shows all, and Esc twice more quits") {
    Rig game;
    game.addMap({.title = "Zebra"});
    game.addMap({.title = "Zebra", .version = "Hard", .notes = 200, .gapMs = 80});
    game.start().type("zeb");
    CHECK_CONTAINS(game.screen(), "1 song  ·  2 maps");
    CHECK_CONTAINS(game.type("x").screen(), "No songs found.");
    CHECK_EQ(game.press(Key::Enter).title(), "");
    CHECK_CONTAINS(game.type("\b").press(Key::Down).press(Key::Enter).title(), "Zebra [Hard]");
    game.press(Key::Escape).click("Quit").press(Key::Escape);
    CHECK_CONTAINS(game.screen(), "4 songs  ·  18 maps");
    CHECK(game.press(Key::Escape).running());
    CHECK(!game.press(Key::Escape).running());
    CHECK_CONTAINS(game.start().press(Key::Enter).title(), "Zebra [Hard]");
}

TEST("select: the mouse alone picks a map, marks it and plays it") {
    Rig game;
    game.addMap({.title = "Bee", .version = "Buzzing"});
    game.start()
        .wait(500)
        .click("Bee")
        .wait(500)
        .click("More…")
        .click("Add to favourites")
        .click("All songs")
        .click("Favourites");
    CHECK_CONTAINS(game.screen(), "1 song  ·  1 map|");
    CHECK_CONTAINS(game.wait(500).click("Buzzing").title(), "Playing: Band - Bee [Buzzing]");
    CHECK(game.close().savedSettings().favourites.contains("Band - Bee (Mapper)"));
}

TEST("select: a score that a second copy saves shows up") {
    const MapSketch song;
    Rig game;
    game.startWith(song).waitFor([&] { return game.shows("No scores yet."); });
    const Replay other{{.map = mapKeyOf(song.text()), .score = {.counts = {3, 0, 0, 0, 1}}}};
    game.storePlay(other);
    game.letTimePassUntil([&] { return game.shows("75.00%"); });
    CHECK(!game.shows("No scores yet."));
}

TEST("select: a map that is edited while selected gets its new row, whether or not it is played") {
    const MapSketch edited{.notes = 33};
    Rig game;
    game.startWith({}).press(Key::Tab).wait(500).addMap(edited);
    game.press(Key::Enter).playToScreen("Results", edgesFor(edited)).press(Key::Enter);
    game.waitFor([&] { return game.shows("|33 notes"); });
    CHECK_CONTAINS(game.screen(), "100.00%");
    game.addMap({.notes = 144});
    game.letTimePassUntil([&] { return game.shows("|144 notes"); });
    game.waitFor([&] { return game.shows("earlier version"); });
}

TEST("settings: a change is saved while its screen is open, and each page can be reached") {
    Rig game;
    game.start().press(Key::F10).press(Key::Right);
    game.letTimePassUntil([&] { return game.savedSettings().scrollSpeed == 15.5; });
    std::string pages;
    for (int page = 0; page < 6; ++page) pages += game.press(Key::Tab).title().substr(9);
    CHECK_EQ(pages, " Look Sound Keys Display Songs Playfield");
    CHECK(game.click("Display").click("Fullscreen").machine().fullscreen);
    CHECK(game.click("Songs").click("Add a folder").machine().askedFor == Picking::Folder);
}

TEST("settings: a rebound lane takes its new key and no longer the old") {
    const MapSketch song{.notes = 8, .gapMs = 1000};
    Rig game;
    game.startWith(song).press(Key::F10).click("Keys").click("Lane 1");
    CHECK_EQ(game.title(), "Press a key");
    game.press(Key::D).press(Key::Escape).close().start().press(Key::Enter);
    game.playUntil(3950).press(Key::A).playUntil(7950).press(Key::D).playToScreen("Results");
    CHECK_EQ(game.close().savedPlays().at(0).summary.score.count(Verdict::Miss), 7);
}

TEST("PC check: it plays half a minute, gives a verdict, copies a report and saves no score") {
    Rig game;
    game.start().press(Key::F10).click("Display").click("Check your PC");
    const Instant began = game.machine().now();
    game.playToScreen("Your PC is ready", autoplayEdges(starterMap(game.environment.embedded)->chart));
    CHECK_NEAR(game.machine().now() - began, 30'000, 2000);
    CHECK_CONTAINS(game.screen(), "Sound|Good|");
    CHECK_CONTAINS(game.machine().copied, "Sound device: Speakers\r\nBuffer: 80 ms, automatic");
    CHECK_EQ(game.press(Key::Enter).title(), "Settings: Display");
    CHECK(game.close().savedPlays().empty());
}

TEST("PC check: it waits out a pause, reports a stall, and can be repeated or left") {
    Rig game;
    game.start().press(Key::F10).type("check your").click("Check your PC").playUntil(3000);
    CHECK(game.loseFocus().wait(1000).regainFocus().shows("|Paused|"));
    game.click("Resume").playUntil(5000).machine().output.passBlocks(30);
    CHECK_CONTAINS(game.playToScreen("2 problems").screen(), "Picture|Problem|");
    CHECK_CONTAINS(game.screen(), "Keys|Not checked|");
    CHECK_CONTAINS(game.machine().copied, "The sound dropped out 1 time.");
    CHECK_EQ(game.press(Key::Backquote).title(), "Check your PC");
    CHECK_EQ(game.press(Key::Escape, 2).title(), "Settings: Playfield");
}

TEST("calibration: taps that are 40 ms late set that device's offset") {
    std::vector<LaneEdge> taps;
    for (int beat = 0; beat < 14; ++beat)
        taps.insert(taps.end(), {{600 * beat + 40, 1, true}, {600 * beat + 90, 1, false}});
    Rig game;
    game.start().press(Action::Calibrate).playUntil(8200, taps).press(Key::Enter);
    CHECK_EQ(game.title(), "");
    CHECK_EQ(game.close().savedSettings().audioOffsetOf("Speakers"), 40);
}

TEST("settings: the buffer tunes itself unless the player has set it, also to the first release's 50") {
    Rig game;
    const auto bufferWith = [&](const std::string& settings) {
        writeAll(game.dataFile("settings.txt"), settings);
        const int ms = game.start().press(Key::Enter).wait(200).game().sound.deviceStatus().bufferMs;
        game.close();
        return ms;
    };
    CHECK_EQ(bufferWith("buffer_ms = 30\n"), 30);
    CHECK_EQ(bufferWith("tuned_buffer_ms[Speakers] = 130\n"), 80);
    CHECK_EQ(bufferWith("buffer_history_ms[Speakers] = 150, 130, 140\n"), 130);
    CHECK_EQ(bufferWith("buffer_ms = 50\n"), 80);
    game.start()
        .press(Key::F10)
        .click("Sound")
        .click("Sound buffer")
        .press(Key::Right)
        .press(Key::Left, 3)
        .close();
    CHECK_EQ(bufferWith(readAll(game.dataFile("settings.txt"))), 50);
}

TEST("settings: a long buffer is kept only for a device that needs it run after run") {
    Rig game;
    game.addMap({.notes = 100});
    // Gives the length with which the run began.
    const auto run = [&](int stalls) {
        const int firstMs = game.start().press(Key::Enter).wait(600).game().sound.deviceStatus().bufferMs;
        for (; stalls > 0; --stalls) game.wait(200).machine().output.passBlocks(30);
        game.wait(100).close();
        return firstMs;
    };
    run(5);
    CHECK(game.savedSettings().bufferHistories.at("Speakers") == (Settings::BufferHistory{130, 80, 80}));
    for (const int stalls : {0, 5, 5, 5}) CHECK_EQ(run(stalls), 80);
    CHECK_EQ(run(0), 130);
}

TEST("settings: the result's timing gives the buffer's length") {
    Rig game;
    writeAll(game.dataFile("settings.txt"), "buffer_ms = 30\n");
    game.start({utf8(game.addMap({})), "--result", utf8(game.scratch / "play.json")}).playUntil(1000).close();
    CHECK_CONTAINS(readAll(game.scratch / "play.json"), R"("buffer_ms": 30,)");
}

TEST("settings: the window's size and monitor are kept only as the player chose them") {
    Rig game;
    game.start().machine().events.width = 700;
    CHECK_EQ(game.wait(100).close().savedSettings().windowWidth, 1280);
    game.start().machine().events.chosenSize = Size{900, 500};
    game.machine().events.chosenMonitor = "second";
    const Settings settings = game.wait(100).close().savedSettings();
    CHECK(settings.windowWidth == 900 && settings.windowHeight == 500 && settings.monitor == "second");
}

TEST("settings: another game is listed with its count and can be turned off, and left-out maps are named") {
    Rig game;
    writeAll(game.scratch / "Etterna/Pack/Song/a.sm",
             "#TITLE:Stepper;#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0M00\n;");
    writeAll(game.scratch / "Etterna/Pack/Pump/b.sm",
             "#TITLE:Pump;#BPMS:0=120;#NOTES:pump-single::Easy:1::\n10000\n;");
    game.environment.findGames = [&] {
        const SharedSource songs =
            gameSource(game.scratch / "Etterna", game.environment.data.files(), {"Etterna"});
        return std::vector<FoundGame>{{"etterna", "Etterna", {songs}}};
    };
    CHECK_CONTAINS(game.start().type("stepper").press(Key::Tab).screen(), "1 mine");
    CHECK_CONTAINS(game.press(Key::F10).click("Songs").screen(), "Etterna  ·  1 map");
    CHECK_CONTAINS(game.click("1 map skipped").screen(), "b.sm");
    CHECK_EQ(game.press(Key::Enter).machine().shownInExplorer.filename(), "b.sm");
    game.press(Key::Escape).click("Etterna").close();
    CHECK_CONTAINS(game.start().type("stepper").screen(), "No songs found.");
}
