#include "coach/careers.h"

#include "coach/studies.h"

using namespace koolkey;
using namespace koolkey::test;

// tests/programs/simulate_careers.cpp does both of these with many seeds, on any maps.
TEST("careers: the profile keeps its promises to simulated players of the starter maps") {
    const std::vector<RealMap> maps = realMapsIn(sourcePath("maps"));
    Promises promises;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) checkCareer(seed, maps, 14, promises);
    for (const auto& entry : promises.broken) CHECK_EQ(entry.first, "");
    CHECK_EQ(promises.tried.size(), 11);
}

TEST("careers: after 30 plays, the accuracy on unplayed maps is foretold within 3 points") {
    const std::vector<RealMap> maps = realMapsIn(sourcePath("maps"));
    Dice dice(1);
    SimulatedPlayer byEffort(1, 8);
    FingerPlayer byFingers(1, 8);
    CHECK(percentileOf(forecastErrors(byEffort, 8, maps, dice), 50) < 3);
    CHECK(percentileOf(forecastErrors(byFingers, 8, maps, dice), 50) < 3);
}

TEST("forecast: it needs three plays, falls with the rate, and knows a weak pattern and a played map") {
    History history;
    history.add(Pattern::Stream, 10, 92);
    history.add(Pattern::Jack, 10, 80);
    history.add(Pattern::Stream, 30, 10).summary.failed = true;
    CHECK(!history.report().forecast);
    for (int play = 0; play < 10; ++play)
        history.add(play % 2 == 0 ? Pattern::Stream : Pattern::Jack, 10, play % 2 == 0 ? 92 : 80);
    history.add(Pattern::Stream, 10, 80, 7);
    const Forecast forecast = history.report().forecast.value();
    const auto on = [&](Pattern pattern, Rate rate, std::uint64_t key) {
        MapInfo map{.indexedRating = 10, .pattern = pattern, .key = {key}};
        map.patternPercents[patternIndex(pattern)] = 100;
        return forecast.accuracyOn(map, rate);
    };
    CHECK_NEAR(on(Pattern::Stream, {}, 1), 92, 1);
    CHECK_NEAR(on(Pattern::Jack, {}, 1), 80, 2);
    CHECK(on(Pattern::Stream, {150}, 1) < 85 && on(Pattern::Stream, {70}, 1) > 94);
    CHECK(on(Pattern::Stream, {}, 7) < 88);
}
