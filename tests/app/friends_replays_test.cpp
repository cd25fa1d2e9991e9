#include "app/rig/rig.h"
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

}  // namespace koolkey::test
