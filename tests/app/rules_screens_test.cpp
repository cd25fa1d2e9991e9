#include "app/rig/rig.h"
#include "app/router.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Replay replayOfSketch(Rig& game, const MapSketch& song, Millis lateMs, const Mods& mods, SharedMap& map) {
    map = *loadMap(chartInSet(Folder::onDisk(standardFiles(), game.addMap(song).parent_path()),
                              utf8(game.addMap(song).filename())));
    return recordPlay(map->key,
                      judgeRecordedPlay(map->chart, mods, edgesFor(song, lateMs, mods)).performance);
}

// Counts the pixels under the accuracy that have the hue of a lead, or of a loss.
int pacePixels(Rig& game, bool ahead) {
    const Image picture = game.machine().presented;
    int count = 0;
    for (int y = picture.height() * 64 / 480; y < picture.height() * 78 / 480; ++y) {
        for (int x = picture.width() * 7 / 8; x < picture.width(); ++x) {
            const Color pixel{picture.row(y)[x]};
            if (pixel.green() > 130 && (ahead ? 1 : -1) * (pixel.blue() - pixel.red()) > 70) ++count;
        }
    }
    return count;
}

}  // namespace

TEST("race: it takes the replay's rate, keeps the player's other mods, and shows the lead over it") {
    const MapSketch song;
    Rig game;
    SharedMap map;
    const Replay rival = replayOfSketch(game, song, 30, {.rate = {120}}, map);
    Settings& settings = game.start().game().preferences.settings();
    settings.paceDisplay = false;
    game.game().preferences.mods().mirror = true;
    const Mods mods{.rate = {120}, .mirror = true};
    game.game().screens.push(game.game().router.race(map, rival, "Ann"));
    game.wait(100).playUntil(2000, edgesFor(song, 0, mods));
    CHECK(pacePixels(game, true) > 10 && pacePixels(game, false) == 0);
    game.press(Action::Retry).playUntil(2000, edgesFor(song, 60, mods));
    CHECK(pacePixels(game, false) > 10 && pacePixels(game, true) == 0);
    game.playToScreen("Results", edgesFor(song, 60, mods));
    CHECK(game.close().savedPlays().at(0).summary.mods == mods);
}

TEST("rules: a stored play is judged again in a job, and one without its map keeps Koolkey's figures") {
    const MapSketch song;
    Rig game;
    SharedMap map;
    Replay replay = replayOfSketch(game, song, 30, {}, map);
    game.storePlay(replay);
    game.start();
    const SharedPlay play = game.app().history.plays()->of(map->key)[0];
    const auto shown = [&](const SharedPlay& which) {
        const ShownScore score = game.game().standings.of(*which);
        return score.grade + ' ' + score.accuracy + ' ' + score.rules;
    };
    CHECK_EQ(shown(play), "B 80.00% ");
    game.game().preferences.settings().accuracyRules = AccuracyRules::Quaver;
    CHECK_EQ(shown(play), " … Quaver");
    game.wait(20);
    CHECK_EQ(shown(play), "S 98.25% Quaver");
    replay.summary.map.value ^= 1;
    CHECK_EQ(shown(std::make_shared<const Play>(Play{.summary = replay.summary})), "B 80.00% Koolkey");
}

TEST("rules: once chosen in the settings, they show in the results, song select and the scores, by name") {
    const MapSketch song;
    Rig game;
    game.startWith(song).press(Action::Settings).type("another game would").press(Action::Right);
    CHECK(game.shows("osu! stable"));
    game.press(Action::Back).press(Action::Back);
    game.press(Key::Enter).playToScreen("Results", edgesFor(song, 30));
    CHECK_CONTAINS(game.screen(), "SS|By osu! stable rules|100.00%|");
    CHECK_CONTAINS(game.press(Action::Back).wait(50).screen(), "SS|100.00%|osu! stable|");
    CHECK_CONTAINS(game.screen(), "|SS|Song|");
    CHECK_CONTAINS(game.press(Action::Scores).wait(50).screen(), "SS|osu! stable|100.00%|");
    CHECK_EQ(game.close().savedPlays().at(0).summary.score.accuracy(), 80.0);
}

TEST("rules: practice lists its passes by the chosen rules") {
    const MapSketch song;
    Rig game;
    game.startWith(song).game().preferences.settings().accuracyRules = AccuracyRules::Quaver;
    game.press(Action::Practice).click("Loop it").playUntilShown("Pass 1", edgesFor(song, 30));
    CHECK_CONTAINS(game.screen(), "Quaver|Pass 1|1.0x|98.25%|");
}

TEST("stage screens: each lists all its keys, within six hints, and a replay waits meanwhile") {
    Rig game;
    const auto listsKeys = [&](std::string_view one) {
        CHECK(game.game().ui.hints() <= 6);
        CHECK_CONTAINS(game.press(Action::AllKeys).screen(), one);
    };
    game.startWith({.notes = 100}).press(Key::Enter).playUntil(500).press(Action::Back);
    listsKeys("Raise this song's offset");
    game.press(Action::Back).press(Action::Down).press(Action::Down).press(Action::Confirm);
    game.press(Action::Practice);
    listsKeys("Shorter, longer");
    game.press(Action::Back).press(Action::Back).press(Action::Autoplay).playUntil(1000);
    listsKeys("Faster rate");
    const double waiting = game.songTime();
    CHECK_EQ(game.wait(500).songTime(), waiting);
    CHECK(game.press(Action::Back).wait(500).songTime() > waiting + 300);
    CHECK(game.click("−").click("Pause").shows("Speed 0.75x"));
    CHECK(game.click("Restart").click("Play").songTime() < 0);
    CHECK_EQ(game.click("Back").title(), "");
}
