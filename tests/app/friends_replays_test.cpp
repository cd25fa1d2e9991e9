#include "app/rig/installed_osu.h"
#include "app/rig/rig.h"
#include "base/text.h"
#include "chart/formats.h"
#include "chart/parse_osu.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

Replay friendsReplayOf(const MapSketch& song, const std::string& player, Millis lateMs = 0) {
    Replay replay =
        recordPlay(mapKeyOf(song.text()),
                   judgeRecordedPlay(*parseOsu(song.text()), {}, edgesFor(song, lateMs)).performance);
    replay.player = player;
    return replay;
}

Rig& dropReplay(Rig& game, const Replay& replay) {
    writeAll(game.scratch / "dropped.kkr", encodeReplay(replay));
    return game.drop(game.scratch / "dropped.kkr").wait(100);
}

}  // namespace

TEST("friends: a replay is watched and kept once under its name, with its true score, and never counts") {
    const MapSketch song{.notes = 4};
    const MapKey key = mapKeyOf(song.text());
    Replay theirs = friendsReplayOf(song, "Mina", 20);
    theirs.summary.score.counts = {4, 0, 0, 0, 0};
    Rig game;
    game.addMap(song);
    // Not even if the player has that name in osu!.
    game.start().game().preferences.settings().players["Mina"] = true;
    for (int time = 0; time < 2; ++time) {
        CHECK_CONTAINS(dropReplay(game, theirs).title(), "Band - Song");
        CHECK_CONTAINS(game.press(Key::Escape).screen(), "This replay is by Mina.");
    }
    for (const bool withHistory : {true, false}) {
        if (!withHistory) std::filesystem::remove(game.dataFile("history.dat"));
        const auto plays = (game.running() ? game : game.start()).wait(100).app().history.plays();
        CHECK(plays->all().empty() && !plays->best(key, {}, PlayList::Among::All));
        REQUIRE(plays->asideOf(key).size() == 1);
        CHECK_EQ(plays->asideOf(key)[0]->player, "Mina");
        CHECK_EQ(plays->asideOf(key)[0]->summary.score.accuracy(), 80.0);
        CHECK(game.app().coach.report()->plays.empty());
        game.close();
    }
}

TEST("friends: a replay without a name is someone else's too, unless it is one of the player's own plays") {
    const MapSketch song{.notes = 4};
    Replay own = friendsReplayOf(song, "");
    Rig game;
    game.storePlay(own);
    own.player = "Me";
    dropReplay(game.startWith(song), own).press(Key::Escape);
    CHECK(game.app().history.plays()->asideOf(own.summary.map).empty());
    CHECK_CONTAINS(dropReplay(game, friendsReplayOf(song, "", 5)).press(Key::Escape).screen(),
                   "by someone else");
    CHECK_EQ(game.app().history.plays()->asideOf(own.summary.map).size(), 1);
    CHECK_EQ(game.app().history.plays()->all().size(), 1);
}

TEST(
    "friends: the player's own replay is not kept as another's while its play is unsaved, locked or "
    "deleted") {
    const MapSketch song{.notes = 4};
    const MapKey key = mapKeyOf(song.text());
    for (const std::string_view state : {"unsaved", "locked", "deleted"}) {
        Replay own = friendsReplayOf(song, "");
        Rig game;
        if (state == "locked") game.storePlay(own);
        game.files.before = [&](FileOp op, const std::filesystem::path& path) {
            const bool refused = path.parent_path() == scoreFolder(game.environment.data, key) &&
                                 op == (state == "locked" ? FileOp::Open : FileOp::Move);
            return refused ? Error{Message::verbatim("It is in use.")} : Status();
        };
        game.startWith(song);
        if (state == "unsaved") {
            game.press(Key::Enter).playToScreen("Results", edgesFor(song)).press(Key::Escape);
            own = *game.app().history.plays()->all().front()->unsaved;
        }
        if (state == "deleted") game.game().preferences.settings().playerName = "Me";
        own.player = "Me";
        CHECK_CONTAINS(dropReplay(game, own).title(), "Band - Song");
        const auto plays = game.press(Key::Escape).wait(100).app().history.plays();
        CHECK(plays->asideOf(key).empty());
        CHECK_EQ(plays->all().size(), state == "unsaved" ? 1U : 0U);
        game.files.before = nullptr;
    }
}

TEST("friends: a replay is saved under a readable name from the results, and raced on another PC") {
    const MapSketch song{.title = "What?", .notes = 12};
    Rig mina;
    writeAll(mina.environment.data.songs() / "set/map.osu", song.text());
    mina.start().app().selection.reveal(mapKeyOf(song.text()));
    mina.wait(100).press(Key::Enter).playToScreen("Results", edgesFor(song, 20));
    mina.press(Action::Save).type("Mi/na {0}").press(Key::Enter);
    const std::string name = mina.machine().suggestedName;
    CHECK(name.starts_with("Mi_na {0} - Band - What_ [Easy] 80.00% (2") && name.ends_with(").kkr"));
    const std::filesystem::path file = mina.scratch / name;
    mina.machine().events.savePath = file;
    CHECK_CONTAINS(mina.wait(100).screen(), "The replay is saved as " + name);
    CHECK_EQ(mina.close().savedSettings().playerName, "Mi/na {0}");

    Rig game;
    writeAll(game.environment.data.songs() / "set/map.osu", song.text());
    CHECK_CONTAINS(game.start({utf8(file)}).wait(100).playToScreen("Results").screen(),
                   "Played by Mi/na {0}");
    // The advice would take their lateness for the player's.
    CHECK(!game.shows("You hit about") && game.press(Action::Advice).shows("Played by"));
    CHECK_CONTAINS(game.click("Race").title(), "Playing");
    game.playToScreen("Results", edgesFor(song, 50));
    const auto plays = game.app().history.plays();
    CHECK(plays->all().size() == 1 && plays->asideOf(mapKeyOf(song.text())).size() == 1);
    CHECK(!game.shows("80.00%") && !game.shows("Played by"));
}

TEST("friends: Scores saves a play by mouse, says if that fails, and races only someone else's") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.storePlay(friendsReplayOf(song, ""));
    game.storePlay(friendsReplayOf(song, "Mina", 20));
    game.startWith(song).press(Action::Scores).press(Action::Race);
    CHECK(game.title().starts_with("Scores") && !game.shows("Race"));
    game.click("Save").click("Save as");
    CHECK(game.machine().suggestedName.starts_with("Band - Song [Easy] 100.00% ("));
    writeAll(game.scratch / "no folder", "");
    game.machine().events.savePath = game.scratch / "no folder/play.kkr";
    CHECK_CONTAINS(game.wait(100).warnings(), "The replay could not be saved as play.kkr.");
    CHECK(game.press(Key::Down).press(Action::Save).machine().suggestedName.starts_with("Mina - Band"));
    CHECK_CONTAINS(game.press(Action::Race).title(), "Playing");
}

TEST("friends: an overlong name in the settings still gives a replay that opens") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.storePlay(friendsReplayOf(song, ""));
    game.startWith(song).game().preferences.settings().playerName = std::string(200, 'a');
    game.press(Action::Scores).press(Action::Save).press(Key::Enter);
    game.machine().events.savePath = game.scratch / "saved.kkr";
    const Result<Replay> saved = decodeReplay(readAll(game.wait(100).scratch / "saved.kkr"));
    CHECK(saved && saved->player == std::string(24, 'a'));
}

TEST("friends: a play from osu! is saved as the .osr that it came in") {
    const MapSketch song{.notes = 4};
    const OsrSketch osr{md5ForTests(song.text()), osrFramesOf(edgesFor(song))};
    Rig game;
    installOsu(game, {song.text()}, {osr});
    game.start().app().selection.reveal(mapKeyOf(song.text()));
    CHECK(game.wait(100).press(Action::Scores).press(Action::Save).machine().suggestedName.ends_with(".osr"));
    game.machine().events.savePath = game.scratch / "saved.osr";
    CHECK(readAll(game.wait(100).scratch / "saved.osr") == osr.bytes());
}

TEST("scores: a Malody replay from before delays were read is never judged against today's notes") {
    const auto chartWith = [](const std::string& delay) {
        std::string text = R"({"meta": {"mode_ext": {"column": 4}, "song": {"title": "Delayed"}}, "time": [
            {"beat": [0, 0, 1], "bpm": 120}, {"beat": [1, 0, 1], "bpm": 120, "delay": )" +
                           delay + R"(}], "note": [)";
        for (int beat = 0; beat < 24; ++beat)
            text +=
                (beat > 0 ? "," : "") + (R"({"beat": [)" + std::to_string(beat)) + R"(, 0, 1], "column": 1})";
        return text + "]}";
    };
    const std::string file = chartWith("60");
    for (const std::string delayThen : {"0", "60"}) {
        const bool fits = delayThen == "60";
        const Chart then = *formatToTry(".mc").read(chartWith(delayThen)).front().chart;
        std::vector<LaneEdge> edges;
        for (const Note& note : then.timing[1]) {
            edges.push_back({note.start, 1, true});
            edges.push_back({note.start + 40, 1, false});
        }
        const Replay replay = recordPlay(mapKeyOf(file), judgeRecordedPlay(then, {}, edges).performance);
        Rig game;
        writeAll(game.dataFile("songs/Delayed/a.mc"), file);
        game.storePlay(replay);
        game.start().type("Delayed").wait(100).press(Action::Scores);
        CHECK(game.shows("100.00%"));
        CHECK_EQ(game.app().history.plays()->of(mapKeyOf(file)).front()->isWhollyStudied(), fits);
        const std::string scores = game.title();
        CHECK_EQ(game.press(Key::Enter).title() != scores, fits);
        CHECK_EQ(containsText(game.warnings(), "earlier version"), !fits);
        if (fits) continue;
        const std::size_t warned = game.warnings().size();
        dropReplay(game.close().start(), replay);
        CHECK_CONTAINS(game.warnings().substr(warned), "earlier version");
    }
}

TEST("scores: one of an earlier version of the map offers no replay, and says why") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.storePlay(friendsReplayOf(song, ""));
    game.startWith(song).press(Action::Scores);
    CHECK(game.shows("Watch the replay"));
    game.close().addMap({.notes = 6});
    game.start().wait(100).press(Action::Scores).press(Key::Enter);
    CHECK_CONTAINS(game.screen(), "so its replay cannot be shown");
    CHECK(!game.shows("Watch the replay") && game.warnings().empty());
}

}  // namespace koolkey::test
