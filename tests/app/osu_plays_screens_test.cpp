#include "app/cli/commands.h"
#include "app/rig/installed_osu.h"
#include "app/rig/rig.h"
#include "app/rig/text_check.h"
#include "store/osr_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

OsrSketch osuPlayOf(const MapSketch& song, Millis lateMs, std::uint32_t mods = 0) {
    return {md5ForTests(song.text()), osrFramesOf(edgesFor(song, lateMs)), mods, lateMs};
}

std::filesystem::path writtenOsr(const Rig& game, const std::string& name, const OsrSketch& osr) {
    writeAll(game.scratch / name, osr.bytes());
    return game.scratch / name;
}

Rig& waitForOsuPlays(Rig& game, int count) {
    return game.waitFor([&] {
        const auto fromOsu = [](const SharedPlay& play) { return play->summary.fromOsu; };
        return !game.app().coach.working() &&
               std::ranges::count_if(game.app().history.plays()->all(), fromOsu) == count;
    });
}

}  // namespace

TEST("osu! plays: those of an installed osu! are marked among the scores, can be watched, and are no bests") {
    const MapSketch song{.notes = 4};
    Rig game;
    installOsu(game, {song.text()}, {osuPlayOf(song, 0), osuPlayOf(song, 1, kOsuRandom)});
    game.start().app().selection.reveal(mapKeyOf(song.text()));
    waitForOsuPlays(game, 1).press(Key::Tab).wait(100);
    CHECK_CONTAINS(game.screen(), "|400|osu!|");
    CHECK_CONTAINS(game.screen(), "Your best|SS|100.00%|from osu!|");
    CHECK(game.app().history.plays()->best(mapKeyOf(song.text()), {}, PlayList::Among::Own) == nullptr);

    game.press(Key::Enter).playToScreen("Results", edgesFor(song, 20)).press(Key::Escape).press(Key::F8);
    CHECK_EQ(game.title(), "Scores: 2 plays");
    CHECK_EQ(game.app()
                 .history.plays()
                 ->best(mapKeyOf(song.text()), {}, PlayList::Among::Own)
                 ->summary.score.accuracy(),
             80.0);
    CHECK_CONTAINS(game.press(Key::Enter).playToScreen("Results").title(), "100.00%");
    game.press(Key::Escape).press(Key::Escape).loseFocus();

    installOsu(game, {song.text()}, {osuPlayOf(song, 0), osuPlayOf(song, 2)});
    waitForOsuPlays(game.regainFocus(), 2);
    game.game().preferences.settings().gamesTurnedOff.insert("osu");
    game.addMap(song);
    game.app().sources.rescan();
    waitForOsuPlays(game, 0);
    CHECK_EQ(game.close().savedPlays().size(), 1);
}

TEST("osu! plays: one that is dropped is watched, kept and counted once, and autoplay is only watched") {
    const MapSketch song{.notes = 4};
    Rig game;
    const std::filesystem::path file = writtenOsr(game, "mine.osr", osuPlayOf(song, 30, kOsuFaster));
    CHECK_CONTAINS(game.startWith(song).drop(file).wait(50).title(), "Replay: Band - Song");
    CHECK_CONTAINS(game.playToScreen("Results").title(), "80.00%");
    CHECK_CONTAINS(game.drop(file).wait(50).title(), "Replay: ");
    game.press(Key::Escape).drop(writtenOsr(game, "auto.osr", osuPlayOf(song, 0, kOsuAutoplay))).wait(50);
    CHECK_CONTAINS(game.title(), "Replay: ");
    game.close();
    std::filesystem::remove(file);
    waitForOsuPlays(game.start().click("Yes, that's me"), 1).press(Key::F8);
    CHECK_EQ(game.title(), "Scores: 1 play");
    CHECK_CONTAINS(game.screen(), "osu!|");
    CHECK_CONTAINS(game.click("Watch the replay").title(), "Replay: ");
    CHECK(game.close().savedPlays().empty());
}

TEST("osu! plays: a refusal names its cause, and a replay without its map waits for it") {
    const MapSketch song{.notes = 4};
    Rig game;
    game.start().drop(writtenOsr(game, "random.osr", osuPlayOf(song, 0, kOsuRandom)));
    CHECK_CONTAINS(game.warnings(), "random.osr: The replay was played with Random");
    game.drop(writtenOsr(game, "early.osr", osuPlayOf(song, 5)));
    CHECK_CONTAINS(game.warnings(), "early.osr: The replay's map is not among your songs");
    game.close().addMap(song);
    waitForOsuPlays(game.start().click("Yes, that's me"), 1);

    const std::string result = utf8(game.scratch / "result.json");
    game.close().start(
        {utf8(writtenOsr(game, "hard.osr", osuPlayOf(song, 12, kOsuHardRock))), "--result", result});
    game.letTimePassUntil([&] { return !game.running(); });
    CHECK_CONTAINS(readAll(pathFromUtf8(result)),
                   R"("osu_stable": {"accuracy": 100.0, "counts": {"max": 0, "300": 4,)");
}

TEST("--judge: a .osr is judged from its keys and mods, on the map that is named") {
    const MapSketch song{.notes = 4};
    const ScratchFolder scratch;
    Warnings warnings;
    const auto judge = [&](const MapSketch& map, const OsrSketch& osr) {
        writeAll(scratch / "map.osu", map.text());
        writeAll(scratch / "play.OSR", osr.bytes());
        const std::vector<std::string> arguments{utf8(scratch / "map.osu"), "--judge",
                                                 utf8(scratch / "play.OSR")};
        const Result<std::string> json =
            judgedJson(*parseCommandLine(arguments), portablePlatform(), warnings);
        return json ? *json : json.error().message.english();
    };
    const std::string json = judge(song, osuPlayOf(song, 25, kOsuFaster));
    CHECK_CONTAINS(json, R"("rate": 1.5)");
    CHECK_CONTAINS(json, R"("rulesets": {"osu_stable": {"accuracy": 100.0, "counts": )"
                         R"({"max": 0, "300": 4, "200": 0, "100": 0, "50": 0, "miss": 0}}, "osu_lazer": {)");
    CHECK_CONTAINS(json, R"("quaver": {"accuracy": 100.0, "counts": {"marvelous": 4, )");
    CHECK_CONTAINS(json, R"("etterna": {"accuracy": 99.)");
    CHECK(warnings.empty());

    CHECK_CONTAINS(judge({.title = "Renamed", .notes = 4}, osuPlayOf(song, 0)), R"("accuracy": 100.0)");
    CHECK_CONTAINS(warnings.at(0), "another version of the map");
    CHECK_CONTAINS(judge({.notes = 4, .gapMs = 700}, osuPlayOf(song, 0)), "is of another map");
    CHECK_CONTAINS(judge({.mode = 0}, osuPlayOf(song, 0)), "converted");
}

TEST("osu! plays: in the narrow list of Compare, the mark keeps clear of a long score and the date") {
    const MapSketch song{.notes = 1200, .gapMs = 50};
    Rig game;
    game.windowSize = {1100, 720};
    speak(game, "en");
    installOsu(game, {song.text()}, {osuPlayOf(song, 0), osuPlayOf(song, 1)});
    game.start().app().selection.reveal(mapKeyOf(song.text()));
    waitForOsuPlays(game, 2).wait(100).press(Action::Scores).press(Action::Compare).wait(100);
    CHECK_CONTAINS(game.title(), "Compare");
    CHECK_CONTAINS(game.screen(), "|osu!|");
    CHECK_EQ(flawsOfScreen(game, textRulesOf(game)), "");
}
