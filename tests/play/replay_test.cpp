#include "chart/parse_osu.h"
#include "play/edge_player.h"
#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Mods modsForRound(int round) {
    const auto on = [round](int bit) { return (round >> bit & 1) != 0; };
    return {Rate{Rate::kSlowest}.stepped(round % 31),
            on(0),
            on(1),
            static_cast<std::uint32_t>(round),
            on(2),
            on(3),
            on(4),
            on(5)};
}

}  // namespace

TEST("with every mix of mods, any frame rate and the replay give one result") {
    std::mt19937 random(2);
    int failures = 0;
    for (int round = 0; round < 64; ++round) {
        const Mods mods = modsForRound(round);
        const Chart played = applyMods(randomChart(random), mods);
        const std::vector<LaneEdge> edges = sloppyEdges(played, random);
        const Performance whole = performEdges(played, mods, edges);
        if (whole.failed()) ++failures;
        for (const int step : {1, 16, 100}) {
            Performance live(played, mods);
            EdgePlayer player(edges);
            for (Millis time = -300; !live.finished(); time += step) player.playTo(live, time);
            CHECK(sameResult(live, whole));
            CHECK(sameResult(performEdges(played, mods, live.edges()), whole));
        }
    }
    CHECK(failures > 32 && failures <= 48);
}

TEST("advancing to an edge's own time first changes nothing, and each part is judged once") {
    std::mt19937 random(3);
    for (int round = 0; round < 50; ++round) {
        const Chart chart = randomChart(random);
        const std::vector<LaneEdge> edges = sloppyEdges(chart, random);
        Performance live(chart);
        for (const LaneEdge& edge : edges) {
            live.advanceTo(edge.time);
            live.apply(edge);
        }
        live.finish();
        CHECK(sameResult(live, performEdges(chart, {}, edges)));
        CHECK_EQ(live.score().judged(), chart.noteCount() + chart.holdCount());
        CHECK(std::ranges::is_sorted(live.judgements(), {}, &Judgement::settledAt));
    }
}

TEST("autoplay is all Kool at every rate") {
    std::mt19937 random(4);
    for (int percent = Rate::kSlowest; percent <= Rate::kFastest; percent += Rate::kStep) {
        const Chart map = randomChart(random);
        const Chart played = applyMods(map, {.rate = {percent}});
        const Performance play = performEdges(played, {}, autoplayEdges(played));
        CHECK_EQ(play.score().count(Verdict::Kool), map.noteCount() + map.holdCount());
    }
}

TEST("seeking back gives the state of playing to there") {
    std::mt19937 random(5);
    const Chart chart = randomChart(random);
    const std::vector<LaneEdge> edges = sloppyEdges(chart, random);
    Performance direct(chart);
    EdgePlayer(edges).playTo(direct, 2000);
    Performance sought(chart);
    EdgePlayer player(edges);
    for (const Millis time : {3500, 1000, 2000}) player.seek(sought, time);
    CHECK(direct.score().judged() > 0 && sameResult(sought, direct));
}

TEST("a play's lists never move") {
    const Chart chart = *parseOsu(busyMapText(30'000));
    Performance play(chart);
    const Judgement* judgements = play.judgements().data();
    const LaneEdge* edges = play.edges().data();
    EdgePlayer(autoplayEdges(chart)).playTo(play, chart.lastEnd());
    CHECK(play.finished() && play.judgements().data() == judgements && play.edges().data() == edges);
}

TEST("sudden death fails at the first Miss, and nothing is judged after it") {
    const Mods mods{.suddenDeath = true};
    CHECK_EQ(
        judged(tapLine(0, 500) + tapLine(0, 1000) + tapLine(1, 1000), {down(0, 600), down(1, 1141)}, mods),
        "0:500 Bad 100, 0:1000 Miss");
    CHECK_EQ(judged(tapLine(0, 1000) + tapLine(0, 1100), {down(0, 1100)}, mods), "0:1000 Miss");
}

TEST("only the life gauge fails an empty life") {
    std::string objects;
    for (int i = 0; i < 30; ++i) objects += tapLine(0, 500 * i);
    const Chart chart = chartOf(objects);
    const Performance gauged = performEdges(chart, {.lifeGauge = true}, {});
    CHECK(gauged.failed() && gauged.finished());
    CHECK_EQ(gauged.score().judged(), 17);
    const Performance plain = performEdges(chart, {}, {});
    CHECK(!plain.failed() && plain.life() == 0);
}
