#include "app/rig/installed_osu.h"
#include "app/rig/select_steps.h"
#include "chart/parse_osu.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Rig& lookAgain(Rig& game) {
    game.app().sources.rescan();
    return game.wait(100);
}

OsrSketch playBy(const std::string& player, const MapSketch& song, Millis lateMs) {
    return {.map = md5ForTests(song.text()),
            .frames = osrFramesOf(edgesFor(song, lateMs)),
            .minute = lateMs,
            .player = player};
}

// The second release's files lack the player's name and the stalls.
void storeFlawlessPlay(Rig& game, const MapSketch& map, bool bySecondRelease) {
    const Chart chart = *parseOsu(map.text());
    const std::filesystem::path file =
        game.storePlay(recordPlay(mapKeyOf(map.text()), performEdges(chart, {}, edgesFor(map))));
    std::string bytes = readAll(file);
    bytes[8] = 2;
    if (bySecondRelease) writeAll(file, withMendedChecksum(bytes.substr(0, bytes.size() - 8)));
}

std::size_t ownPlays(Rig& game) {
    return game.wait(100).app().history.plays()->all().size();
}

}  // namespace

TEST("record: a score follows an edit of the tags, and is still watched") {
    MapSketch song{.notes = 4};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song)).close();
    song.moreMetadata = "Tags:new";
    game.addMap(song);
    CHECK_EQ(game.start().wait(100).press(Key::F8).title(), "Scores: 1 play");
    CHECK(!game.shows("earlier version"));
    CHECK_CONTAINS(game.press(Key::Enter).playToScreen("Results").title(), "100.00%");
    CHECK(game.app().history.plays()->best(mapKeyOf(song.text()), {}, PlayList::Among::Own));
}

TEST(
    "record: when notes change, a map stays hidden and collected, and its scores are of an earlier version") {
    MapSketch song{.notes = 4};
    MapSketch hidden{.title = "Hidden"};
    Rig game;
    game.addMap(hidden);
    savePlayOf(game, song, 1, 0, edgesFor(song));
    game.startWith(song).app().collections.change(
        {Collections::Change::Kind::Make, 1, "Mine", {mapKeyOf(song.text())}});
    game.app().collections.change({Collections::Change::Kind::Hide, 0, "", {mapKeyOf(hidden.text())}});
    for (MapSketch* map : {&song, &hidden}) {
        ++map->notes;
        game.addMap(*map);
    }
    const MapKey key = mapKeyOf(song.text());
    CHECK(lookAgain(game).app().collections.current()->own.at(1).maps == std::set{key});
    CHECK(game.app().collections.current()->hidden == std::set{mapKeyOf(hidden.text())});
    CHECK(!game.app().history.plays()->best(key, {}, PlayList::Among::All));
    CHECK_CONTAINS(game.screen(), "The notes have changed. See 1 earlier score.");
    CHECK_CONTAINS(game.press(Key::F8).screen(), "earlier version");
    CHECK_CONTAINS(game.press(Key::Enter).wait(50).screen(), "so its replay cannot be shown");
    CHECK(!game.shows("Watch the replay"));
    CHECK_CONTAINS(game.press(Key::Escape).press(Action::Profile).click("History").screen(), "100.00%");
    CHECK(!game.shows("Watch the replay"));
}

TEST("record: two songs with the same names part their migrated favourite and offset") {
    Rig game;
    std::vector<MapKey> keys;
    for (const int album : {1, 2}) {
        const MapSketch track{.title = "Track 01", .notes = 10 + album};
        const std::filesystem::path folder = game.environment.data.songs() / std::to_string(album);
        writeAll(folder / "map.osu", track.text());
        writeAll(folder / "song.ogg", "music of album " + std::to_string(album));
        keys.push_back(mapKeyOf(track.text()));
    }
    writeAll(
        game.dataFile("settings.txt"),
        "version = 1\nfavourite = Band - Track 01 (Mapper)\nset_offset[Band - Track 01 (Mapper)] = 15\n");
    const std::shared_ptr<const SongList> songs = game.start().wait(100).app().library.songs();
    const std::string first = songs->find(keys[0])->set->key;
    const std::string second = songs->find(keys[1])->set->key;
    const Settings saved = game.close().savedSettings();
    CHECK(first != second);
    CHECK(saved.favourites == std::set{first, second});
    CHECK(saved.setOffsets == std::map<std::string, int>{{first, 15}, {second, 15}});
}

TEST(
    "record: osu!'s own name and guests count, another name is asked about once, and Settings changes the "
    "answer") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.windowSize = {1280, 720};
    installOsu(game, {song.text()}, {playBy("Me", song, 1), playBy("", song, 2), playBy("Friend", song, 3)});
    game.start().app().selection.reveal(mapKeyOf(song.text()));
    CHECK_EQ(ownPlays(game), 2);
    CHECK_CONTAINS(game.screen(), "Are you “Friend”?");
    CHECK(!game.press(Action::No).shows("Are you"));
    CHECK(!game.close().start().wait(100).shows("Are you"));
    CHECK_CONTAINS(game.press(Key::F8).screen(), "|Friend|");
    CHECK_CONTAINS(game.press(Key::End).press(Key::Enter).wait(50).title(), "Replay: ");
    CHECK_EQ(ownPlays(game.press(Key::Escape).press(Key::Escape)), 2);

    game.press(Key::F10).click("Songs").press(Key::End).click("I am Friend");
    CHECK_EQ(ownPlays(game), 3);
}

TEST("record: watching another player's replay leaves the profile alone, until the name is claimed") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.windowSize = {550, 440};
    writeAll(game.scratch / "theirs.osr", playBy("Star", song, 0).bytes());
    game.startWith(song).drop(game.scratch / "theirs.osr").wait(500).press(Key::Escape);
    CHECK_EQ(ownPlays(game), 0);
    CHECK(game.app().coach.report()->plays.empty());
    CHECK_CONTAINS(game.press(Key::Tab).click("Star").wait(50).title(), "Replay: ");
    game.press(Key::Escape).wait(100);
    CHECK_EQ(ownPlays(game.click("Yes, that's me")), 1);
}

TEST("record: a score is deleted after asking, and one of osu!'s is hidden for good") {
    const MapSketch song{.notes = 4};
    Rig game;
    installOsu(game, {song.text()}, {playBy("Me", song, 1)});
    savePlayOf(game, song, 1, 50, edgesFor(song));
    const std::string osuFiles = filesBelow(game.scratch / "osu!");
    game.start().app().selection.reveal(mapKeyOf(song.text()));
    CHECK_CONTAINS(game.wait(100).press(Key::F8).press(Key::Delete).screen(), "Delete this score");
    CHECK_EQ(game.press(Key::Enter).wait(100).title(), "Scores: 2 plays");
    CHECK_EQ(pickItem(game.press(Key::Delete), 1).wait(100).title(), "Scores: 1 play");
    CHECK_EQ(ownPlays(pickItem(game.press(Key::Delete), 1)), 0);
    std::filesystem::remove(game.close().dataFile("osu-replays.index"));
    CHECK_EQ(ownPlays(game.start()), 0);
    CHECK(game.savedPlays().empty());
    CHECK_CONTAINS(filesBelow(game.scratch.path()), "|recycled ");
    CHECK_EQ(filesBelow(game.scratch / "osu!"), osuFiles);
}

TEST("record: removing a hidden copy of a map does not hide the other") {
    const MapSketch copy{.version = "Copy"};
    Rig game;
    const std::filesystem::path file = game.addMap(copy);
    game.startWith({}).app().collections.change(
        {Collections::Change::Kind::Hide, 0, "", {mapKeyOf(copy.text())}});
    std::filesystem::remove(file);
    CHECK(lookAgain(game).app().collections.current()->hidden == std::set{mapKeyOf(copy.text())});
}

TEST("record: a set with two music files stays a favourite without either") {
    const MapSketch fast{.version = "Fast", .gapMs = 200};
    for (const bool fastGoes : {false, true}) {
        Rig game;
        const std::filesystem::path normal = game.addMap({});
        std::string text = fast.text();
        writeAll(normal.parent_path() / "Fast.osu", text.replace(text.find("song.ogg"), 4, "fast"));
        for (const std::string name : {"song.ogg", "fast.ogg"}) writeAll(normal.parent_path() / name, name);
        const MapKey stays = mapKeyOf(fastGoes ? MapSketch().text() : text);
        const auto keyOfSet = [&] { return game.app().library.songs()->find(stays)->set->key; };
        std::set<std::string>& favourites = game.start().app().preferences.settings().favourites;
        favourites.insert(keyOfSet());
        std::filesystem::remove(fastGoes ? normal.parent_path() / "Fast.osu" : normal);
        lookAgain(game);
        CHECK(favourites == std::set{keyOfSet()});
    }
}

TEST("record: an empty collections.dat gives a warning") {
    Rig game;
    writeAll(game.dataFile("collections.dat"), "");
    CHECK_CONTAINS(game.startWith({}).warnings(), "collections.dat");
}

TEST("record: a map that was edited before versions were kept is known by the keys of its scores") {
    Rig game;
    std::vector<MapSketch> maps;
    for (const std::string title : {"Tags", "Notes", "Another mapper's", "Opened from elsewhere"}) {
        maps.push_back({.title = title, .notes = 20 + static_cast<int>(maps.size())});
        storeFlawlessPlay(game, maps.back(), maps.size() < 4);
    }
    maps[0].moreMetadata = maps[3].moreMetadata = "Tags:new";
    ++maps[1].notes;
    maps[2].gapMs = 333;
    for (const MapSketch& map : maps) game.addMap(map);
    const std::shared_ptr<const PlayList> plays = game.start().wait(100).app().history.plays();
    std::string found;
    for (const MapSketch& map : maps) {
        const MapKey key = mapKeyOf(map.text());
        found +=
            std::to_string(plays->of(key).size()) + '+' + std::to_string(plays->asideOf(key).size()) + '|';
    }
    CHECK_EQ(found, "1+0|0+1|0+0|0+0|");
}

TEST("record: nothing moves to a twin while a drive is unplugged, but all does once the map is deleted") {
    const MapSketch song;
    const MapSketch twin{.moreMetadata = "Tags:twin"};
    const MapKey key = mapKeyOf(song.text());
    Rig game;
    game.addMap(twin);
    writeAll(game.scratch / "Drive/Song/map.osu", song.text());
    writeAll(game.scratch / "Drive/Song/song.ogg", "music");
    Services& app = game.start({utf8(game.scratch / "Drive")}).wait(100).app();
    Settings& settings = app.preferences.settings();
    const auto allIsWith = [&](MapKey map) {
        const std::string set = lookAgain(game).app().library.songs()->find(map).value().set->key;
        return settings.favourites == std::set{set} && settings.setOffsets.contains(set) &&
               app.collections.current()->own.at(1).maps == std::set{map};
    };
    settings.favourites = {app.library.songs()->find(key)->set->key};
    settings.setOffsets[*settings.favourites.begin()] = 15;
    app.collections.change({Collections::Change::Kind::Make, 1, "Mine", {key}});
    std::filesystem::rename(game.scratch / "Drive", game.scratch / "Away");
    CHECK(!lookAgain(game).app().library.songs()->find(key));
    std::filesystem::rename(game.scratch / "Away", game.scratch / "Drive");
    CHECK(allIsWith(key));
    std::filesystem::remove_all(game.scratch / "Drive/Song");
    CHECK(allIsWith(mapKeyOf(twin.text())));
}

TEST("record: a scan that finds nothing new leaves the plays and the coach's report as they are") {
    Rig game;
    savePlayOf(game, {}, 1, 0, edgesFor({}));
    const auto report = game.startWith({}).wait(100).app().coach.report();
    CHECK(report && lookAgain(game).app().coach.report() == report);
}

TEST("record: a cut maps.dat still leads a score to its edited map") {
    MapSketch song;
    Rig game;
    savePlayOf(game, song, 1, 0);
    const std::filesystem::path file = game.startWith(song).wait(100).close().dataFile("maps.dat");
    std::string bytes = readAll(file);
    writeAll(file, bytes.replace(0, 16, 16, '\0').substr(0, bytes.size() - 2));
    song.moreMetadata = "Tags:new";
    game.addMap(song);
    CHECK_EQ(game.start().wait(100).app().history.plays()->of(mapKeyOf(song.text())).size(), 1);
    CHECK_CONTAINS(game.warnings(), "maps.dat.damaged-1");
}
