#include "app/rig/rig.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("play: Enter starts a starter song on a first day") {
    Rig game;
    game.start().press(Key::Enter);
    CHECK_CONTAINS(game.title(), "Playing: ");
    CHECK_CONTAINS(game.title(), "[Easy]");
    CHECK_EQ(game.warnings(), "");
}

TEST("play: a three-minute song is judged by its keys' times, saved and listed") {
    const MapSketch song{.notes = 720, .holdEvery = 5};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song, 7));
    CHECK_CONTAINS(game.title(), "100.00%");
    CHECK_EQ(game.averageError(), "+7.0 ms");
    CHECK_CONTAINS(game.screen(), "Your first score");
    CHECK(!game.shows("Your PC"));
    CHECK_CONTAINS(game.press(Key::Enter).screen(), "100.00%");
    game.close();
    REQUIRE(game.savedPlays().size() == 1);
    CHECK(game.savedPlays()[0].edges == edgesFor(song, 7));
}

TEST("play: the replay goes on past the last judgement, and leaving early loses nothing") {
    const MapSketch song{.notes = 4};
    std::vector<LaneEdge> edges = edgesFor(song);
    edges.insert(edges.end(), {{1250, 2, true}, {1300, 2, false}});
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edges);
    game.press(Key::Backquote).playUntil(1050, edgesFor(song, 1)).press(Key::Backquote);
    game.playUntil(1050, edgesFor(song, 2)).press(Key::Escape);
    CHECK_CONTAINS(game.title(), "Results");
    game.press(Key::Backquote).playUntil(1050, edgesFor(song, 3)).close();
    std::vector<Replay> plays = game.savedPlays();
    REQUIRE(plays.size() == 4);
    std::ranges::sort(plays, {}, [](const Replay& play) { return play.summary.meanError; });
    CHECK(plays[0].edges == edges);
    CHECK_EQ(plays[3].summary.meanError, 3.0);
}

TEST("pause: the clock stands, keys do nothing, and the music takes a run-up") {
    const MapSketch song;
    Rig game;
    game.startWith(song).press(Key::Enter).playUntil(2100, edgesFor(song)).press(Key::Escape);
    CHECK_CONTAINS(game.title(), "Paused: Band - Song [Easy]");
    const double pausedAt = game.songTime();
    game.wait(5000).press(Key::S).press(Key::L);
    CHECK_EQ(game.songTime(), pausedAt);
    game.click("Resume").wait(100);
    CHECK_NEAR(game.songTime(), pausedAt - 1500, 200);
    game.playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.title(), "100.00%");
}

TEST("play: keys keep their times when a frame is drawn for a moment past the queued sound") {
    const MapSketch song{.notes = 40, .gapMs = 127};
    Rig game;
    writeAll(game.dataFile("settings.txt"), "buffer_ms = 20\n");
    game.startWith(song).machine().shownAfterMs = ScriptedMachine::kFrameMs;
    game.press(Key::Enter).playToScreen("Results", edgesFor(song)).close();
    const std::vector<LaneEdge> pressed = edgesFor(song);
    const std::vector<LaneEdge> recorded = game.savedPlays().at(0).edges;
    REQUIRE(recorded.size() == pressed.size());
    for (std::size_t i = 0; i < pressed.size(); ++i) CHECK_EQ(recorded[i].time, pressed[i].time);
}

TEST("pause: losing the focus pauses, and a hold that is taken up again is kept") {
    const MapSketch song{.notes = 2, .gapMs = 2000, .holdEvery = 1};
    Rig game;
    game.startWith(song).press(Key::Enter).playUntil(3000, edgesFor(song)).loseFocus();
    CHECK_CONTAINS(game.title(), "Paused");
    game.wait(3000).regainFocus().press(Key::Escape).playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.title(), "100.00%");
}

TEST("pause: losing the focus pauses while no key is down, too") {
    Rig game;
    CHECK_CONTAINS(game.startWith({}).press(Key::Enter).playUntil(1000).title(), "Playing");
    CHECK_CONTAINS(game.loseFocus().title(), "Paused");
}

TEST("pause: a sound device that goes pauses the play, which can then go on in silence") {
    const MapSketch song;
    Rig game;
    game.startWith(song).press(Key::Enter).playUntil(1100, edgesFor(song));
    game.machine().output.connected = false;
    game.playToScreen("Paused", edgesFor(song));
    CHECK_CONTAINS(game.warnings(), "The sound device was disconnected");
    game.press(Key::Escape).playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.title(), "100.00%");
}

TEST("pause: Retry forgets the misses, and Quit saves no score") {
    const MapSketch song;
    Rig game;
    game.startWith(song).press(Key::Enter).playUntil(3000).press(Key::Escape).click("Quit");
    CHECK_EQ(game.title(), "");
    game.press(Key::Enter).playUntil(3000).press(Key::Escape).press(Key::Down).press(Key::Enter);
    game.playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.title(), "100.00%");
    CHECK_EQ(game.close().savedPlays().size(), 1);
}

TEST("results: a better play is a personal best, a worse one is not, and the offset can be taken") {
    const MapSketch song{.notes = 40};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song, 30));
    game.press(Action::ApplyOffset).press(Key::Backquote).playToScreen("Results", edgesFor(song, 30));
    CHECK_CONTAINS(game.screen(), "New best!");
    CHECK_EQ(game.averageError(), "0.0 ms");
    game.press(Key::Backquote).playToScreen("Results", without(edgesFor(song, 30), {2000, 3000}));
    CHECK_CONTAINS(game.screen(), "Your best: 100.00%");
    CHECK_EQ(game.close().savedSettings().audioOffsetOf("Speakers"), 30);
}

TEST("mods: sudden death ends the play at its first miss, and rate and mirror reach the judge") {
    const MapSketch song;
    const Mods mods{.rate = {110}, .mirror = true, .suddenDeath = true};
    Rig game;
    game.startWith(song)
        .press(Key::F6, 2)
        .press(Key::F1)
        .click("Mirror")
        .click("Sudden death")
        .press(Key::Escape);
    game.press(Key::Enter).playToScreen("Results", without(edgesFor(song, 0, mods), {2200, 2400}));
    CHECK_CONTAINS(game.screen(), "Failed");
    const PlaySummary play = game.close().savedPlays().at(0).summary;
    CHECK(play.failed && play.mods == mods);
    CHECK(play.score.counts == std::array{9, 0, 0, 0, 1});
}

TEST("replay: after a restart, and with seeks and another speed, it gives the play's result") {
    const MapSketch song{.notes = 60, .holdEvery = 3};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", without(edgesFor(song, 20), {4000, 5000}));
    const std::string result = game.title().substr(std::string_view("Results").size());
    game.close().start().press(Key::F8);
    CHECK_EQ(game.title(), "Scores: 1 play");
    game.press(Key::Enter).wait(3000).press(Key::Right).press(Key::F6).press(Key::Left).press(Key::Enter);
    const double pausedAt = game.songTime();
    CHECK_EQ(game.wait(1000).songTime(), pausedAt);
    CHECK_EQ(game.press(Key::Enter).playToScreen("Results").title(), "Results of a replay" + result);
    CHECK_EQ(game.press(Key::Escape).press(Key::Right).title(), "Results of a replay" + result);
    CHECK_EQ(game.close().savedPlays().size(), 1);
}

TEST("replay: an error names its file once") {
    const MapSketch song{.notes = 2};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results").close().start();
    game.waitFor([&] { return game.shows("|0.00%|"); }).press(Key::F8);
    const std::filesystem::path file = pathFromUtf8(game.app().history.plays()->all().front()->file);
    writeAll(file, "KoolkeyR");
    game.press(Key::Enter).press(Key::Escape).wait(6000).click("0.00%");
    const std::string line = utf8(file) + ": The replay is damaged.\n";
    CHECK(game.warnings() == line || game.warnings() == line + line);
}

TEST("practice: a section loops, each pass is listed, and nothing is saved") {
    const MapSketch song{.notes = 120};
    Rig game;
    game.startWith(song).press(Key::F7);
    CHECK_CONTAINS(game.title(), "Choose a section");
    game.press(Key::Right, 5);
    for (int second = 0; second < 12; ++second) game.press(Action::MarkLeft);
    game.press(Key::Enter);
    CHECK_CONTAINS(game.screen(), "0:05 to 0:08");
    game.playUntil(8300, edgesFor(song)).wait(600);
    CHECK_CONTAINS(game.screen(), "Pass 1|1.0x|100.00%|");
    CHECK(game.songTime() < 5000);
    game.playUntil(8300).wait(700);
    CHECK_CONTAINS(game.screen(), "Pass 2|1.0x|0.00%|Pass 1|");
    CHECK_EQ(game.press(Key::Escape, 2).title(), "");
    CHECK(game.close().savedPlays().empty());
}

TEST("drill: it loops the spoiled section, and only a clean pass speeds it up") {
    const MapSketch song{.notes = 160};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", without(edgesFor(song), {20'100, 23'900}));
    game.press(Action::Drill);
    CHECK_CONTAINS(game.screen(), "Drill|0.8x|");
    const double start = game.songTime();
    CHECK(start * 0.8 > 12'000 && start * 0.8 < 20'100);
    game.playUntilShown("Pass 1");
    CHECK_NEAR(game.songTime(), start, 100);
    CHECK_CONTAINS(game.screen(), "Drill|0.8x|");
    for (int pass = 2; pass <= 6; ++pass) {
        game.playUntilShown("Pass " + std::to_string(pass), edgesFor(song, 0, {.rate = {70 + 5 * pass}}));
    }
    CHECK_CONTAINS(game.screen(), "Drill|1.0x|You have cleared it at full speed.");
    CHECK_CONTAINS(game.press(Key::Escape, 2).title(), "Results");
    CHECK_EQ(game.close().savedPlays().size(), 1);
}

TEST("script: --result writes the result and ends the game, also when the window is closed") {
    const MapSketch song;
    Rig game;
    const std::vector<std::string> arguments{utf8(game.addMap(song)), "--result",
                                             utf8(game.scratch / "result.json")};
    game.start(arguments).playToScreen("Results", edgesFor(song));
    CHECK(!game.running() && game.exitCode() == 0);
    CHECK_CONTAINS(readAll(game.scratch / "result.json"), R"("kool": 20, )");
    game.start(arguments).playUntil(1100, edgesFor(song)).close();
    CHECK_CONTAINS(readAll(game.scratch / "result.json"),
                   R"("kool": 4, "cool": 0, "good": 0, "bad": 0, "miss": 16)");
}
