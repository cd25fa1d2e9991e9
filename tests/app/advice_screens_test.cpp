#include "app/rig/rig.h"
#include "chart/map_key.h"
#include "chart/parse_osu.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const MapSketch kAdvisedSong{.notes = 48, .gapMs = 125};

std::vector<LaneEdge> withLateness(const MapSketch& song,
                                   const std::function<Millis(const LaneEdge&)>& lateMs,
                                   const Mods& mods = {}) {
    std::vector<LaneEdge> edges = edgesFor(song, 0, mods);
    for (LaneEdge& edge : edges) edge.time += lateMs(edge);
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

}  // namespace

TEST("advice: a late player's key corrects the offset, says what it changes, and then plays again") {
    Rig game;
    game.startWith(kAdvisedSong).press(Key::Enter).playToScreen("Results", edgesFor(kAdvisedSong, 54));
    CHECK_CONTAINS(game.screen(), "You hit about 54 ms late all the way through");
    CHECK_CONTAINS(game.screen(), "will go from 0 ms to +54 ms");
    CHECK_CONTAINS(game.click("Correct the offset").screen(), "is now +54 ms.");
    CHECK_EQ(game.game().preferences.audioOffset(game.game().sound.deviceStatus().name), 54);
    CHECK_CONTAINS(game.press(Action::Advice).title(), "Playing");
}

TEST("advice: the key plays faster after a very good play, and slower or an easier map after a poor one") {
    Rig game;
    game.startWith(kAdvisedSong).press(Key::Enter).playToScreen("Results", edgesFor(kAdvisedSong));
    CHECK_CONTAINS(game.screen(), "Play it at 1.15x|");
    game.press(Action::Advice)
        .playToScreen("Results", without(edgesFor(kAdvisedSong, 0, {.rate = {115}}), {1000, 9000}));
    CHECK_CONTAINS(game.screen(), "too hard for you for now, so try it at 0.85x.");
    game.press(Action::Advice).playToScreen("Results").wait(20);
    CHECK_CONTAINS(game.screen(), "This is easier than the map that went badly.");
    CHECK_CONTAINS(game.click("Play an easier map").title(), "Playing: Koolkey - ");
    CHECK(game.close().savedPlays().back().summary.mods.rate == Rate{85});
}

TEST("advice: the drill for a hand shows that hand's figures for each pass") {
    const MapSketch song{.notes = 160, .gapMs = 60};
    const auto leftIsLate = [](const LaneEdge& edge) { return edge.lane < 2 ? 25 : 0; };
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", withLateness(song, leftIsLate));
    CHECK_CONTAINS(game.screen(), "Your left hand is 25 ms late.");
    game.press(Action::Advice)
        .playUntilShown("80.0%, 25 ms late", withLateness(song, leftIsLate, {.rate = {80}}));
    CHECK_CONTAINS(game.screen(), "Left hand|");
}

TEST("advice: a stored play remembers its stalls, for its results, its JSON and the skills") {
    const MapSketch song{.notes = 100, .gapMs = 125};
    const Chart chart = *parseOsu(song.text());
    Rig game;
    const std::filesystem::path file = game.storePlay(
        recordPlay(mapKeyOf(song.text()), performEdges(chart, {}, without(edgesFor(song), {4060, 7060})),
                   {{StallKind::Frame, 7000, 3000}}));
    game.startWith(song).waitFor([&] { return !game.app().coach.working(); });
    CHECK(game.app().coach.levelFor() > findPatterns(chart).rating);
    CHECK_CONTAINS(game.press(Action::Profile).press(Action::PreviousTab).press(Key::Enter).screen(),
                   "That went very well");
    game.close().start({utf8(file), "--result", utf8(game.scratch / "result.json")});
    game.letTimePassUntil([&] { return !game.running(); });
    CHECK_CONTAINS(readAll(game.scratch / "result.json"), R"("kind": "harder")");
}
