#include <stdexcept>
#include "app/rig/installed_osu.h"
#include "app/rig/select_steps.h"
#include "chart/osu/osu.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string writeOsrOf(Rig& game, const MapSketch& map) {
    writeAll(game.scratch / "play.osr",
             OsrSketch{md5ForTests(map.text()), osrFramesOf(edgesFor(map))}.bytes());
    return utf8(game.scratch / "play.osr");
}

}  // namespace

TEST("opening: a replay whose map the scan finds during a play waits until that and its results are closed") {
    const MapSketch song{.title = "Zebra"};
    Rig game;
    game.addMap(song);
    game.held = {Priority::Background};
    game.start({writeOsrOf(game, song)}).press(Key::Enter).press(Key::Escape);
    const std::string paused = game.title();
    CHECK_CONTAINS(paused, "Paused");
    game.held = {};
    CHECK(!game.wait(1000).app().library.progress().scanning);
    CHECK_EQ(game.title(), paused);
    CHECK_CONTAINS(game.click("Quit").title(), "Zebra");
}

TEST("opening: a replay is never judged against a map that was edited while the game was closed") {
    const MapSketch song;
    for (const bool fromOsu : {true, false}) {
        Rig game;
        const std::filesystem::path map = game.addMap(song);
        const std::string replay =
            fromOsu ? writeOsrOf(game, song)
                    : utf8(game.storePlay({{.map = mapKeyOf(song.text())}, edgesFor(song)}));
        game.start().close();
        writeAll(map, MapSketch{.notes = 10}.text());
        // The saved list comes, and the scan that would correct it does not.
        game.held = {Priority::Background};
        game.start({replay});
        while (!game.app().library.songs()->find(mapKeyOf(song.text())))
            REQUIRE(game.app().jobs.runNext(Priority::Background) && game.wait(1).running());
        CHECK_EQ(game.wait(100).title(), "");
        CHECK_CONTAINS(game.warnings(), "That map has been changed.");
    }
}

TEST("opening: twelve maps are played in turn, each loaded only then, until a play is quit") {
    Rig game;
    std::vector<std::string> maps;
    maps.reserve(12);
    for (int number = 0; number < 12; ++number) {
        writeAll(game.scratch / (std::to_string(number) + "/map.osu"),
                 MapSketch{.title = "Number " + std::to_string(number), .notes = 2}.text());
        maps.push_back(utf8(game.scratch / (std::to_string(number) + "/map.osu")));
    }
    int opened = 0;
    game.files.before = [&](FileOp op, const auto& path) {
        return opened += op == FileOp::Open && path.extension() == ".osu", Status();
    };
    CHECK_CONTAINS(game.start(maps).title(), "Playing: Band - Number 0");
    CHECK_EQ(opened, 1);
    for (const char* next : {"Number 1", "Number 2"})
        CHECK_CONTAINS(game.playToScreen("Results").press(Key::Enter).title(), next);
    CHECK_EQ(game.press(Key::Escape).click("Quit").wait(500).title(), "");
    CHECK_EQ(opened, 3);
}

TEST("opening: a map that is dropped on a paused play waits for it") {
    Rig game;
    const std::filesystem::path other = game.addMap({.title = "Other"});
    CHECK_CONTAINS(game.startWith({}).press(Key::Enter).press(Key::Escape).drop(other).wait(500).title(),
                   "Paused");
    CHECK_CONTAINS(game.click("Quit").title(), "Playing: Band - Other");
}

TEST("search: Enter before the search has ended plays what the typed text finds") {
    Rig game;
    game.addMap({.title = "Zebra"});
    game.start().held = {Priority::Interactive};
    CHECK(game.type("zebra").press(Key::Enter).shows("Afterglow") && game.title().empty());
    game.held = {};
    CHECK_CONTAINS(game.wait(1).title(), "Playing: Band - Zebra");
}

TEST("jobs: one that throws gives a notice, and the game goes on") {
    Rig game;
    game.addMap({.title = "Zebra"});
    game.files.before = [](FileOp op, const std::filesystem::path& path) {
        if (op == FileOp::Open && path.extension() == ".osu") throw std::runtime_error("out of luck");
        return Status();
    };
    CHECK_CONTAINS(game.start().screen(), "out of luck");
    CHECK(!game.app().library.progress().scanning);
    CHECK_CONTAINS(game.press(Key::Enter).title(), "Playing");
}

TEST("library: plays from osu! count for filters and grades, and a switch of windows reads no replay again") {
    const MapSketch song{.title = "Ant"};
    Rig game;
    installOsu(game, {song.text()}, {{md5ForTests(song.text()), osrFramesOf(edgesFor(song))}});
    savePlayOf(game, {.title = "Bee"}, 1, 15);
    game.startWith({.title = "Bee"}).press(Key::Enter).playToScreen("Results").press(Key::Enter);
    game.addMap({.title = "Cat"});
    game.app().sources.rescan();
    int opened = 0;
    game.files.before = [&](FileOp op, const auto& path) {
        return opened += op == FileOp::Open && (path.extension() == ".kkr" || path.extension() == ".osr"),
               Status();
    };
    CHECK_EQ(listedTitles(game.loseFocus().regainFocus().type("band played=no")), "Cat|");
    CHECK_EQ(listedTitles(game.close().start().type("grade=ss")), "Ant|");
    CHECK_EQ(opened, 0);
}

TEST("profile: a hidden song is not suggested, though that cannot be saved") {
    const bool full = true;
    Rig game;
    game.files.fillDiskWhile(full);
    const auto suggestsAfterglow = [&] {
        return std::ranges::any_of(
            game.app().coach.snapshot().suggestions().list,
            [](const Suggestion& each) { return each.place.set->title == "Afterglow"; });
    };
    CHECK(game.start().running() && suggestsAfterglow());
    game.press(kMenuChord).click("Hide the song");
    CHECK(!suggestsAfterglow());
}
