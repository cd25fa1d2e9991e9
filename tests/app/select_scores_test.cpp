#include <atomic>

#include "app/rig/select_steps.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

bool isScoresOfAMap(const std::filesystem::path& folder) {
    return folder.parent_path().filename() == "scores";
}

// An error from the step is given in place of the listing.
void beforeEachListing(Rig& game, const std::function<Status(const std::filesystem::path&)>& step) {
    game.files.before = [step](FileOp op, const std::filesystem::path& path) {
        return op == FileOp::List ? step(path) : Status();
    };
}

}  // namespace

TEST(
    "library: grades come once the scores can be listed, and from another copy on coming back to the "
    "window") {
    const MapSketch ant{.title = "Ant"};
    const MapSketch bee{.title = "Bee"};
    bool busy = true;
    bool refused = false;
    Rig game;
    for (const MapSketch& map : {ant, bee}) game.addMap(map);
    savePlayOf(game, ant, 1, 0);
    beforeEachListing(game, [&](const std::filesystem::path& folder) -> Status {
        if (!busy || !isScoresOfAMap(folder)) return {};
        refused = true;
        return Error{Message::verbatim("Another program is using it.")};
    });
    game.start().waitFor([&] { return refused; });
    busy = false;
    game.letTimePassUntil([&] { return game.shows("|SS|Ant|"); }).loseFocus();
    savePlayOf(game, bee, 2, 15);
    game.regainFocus().waitFor([&] { return game.shows("|B|Bee|"); });
}

TEST("library: a map whose scores cannot be listed is not called unplayed") {
    const MapSketch ant{.title = "Ant"};
    int listings = 0;
    Rig game;
    game.addMap(ant);
    savePlayOf(game, ant, 1, 0);
    beforeEachListing(game, [&](const std::filesystem::path& folder) -> Status {
        if (!isScoresOfAMap(folder)) return {};
        ++listings;
        return Error{Message::verbatim("Another program is using it.")};
    });
    // By then a listing has been taken in and tried again.
    game.start().type("band").letTimePassUntil([&] { return listings > 6; });
    CHECK(game.shows("|Ant|") && !game.shows("No scores yet."));
}

TEST("library: a frame shows a map's scores without a look at their folder") {
    const MapSketch played{.title = "Bee"};
    int elsewhere = 0;
    Rig game;
    for (const MapSketch& map : {MapSketch{.title = "Ant"}, played, MapSketch{.title = "Cat"}})
        game.addMap(map);
    savePlayOf(game, played, 1, 0);
    beforeEachListing(game, [&](const std::filesystem::path& folder) -> Status {
        if (isScoresOfAMap(folder)) ++elsewhere;
        return {};
    });
    game.start().type("band").waitFor([&] { return game.shows("|SS|Bee|"); });
    for (const char* shown : {"|SS|100.00%|", "No scores yet."}) {
        CHECK_CONTAINS(game.press(Key::Right).screen(), shown);
        game.letTimePassUntil([&, before = elsewhere] { return elsewhere > before + 3; });
    }
}

TEST("library: a click on a score plays its replay, and the scores follow the selected map's files") {
    const MapSketch map;
    Rig game;
    savePlayOf(game, map, 1, 50);
    savePlayOf(game, map, 2, 15, edgesFor(map));
    game.startWith(map).press(Key::Tab).waitFor([&] { return game.shows("|85.00%|"); });
    const Rect second = game.placeOf("50.00%");
    CHECK_CONTAINS(game.clickAt({second.x, second.y - second.height}).playToScreen("Results").title(),
                   "100.00%");
    game.press(Key::Escape).wait(400);
    std::filesystem::remove(pathFromUtf8(game.app().history.plays()->all()[1]->file));
    CHECK_CONTAINS(game.letTimePassUntil([&] { return !game.shows("|85.00%|"); }).screen(), "|50.00%|");
    savePlayOf(game, map, 3, 0);
    game.letTimePassUntil([&] { return game.shows("|SS|Song|"); });
}

TEST(
    "library: until all plays can be listed, the selected set has its scores and no map is called "
    "unplayed") {
    const MapSketch easy{.title = "Ant"};
    const MapSketch hard{.title = "Ant", .version = "Hard", .notes = 300, .gapMs = 60};
    bool mayList = false;
    Rig game;
    const std::filesystem::path folder = game.addMap(easy).parent_path();
    writeAll(folder / "hard.osu", hard.text());
    savePlayOf(game, hard, 1, 15);
    beforeEachListing(game, [&](const std::filesystem::path& listed) -> Status {
        return listed.filename() == "scores" && !mayList ? Error{Message::verbatim("It is in use.")}
                                                         : Status();
    });
    game.start().type("band").letTimePassUntil([&] { return game.shows("|B|85.00%|CLEAR|Hard|"); });
    CHECK(!game.shows("No scores yet."));
    mayList = true;
    game.letTimePassUntil([&] { return game.shows("No scores yet."); });
}
