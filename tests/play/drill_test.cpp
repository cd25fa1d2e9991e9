#include "play/drill.h"

#include "chart/parse_osu.h"
#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// A minute of quavers in bars of 2 s, played perfectly but for the notes in the spoiled spans.
std::optional<TimeSpan> drillAfterSpoiling(const std::vector<TimeSpan>& spoiled, Rate rate = {}) {
    std::string objects;
    for (int i = 0; i <= 240; ++i) objects += tapLine(i % 4, 250 * i);
    const Chart map = *parseOsu(mapText(objects, "[TimingPoints]\n0,500"));
    const Chart played = applyMods(map, {.rate = rate});
    std::vector<LaneEdge> edges = autoplayEdges(played);
    for (const TimeSpan span : spoiled) {
        std::erase_if(edges, [&](const LaneEdge& edge) {
            return edge.down && edge.time >= rate.realTime(span.from) && edge.time <= rate.realTime(span.to);
        });
    }
    return weakestSection(map, rate, performEdges(played, {}, edges).judgements());
}

}  // namespace

TEST("the drill takes the whole bars around the spoiled section, at any rate") {
    for (const int percent : {50, 100, 135, 200}) {
        const auto section =
            drillAfterSpoiling({{5000, 5250}, {31'000, 34'500}, {55'000, 55'000}}, {percent});
        REQUIRE(section);
        CHECK_EQ(section->from, 27'997);
        CHECK_EQ(section->to, 35'997);
    }
}

TEST("a drill at either end of the map is still a phrase long") {
    CHECK(drillAfterSpoiling({{0, 0}}) == TimeSpan{-3, 7997});
    CHECK(drillAfterSpoiling({{60'000, 60'000}}) == TimeSpan{53'997, 60'003});
}

TEST("a perfect play has nothing to drill") {
    CHECK(!drillAfterSpoiling({}));
}

TEST("the drill of a dropped hold includes its head") {
    const Chart map = chartOf(tapLine(0, 0) + holdLine(1, 20'000, 50'000));
    const Performance play = performEdges(map, {}, std::vector{down(0, 0), down(1, 20'000), up(1, 40'000)});
    CHECK_EQ(cutSection(map, *weakestSection(map, {}, play.judgements())).holdCount(), 1);
}

TEST("each clean pass raises the rate, up to full speed") {
    const Score clean{.counts = {5, 5, 0, 0, 0}};
    Drill drill(Rate{110});
    CHECK(!drill.finishPass({.counts = {4, 6, 0, 0, 0}}));
    CHECK(!drill.finishPass({.counts = {99, 0, 0, 1, 0}}));
    CHECK(!drill.finishPass({.counts = {99, 0, 0, 0, 1}}));
    CHECK(!drill.finishPass({}));
    for (const int percent : {90, 95, 100, 105, 110}) {
        CHECK(drill.rate().percent == percent && !drill.mastered());
        CHECK(drill.finishPass(clean));
    }
    CHECK(drill.rate().percent == 110 && drill.mastered());
    CHECK_EQ(Drill(Rate{55}).rate().percent, 50);
}
