#include <algorithm>
#include <set>

#include "play/small_plays.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Chart everyFeatureMap() {
    return *chartOf(chartAtPath(standardFiles(), sourcePath("tests/samples/osu/every-feature.osu")));
}

}  // namespace

TEST("a rate moves everything to real time and keeps the scroll speed") {
    const Chart chart = applyMods(everyFeatureMap(), {.rate = {150}});
    CHECK_EQ(chart.timing[0][0].start, 667);
    CHECK_EQ(chart.timing[2][0].end, 1667);
    CHECK(chart.breaks[0] == TimeSpan{2133, 2600});
    CHECK_NEAR(chart.samples[0].time, 833.333, 0.001);
    CHECK_NEAR(chart.barLines[1].time, 2000, 1e-9);
    CHECK_NEAR(chart.barLines[1].position, chart.scroll.positionAt(2000), 1e-9);
    CHECK_NEAR(chart.info.mainBpm, 180, 1e-9);
    // A third of a second at speed 1, and another at speed 2.
    CHECK_NEAR(chart.images[2][0].tail - chart.images[2][0].head, 1000, 1);
}

TEST("without mods, notes are judged and drawn where the parser put them") {
    const Chart parsed = everyFeatureMap();
    const Chart played = applyMods(parsed, {});
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const auto time : {&Note::start, &Note::end})
            CHECK(std::ranges::equal(played.timing[lane], parsed.timing[lane], {}, time, time));
        for (const auto place : {&NoteImage::head, &NoteImage::tail})
            CHECK(std::ranges::equal(played.images[lane], parsed.images[lane], {}, place, place));
    }
}

TEST("mirror, no holds and no scroll changes") {
    const Chart chart =
        applyMods(everyFeatureMap(), {.mirror = true, .noScrollChanges = true, .noHolds = true});
    CHECK_EQ(chart.holdCount(), 0);
    CHECK_EQ(chart.timing[0][0].start, 2125);
    CHECK_EQ(chart.images[0][0].head, 2125.0);
    CHECK_EQ(chart.images[0][0].division, 4);
    CHECK_EQ(chart.images[1][0].tail, 1500.0);
}

TEST("random reaches every order, and a seed's order never changes") {
    std::set<PerLane<int>> orders;
    for (std::uint32_t seed = 0; seed < 300; ++seed)
        orders.insert(playedLanes({.random = true, .seed = seed}));
    CHECK_EQ(orders.size(), 24);
    // Stored replays depend on these.
    CHECK(playedLanes({.random = true, .seed = 1}) == PerLane<int>{2, 0, 3, 1});
    CHECK(playedLanes({.random = true, .seed = 4'000'000'000}) == PerLane<int>{1, 3, 0, 2});
}

TEST("mods have a short label") {
    CHECK_EQ(modsLabel({}), "");
    CHECK_EQ(modsLabel({.rate = {125}, .mirror = true, .suddenDeath = true}), "1.25x Mirror Sudden death");
    CHECK_EQ(rateLabel({}), "1.0x");
}

TEST("a section keeps the notes that start in it") {
    const Chart chart = cutSection(everyFeatureMap(), {1250, 2125});
    CHECK_EQ(chart.noteCount(), 3);
    CHECK_EQ(chart.lastEnd(), 2500);
    CHECK(chart.images[0].empty() && chart.images[1].size() == 1);
    CHECK_EQ(cutSection(chart, {3000, 0}).noteCount(), 0);
}
