#include <thread>

#include "app/rig/rig.h"
#include "library/import.h"
#include "workshop/made_songs.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::filesystem::path songOnDisk(Rig& game, const std::string& name,
                                 const std::string& bytes = drumSong(12)) {
    writeAll(game.scratch / name, bytes);
    return game.scratch / name;
}

// Does the one job that looks at what was dropped, while the others are held.
Rig& readDrop(Rig& game) {
    while (game.opener().workOrdersWaiting() == 0 && game.title().empty() &&
           game.app().jobs.runNext(Priority::Interactive))
        game.wait(1);
    return game;
}

Rig& awaitWork(Rig& game) {
    game.held = {};
    return game.waitFor([&] { return game.title().empty() && game.opener().workOrdersWaiting() == 0; });
}

Rig& startWithMadeSong(Rig& game, const std::string& bytes = drumSong(12)) {
    return awaitWork(game.start({utf8(songOnDisk(game, "Band - Drums.wav", bytes))}));
}

SongList::Place lastChosenMap(Rig& game) {
    const auto place = game.app().library.songs()->find(game.game().preferences.settings().lastMap);
    REQUIRE(place);
    return *place;
}

}  // namespace

TEST("making: dropped songs queue, the last is selected past a search, and the same one does not double") {
    Rig game;
    game.start();
    const std::size_t before = game.app().library.songs()->mapCount();
    game.type("no such song");
    game.held = {Priority::Interactive};
    game.machine().events.offeredPaths = {songOnDisk(game, "First.flac", asFlac(drumSong(11))),
                                          songOnDisk(game, "Other.m4a", "....ftypM4A "),
                                          songOnDisk(game, "02 - Band - Drums.wav")};
    CHECK_EQ(readDrop(game.wait(1)).title(), "Making maps");
    CHECK_CONTAINS(game.screen(), "2 more to come|First.flac|");
    CHECK_CONTAINS(awaitWork(game).screen(), "2 songs are ready.");
    CHECK_CONTAINS(game.screen(), "GENERATED|Drums|");
    CHECK_CONTAINS(game.warnings(), "Other.m4a: This is AAC");

    game.drop(songOnDisk(game, "Renamed.wav"));
    CHECK_CONTAINS(awaitWork(game).screen(), "Drums has its maps already.");
    CHECK_EQ(game.app().library.songs()->mapCount(), before + 10);
    CHECK_CONTAINS(game.press(Key::Enter).title(), "Band - Drums [Beginner]");
}

TEST("making: Esc and the button each leave nothing, also for the next start") {
    Rig game;
    game.start().held = {Priority::Interactive};
    const std::filesystem::path song = songOnDisk(game, "Drums.wav");
    CHECK_EQ(readDrop(game.drop(song)).title(), "Making maps");
    CHECK_CONTAINS(game.press(Key::Escape).screen(), "No maps were made.");
    CHECK_EQ(game.title(), "");
    CHECK_EQ(readDrop(game.drop(song)).click("Cancel").title(), "");
    game.close().held = {};
    awaitWork(game.start().wait(100));
    CHECK_EQ(filesBelow(game.environment.data.songs()), "");
}

TEST("making: the songs that closing the window cut short get their maps at the next start, once") {
    Rig game;
    const std::size_t before = game.start().app().library.songs()->mapCount();
    game.held = {Priority::Interactive};
    game.machine().events.offeredPaths = {songOnDisk(game, "First.wav", drumSong(11)),
                                          songOnDisk(game, "Second.wav")};
    CHECK_CONTAINS(readDrop(game.wait(1)).screen(), "1 more to come|First.wav|");
    game.close().held = {};
    CHECK_EQ(filesBelow(game.environment.data.songs()), "");
    CHECK_CONTAINS(awaitWork(game.start().wait(100)).screen(), "2 songs are ready.");
    CHECK_EQ(game.app().library.songs()->mapCount(), before + 10);
    CHECK_EQ(filesBelow(game.close().dataFile("imports")), "");
}

TEST("making: a map that is dropped with its music is played, and nothing is made") {
    Rig game;
    const std::filesystem::path map = game.addMap({});
    writeAll(map.parent_path() / "drums.wav", drumSong(12));
    game.start().machine().events.offeredPaths = {map.parent_path() / "drums.wav", map};
    CHECK(game.wait(100).game().screens.holdsPlay());
    CHECK(game.opener().workOrdersWaiting() == 0);
}

TEST("making: a song that is handed over during a play waits for song select") {
    bool handed = false;
    Rig game;
    game.startWith({}).press(Key::Enter);
    const std::string playing = game.title();
    game.machine().inbox = [&, song = songOnDisk(game, "Drums.wav")] {
        return std::vector<std::filesystem::path>(std::exchange(handed, true) ? 0 : 1, song);
    };
    CHECK_EQ(game.waitFor([&] { return handed; }).wait(200).title(), playing);
    game.playToScreen("Results").wait(200);
    CHECK_CONTAINS(game.title(), "Results");
    CHECK_EQ(lastChosenMap(awaitWork(game.press(Key::Escape))).set->title, "Drums");
}

TEST("making: other lanes, tempo and pattern add up, and a map with a score stays") {
    Rig game;
    const MapKey played = lastChosenMap(startWithMadeSong(game)).map->key;
    Replay replay;
    replay.summary.map = played;
    game.storePlay(replay);
    const auto openRemakes = [&]() -> Rig& { return game.press(Key::Menu).click("Make the maps again"); };

    awaitWork(openRemakes().press(Key::Enter));
    CHECK_CONTAINS(lastChosenMap(game).map->version, "take 2");
    const float bpm = lastChosenMap(game).map->bpm;
    awaitWork(openRemakes().click("Another tempo").click("Half the tempo"));
    CHECK_NEAR(lastChosenMap(game).map->bpm, bpm / 2, 0.1);
    CHECK_CONTAINS(openRemakes().click("More of one pattern").screen(), patternMeaning(Pattern::Chordjack));
    const SongList::Place last = lastChosenMap(awaitWork(game.click("Jumpstream")));
    for (const std::string_view part : {"jumpstream", "half tempo", "take 2"})
        CHECK_CONTAINS(last.map->version, part);
    CHECK_EQ(last.set->maps.size(), 6);
    CHECK(game.app().library.songs()->find(played));
}

TEST("making: the set is saved as a .osz where the player says, and a FLAC's change is told") {
    Rig game;
    startWithMadeSong(game, asFlac(drumSong(12))).press(Key::Menu).click("Save for osu!");
    CHECK_EQ(game.machine().suggestedName, "Band - Drums.osz");
    game.machine().events.savePath = game.scratch / "set.osz";
    CHECK_CONTAINS(awaitWork(game.wait(1)).screen(), "set.osz is saved. Its music is now a WAV");
    const Result<Imported> imported = Importer(game.environment.data).import(game.scratch / "set.osz");
    CHECK(imported && imported->maps.size() == 5);
}
