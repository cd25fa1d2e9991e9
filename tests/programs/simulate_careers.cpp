// Lets simulated players play the .osu maps in FOLDER, and prints lines of JSON: how often each promise of
// the profile was tried and broken, how far off the expected accuracy is, and which advice usual plays get.
//   simulate_careers FIRST_SEED SEEDS FOLDER

#include <cstdio>

#include "base/json.h"
#include "coach/careers.h"

using namespace koolkey;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 4) return 2;
    const std::int64_t first = parseInteger(argv[1]).value_or(-1);
    const std::int64_t seeds = parseInteger(argv[2]).value_or(0);
    const std::vector<test::RealMap> maps = test::realMapsIn(argv[3]);
    if (first < 0 || seeds <= 0 || maps.size() < 2) return 2;
    test::Promises promises;
    std::map<std::string, std::vector<double>> errors;
    std::map<std::string_view, int> kinds;
    for (std::int64_t seed = first; seed < first + seeds; ++seed) {
        test::checkCareer(seed, maps, 30, promises);
        test::Dice dice(~seed);
        const double level = dice.between(5, 18);
        const auto measure = [&](const char* name, auto& player, const std::function<void()>& between) {
            for (const double error : test::forecastErrors(player, level, maps, dice, between))
                errors[name].push_back(error);
        };
        test::SimulatedPlayer even(seed, level);
        measure("even", even, [] {});
        test::SimulatedPlayer uneven(seed, 0.85 * level);
        for (double& strength : uneven.strength) strength *= dice.between(0.7, 1.3);
        measure("uneven and improving", uneven, [&uneven] {
            for (double& strength : uneven.strength) strength *= 1.006;
        });
        test::FingerPlayer fingers(seed, level);
        measure("limited by its fingers", fingers, [] {});
        for (int play = 0; play < 10; ++play) {
            const auto [real, rate] =
                test::mapNear(level * dice.between(0.5, 1.5), test::pointersTo(maps), dice);
            const Chart& chart = real->map.chart;
            const Replay replay = uneven.play(real->map, {.rate = rate});
            ++kinds[adviceKindName(
                adviseAfter(chart, judgeRecordedPlay(chart, {.rate = rate}, replay.edges).performance).kind)];
        }
    }
    const auto print = [](JsonWriter& json) { std::puts(json.endObject().text().c_str()); };
    for (const auto& [promise, tried] : promises.tried)
        print(JsonWriter()
                  .beginObject()
                  .field("promise", promise)
                  .field("tried", tried)
                  .field("broken", promises.broken[promise]));
    for (const auto& [player, points] : errors) {
        print(JsonWriter()
                  .beginObject()
                  .field("player", player)
                  .field("plays", points.size())
                  .field("error_p50", test::percentileOf(points, 50))
                  .field("error_p90", test::percentileOf(points, 90)));
    }
    for (const auto& [kind, plays] : kinds)
        print(JsonWriter().beginObject().field("advice", kind).field("plays", plays));
    return 0;
}
