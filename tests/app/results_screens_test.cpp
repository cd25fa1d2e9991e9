#include "app/rig/rig.h"
#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "chart/patterns.h"
#include "play/autoplay.h"
#include "play/performance.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::vector<LaneEdge> lateWhere(const MapSketch& song, Millis lateMs, bool (*where)(const LaneEdge&)) {
    std::vector<LaneEdge> edges = edgesFor(song);
    for (LaneEdge& edge : edges) edge.time += where(edge) ? lateMs : 0;
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

// Saves the plays as if they had been made earlier, and opens the list of them.
Rig& startAtScoresOf(Rig& game, const MapSketch& song, const std::vector<std::vector<LaneEdge>>& plays) {
    game.startWith(song);
    const Chart chart = *parseOsu(song.text());
    for (const std::vector<LaneEdge>& edges : plays)
        game.storePlay(recordPlay(mapKeyOf(song.text()), performEdges(chart, {}, edges)));
    return game.press(Key::F8);
}

}  // namespace

TEST("results: a late hand is named and drilled where it was late, by key or by click") {
    const MapSketch song{.notes = 240};
    std::vector<LaneEdge> edges = lateWhere(song, 25, [](const LaneEdge& edge) { return edge.lane < 2; });
    // The other hand's one slip costs more than any few bars of the late hand.
    std::erase_if(edges, [](const LaneEdge& edge) { return edge.lane >= 2 && edge.time / 3000 == 15; });
    Rig game;
    startAtScoresOf(game, song, {edges}).press(Key::Right);
    CHECK_CONTAINS(game.screen(), "|Your left hand is 25 ms late.|");
    CHECK_CONTAINS(game.screen(), "That hand scored 80.00%, and the other 95.00%.");
    CHECK_CONTAINS(game.click("Drill it").screen(), "Drill|0.8x|");
    CHECK(game.songTime() < 10'000);
    CHECK_CONTAINS(game.press(Key::Escape, 2).press(Action::Drill).screen(), "Drill|0.8x|");
}

TEST("results: a weak pattern is named with its meaning, and each page opens by key and by click") {
    // The second half is all holds.
    const MapSketch song{.notes = 160, .gapMs = 125};
    std::string text = song.text();
    for (int note = 161; note <= 260; ++note) text += holdLine(note % 4, 125 * note, 125 * note + 300);
    Rig game;
    const std::filesystem::path map = game.addMap(song);
    writeAll(map, text);
    std::vector<LaneEdge> edges = autoplayEdges(*parseOsu(text));
    for (LaneEdge& edge : edges) edge.time += edge.time > 20'100 ? 20 : 0;
    game.start({utf8(map)}).playToScreen("Results", edges);
    CHECK_CONTAINS(game.screen(), " ms late in holds.|");
    CHECK_CONTAINS(game.screen(), patternMeaning(Pattern::Holds));
    CHECK_CONTAINS(game.press(Key::Tab, 2).screen(), "|100.00%|0.0 ms|0.0 ms|0|Right hand|Stream|");
    CHECK_CONTAINS(game.screen(), "|Left hand|");
    CHECK_CONTAINS(game.press(Key::Tab).screen(), "How early or late you hit");
    CHECK_CONTAINS(game.click("Other games").screen(), "100.00%|osu! stable|");
    CHECK_CONTAINS(game.screen(), "Not checked against real replays|Etterna|");
    CHECK_CONTAINS(game.press(Key::Tab).screen(), " ms late in holds.|");
    CHECK_CONTAINS(game.press({.key = Key::Tab, .shift = true}).screen(), "Quaver");
}

TEST("results: an even play names nothing, and its plot has an axis that fits its errors") {
    const MapSketch song{.notes = 240};
    Rig game;
    startAtScoresOf(game, song, {edgesFor(song, 20), edgesFor(song, 60)}).press(Key::Right);
    CHECK(!game.shows("Drill it") && !game.shows("from osu!"));
    CHECK_CONTAINS(game.click("Graph").screen(), "|-40 ms|-20 ms|0 ms|+20 ms|+40 ms|");
    CHECK_CONTAINS(game.press(Key::Escape).press(Key::Down).press(Key::Right).click("Graph").screen(),
                   "|+40 ms|+80 ms|");
}

TEST("results: a click on the plot, or the arrows and a key, open the replay just before that moment") {
    const MapSketch song{.notes = 240};
    Rig game;
    startAtScoresOf(game, song, {edgesFor(song)}).press(Key::Right).click("Graph");
    const Rect label = game.placeOf("0:30");
    game.clickAt({label.centerX(), label.y - 40});
    CHECK_CONTAINS(game.title(), "Replay: ");
    CHECK_NEAR(game.songTime(), 28'000, 500);
    CHECK_CONTAINS(game.press(Key::Escape).press(Key::Left, 11).screen(), "Watch from 0:50");
    CHECK_NEAR(game.press(Action::Watch).songTime(), 48'000, 200);
    CHECK_CONTAINS(game.press(Key::Escape).press(Key::Right, 11).screen(), "Watch the replay");
    CHECK(game.press(Action::Watch).songTime() < 0);
}

TEST("replay: the keys are marked on the playfield, until the marks are turned off") {
    const MapSketch song;
    Rig game;
    startAtScoresOf(game, song, {edgesFor(song, 30)}).press(Key::Enter).playUntil(100).press(Key::Enter);
    const auto coolPixels = [&game] {
        const Image picture = game.machine().presented;
        return std::count(picture.row(0), picture.row(0) + picture.width() * picture.height(),
                          kJudgementColors[1].argb);
    };
    const auto marked = coolPixels();
    game.click("Notes only");
    CHECK(coolPixels() + 20 < marked);
    game.press(Key::Tab);
    CHECK_EQ(coolPixels(), marked);
}

TEST("compare: from the scores, any two plays stand side by side with where each gained") {
    const MapSketch song{.notes = 240};
    Rig game;
    startAtScoresOf(game, song,
                    {without(edgesFor(song), {10'100, 13'100}), without(edgesFor(song), {40'100, 46'100}),
                     edgesFor(song, 30)});
    CHECK_EQ(game.press(Key::Down).press(Action::Compare).title(), "Compare: 90.00% with 95.00%");
    CHECK_CONTAINS(game.screen(), "This play gained 5.00% from 0:10 to 0:13.");
    CHECK_CONTAINS(game.screen(), "The other play gained ");
    CHECK_CONTAINS(game.screen(), "|90.00%|0.0 ms|0.0 ms|95.00%|0.0 ms|0.0 ms|+5.00%|Left hand|");
    CHECK_EQ(game.press(Key::Down, 3).title(), "Compare: 90.00% with 80.00%");
    CHECK_CONTAINS(game.screen(), "|90.00%|0.0 ms|0.0 ms|+10.00%|80.00%|+30.0 ms|0.0 ms|Stream|");
    CHECK_EQ(game.press(Key::Escape).title(), "Scores: 3 plays");
}

TEST("compare: a first play has nothing to be compared with, and a new best meets the old one") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song, 30));
    CHECK(!game.click("Graph").shows("Compare"));
    CHECK_CONTAINS(game.press(Action::Compare).title(), "Results");
    game.press(Key::Backquote).playToScreen("Results", edgesFor(song, 60));
    game.press(Key::Backquote).playToScreen("Results", edgesFor(song));
    CHECK_EQ(game.click("Graph").click("Compare").title(), "Compare: 100.00% with 80.00%");
    CHECK_CONTAINS(game.screen(), "The other play was never better.");
    CHECK_EQ(game.click("40.00%").title(), "Compare: 100.00% with 40.00%");
    CHECK_CONTAINS(game.click("Back").title(), "Results");
}

TEST("results: the mouse alone retries, watches, practises, goes on, and deletes the score") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.startWith(song).click("Easy").playToScreen("Results", edgesFor(song));
    CHECK_CONTAINS(game.click("Retry").title(), "Playing");
    CHECK_CONTAINS(game.playToScreen("Results", edgesFor(song)).click("Replay").title(), "Replay");
    CHECK_CONTAINS(game.click("Back").click("Practice").title(), "Choose a section");
    CHECK_EQ(game.click("Back").click("Continue").click("Your best").title(), "Scores: 2 plays");
    CHECK_EQ(game.click("Delete").click("Delete").wait(100).title(), "Scores: 1 play");
    CHECK_EQ(game.click("Back").title(), "");
}

TEST(
    "results: a play that ends before the history is read is compared with the best, and is no first score") {
    const MapSketch song{.notes = 8};
    Rig game;
    game.startWith(song).press(Key::Enter).playToScreen("Results", edgesFor(song)).close();
    game.held = {Priority::Background};
    game.start({utf8(game.addMap(song))}).playToScreen("Results", edgesFor(song, 20));
    CHECK(game.shows("80.00%") && !game.shows("first score"));
    game.held.clear();
    CHECK_CONTAINS(game.wait(100).screen(), "Your best: 100.00%");
}
