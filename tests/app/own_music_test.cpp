#include "app/rig/select_steps.h"
#include "base/date.h"
#include "library/import.h"
#include "library/zip_sketch.h"
#include "workshop/made_songs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

namespace fs = std::filesystem;

// It has few hits, so that its maps are quickly made.
std::string ownTune(int variant = 0) {
    return drumsFor({.notes = 39, .gapMs = 500 + variant}, 0);
}

Rig& startWithOwnMusic(Rig& game, const std::string& bytes = ownTune()) {
    writeAll(game.scratch / "Music/Album/Band - Tune.wav", bytes);
    return game.start({utf8(game.scratch / "Music")});
}

Rig& awaitDraft(Rig& game) {
    game.wait(300);
    REQUIRE(game.shows("Expert|") && !game.shows("Beginner to Expert"));
    return game;
}

SharedSet listedOwnSong(Rig& game) {
    const auto& sets = game.app().library.songs()->sets();
    const auto found = std::ranges::find_if(sets, [](const SharedSet& set) { return set->generated(); });
    REQUIRE(found != sets.end());
    return *found;
}

Rig& openOwnNames(Rig& game) {
    return game.press(Key::Menu).click("Edit or rename").click("Change title or artist");
}

Rig& typeOver(Rig& game, const std::string& text) {
    return game.type(text).press(Key::Enter).wait(100);
}

}  // namespace

TEST(
    "own music: a song gets maps when it is selected, is stored when played, and is followed and deleted in "
    "place") {
    Rig game;
    awaitDraft(startWithOwnMusic(game).type("tune"));
    CHECK_CONTAINS(game.screen(), "Beginner|");
    CHECK_CONTAINS(game.screen(), "|1 song|");
    game.press(Action::Autoplay).wait(100).press(Key::Escape).wait(300);
    CHECK(game.title().empty() && !fs::exists(game.environment.data.songs()));

    CHECK_CONTAINS(game.press(Key::Down).press(Key::Enter).title(), "Band - Tune [");
    game.playToScreen("Results").press(Key::Escape).wait(300);
    const MapKey played = game.savedPlays().at(0).summary.map;
    CHECK(listedOwnSong(game)->maps.size() == 5 && game.app().library.songs()->find(played));
    CHECK(filesBelow(game.environment.data.songs()).find(".wav") == std::string::npos);

    // The first Enter finds that the music has gone, and the second plays it from its new place.
    fs::rename(game.scratch / "Music/Album/Band - Tune.wav", game.scratch / "Music/moved.wav");
    CHECK_CONTAINS(game.press(Key::Enter).wait(100).warnings(), "has moved");
    CHECK_CONTAINS(game.press(Key::Enter).title(), "Band - Tune [");
    game.close().start();

    openOwnNames(game).click("Change the title");
    CHECK_CONTAINS(typeOver(game, "봄날").screen(), "봄날|");
    CHECK(listedOwnSong(game)->title == "봄날" && game.app().library.songs()->find(played));

    game.press(Key::Menu).click("Make the maps again").click("No holds").waitFor([&] {
        return game.title().empty();
    });
    CHECK(listedOwnSong(game)->maps.size() == 6 && listedOwnSong(game)->title == "봄날");

    game.wait(100).press(Key::Menu).click("Delete…").click("Recycle Bin").wait(1000);
    CHECK(listedOwnSong(game)->unmade());
    CHECK_EQ(filesBelow(game.environment.data.songs()), "");
    CHECK(readAll(game.scratch / "Music/moved.wav") == ownTune());
}

TEST("own music: Enter waits with progress, and Esc, the button or a move cancels") {
    Rig game;
    startWithOwnMusic(game).held = {Priority::Background};
    CHECK_CONTAINS(game.press(Key::End).press(Key::Enter).screen(), "Starts when it is ready");
    CHECK_CONTAINS(game.press(Key::Escape).screen(), "Making its maps");
    CHECK_CONTAINS(game.press(Key::Enter).click("Cancel").screen(), "Making its maps");
    CHECK_CONTAINS(game.press(Key::Enter).press(Key::Left).press(Key::Right).screen(), "Making its maps");
    game.press(Key::Enter).held = {};
    CHECK_CONTAINS(game.wait(100).title(), "Band - Tune [");
}

TEST("own music: a draft is made again in memory, and kept under a new name") {
    Rig game;
    awaitDraft(startWithOwnMusic(game).press(Key::End));
    const auto openTempos = [&]() -> Rig& {
        return game.press(Key::Menu).click("Make the maps again").click("Another tempo");
    };
    CHECK_CONTAINS(typeOver(openTempos().click("A BPM of my own"), "1000").warnings(), "from 30 to 480");
    // At this tempo too few of the hits lie on the grid.
    CHECK_CONTAINS(typeOver(openTempos().click("A BPM of my own"), "37").warnings(), "too few sounds");
    CHECK_CONTAINS(game.screen(), "120 BPM");
    CHECK_CONTAINS(typeOver(openTempos().click("A BPM of my own"), "60").screen(), "60 BPM");
    CHECK(!fs::exists(game.environment.data.songs()));
    typeOver(openOwnNames(game).click("Change the artist"), "Other");
    const SharedSet kept = listedOwnSong(game);
    CHECK(kept->artist == "Other" && kept->maps.size() == 5);
    CHECK_NEAR(kept->maps.front().bpm, 60, 0.5);
    CHECK_CONTAINS(game.press(Key::Enter).title(), "Other - Tune [");
}

TEST("own music: a player with a level gets a map at it, which is selected") {
    Rig game;
    const MapSketch map{.title = "Real", .notes = 200, .gapMs = 200};
    game.addMap(map);
    savePlayOf(game, map, dateNow(), 0, edgesFor(map));
    startWithOwnMusic(game).waitFor(
        [&] { return game.app().coach.report() && game.app().coach.report()->skills.level; });
    CHECK_CONTAINS(awaitDraft(game.press(Key::End)).press(Key::Enter).title(), "[Rating ");
}

TEST("own music: a song without maps says why, Random passes it by, and one filter hides it for good") {
    Rig game;
    std::string silence = ownTune();
    std::fill(silence.begin() + kDrummedHeaderSize, silence.end(), '\0');
    startWithOwnMusic(game, silence);
    for (int i = 0; i < 8; ++i) CHECK(!game.press(Action::Random).shows("Beginner to Expert"));
    CHECK_CONTAINS(game.press(Key::End).wait(300).screen(), "No maps could be made");
    CHECK(!game.press(Action::Show).click("Hide generated maps").shows("Tune"));
    CHECK(!game.close().start().shows("Tune"));
    CHECK(game.press(Action::Show).click("Only generated maps").shows("Tune"));
}

TEST("own music: the welcome and Settings offer the Music folder until it is added") {
    for (const bool welcomes : {true, false}) {
        Rig game;
        game.environment.welcomes = welcomes;
        game.environment.musicFolder = game.scratch / "Music";
        writeAll(game.scratch / "Music/Tune.wav", ownTune());
        game.start();
        if (!welcomes) game.click("songs  ·  ");
        CHECK(!game.click("Add your Music folder").wait(100).shows("Add your Music folder"));
        CHECK_EQ(game.app().library.songs()->unmadeCount(), 1);
    }
}

TEST("own music: its maps are edited in their place, and the latest title counts wherever it was set") {
    Rig game;
    awaitDraft(startWithOwnMusic(game).type("tune")).press(Action::Edit).wait(100);
    CHECK_CONTAINS(game.title(), "Editing Band - Tune [");
    game.press(Action::SelectAll).press(Action::MirrorNotes).press(Action::Save);
    game.press(Key::Escape, 2).wait(300);
    CHECK(!fs::exists(game.environment.data.songs() / "edited") && listedOwnSong(game)->maps.size() == 5);
    // A second save changes nothing but that one map.
    game.press(Action::Edit).wait(100).press(Key::Digit1).press(Action::Save).press(Key::Escape).wait(300);
    CHECK_CONTAINS(game.screen(), "|4 songs  ·  21 maps|");
    CHECK_EQ(listedOwnSong(game)->maps.size(), 5);

    typeOver(openOwnNames(game).click("Change the title"), "Tune two");
    CHECK_CONTAINS(game.press(Action::Edit).wait(100).title(), "Editing Band - Tune two [");
    typeOver(game.press(Action::SongDetails).click("Title"), "Tune three").press(Key::Escape);
    game.press(Action::Save).press(Key::Escape).wait(300);
    CHECK(listedOwnSong(game)->title == "Tune three" && listedOwnSong(game)->maps.size() == 5);
    CHECK_EQ(filesBelow(game.scratch / "Music").find(".osu"), std::string::npos);
    CHECK_EQ(game.warnings(), "");
}

TEST("own music: an imported set of another mode can be deleted while its draft shows, and music never") {
    Rig game;
    const MapSketch standard{.title = "Standard", .notes = 40, .gapMs = 250, .mode = 0};
    writeAll(game.scratch / "a.osz", zipOf({{"map.osu", standard.text()}, {"song.ogg", drumSong(10)}}));
    REQUIRE(Importer(game.environment.data).import(game.scratch / "a.osz"));
    awaitDraft(startWithOwnMusic(game).press(Key::End)).press(Key::Menu);
    CHECK(game.shows("Keep these maps") && !game.shows("Delete"));
    awaitDraft(game.press(Key::Escape).type("standard"));
    game.press(Key::Menu).click("Delete…").click("Recycle Bin").wait(1000);
    CHECK_EQ(filesBelow(game.environment.data.songs()), "");
}

TEST("own music: a play from the results of autoplay is of a stored map") {
    Rig game;
    awaitDraft(startWithOwnMusic(game).type("tune"));
    game.press(Action::Autoplay).press(Key::Right, 20).playToScreen("Results");
    CHECK_CONTAINS(game.press(Action::Retry).title(), "Playing: Band - Tune [");
    const MapKey played = game.app().selection.map();
    const auto place = game.close().start().app().library.songs()->find(played);
    CHECK(place && !place->set->unmade());
}

TEST("own music: a song without maps stays a favourite when it is retagged") {
    Rig game;
    std::set<std::string>& favourites =
        startWithOwnMusic(game).wait(100).app().preferences.settings().favourites;
    favourites = {listedOwnSong(game)->key};
    fs::remove(game.scratch / "Music/Album/Band - Tune.wav");
    writeAll(game.scratch / "Music/Album/Band - Other.wav", ownTune() + std::string("JUNK\4\0\0\0tags", 12));
    game.app().sources.rescan();
    CHECK_EQ(listedOwnSong(game.wait(100))->title, "Other");
    CHECK(favourites == std::set{listedOwnSong(game)->key});
}
