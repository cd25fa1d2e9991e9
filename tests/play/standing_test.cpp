#include "play/standing.h"

#include <algorithm>
#include <random>

#include "play/autoplay.h"
#include "play/edge_player.h"
#include "support/harness.h"

namespace koolkey {
namespace {

constexpr std::array kOtherRules{AccuracyRules::OsuStable, AccuracyRules::OsuLazer, AccuracyRules::Quaver,
                                 AccuracyRules::Etterna};

Chart chartOfChance(std::mt19937& random) {
    Chart chart;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (Millis start = 500; start < 5000;) {
            const Millis length = random() % 3 == 0 ? 40 + static_cast<Millis>(random() % 700) : 0;
            chart.timing[lane].push_back({.start = start, .end = start + length, .hold = length > 0});
            chart.images[lane].emplace_back();
            start += length + 60 + static_cast<Millis>(random() % 300);
        }
    }
    chart.placeImages();
    return chart;
}

std::vector<LaneEdge> sloppyEdges(const Chart& chart, std::mt19937& random, Millis spread) {
    std::vector<LaneEdge> edges = autoplayEdges(chart);
    std::erase_if(edges, [&](const LaneEdge&) { return random() % 20 == 0; });
    for (LaneEdge& edge : edges) edge.time += static_cast<Millis>(random() % 1000) * spread / 500 - spread;
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

std::string gradesAt(AccuracyRules rules, const std::vector<double>& accuracies) {
    std::string grades;
    for (const double accuracy : accuracies) {
        const std::string_view grade = standingOf(rules, {.accuracy = accuracy, .judged = 1}).grade;
        CHECK(std::ranges::count(kGradeNames, grade) == 1);
        (grades += grade) += ' ';
    }
    return grades;
}

}  // namespace

TEST("standing: an accuracy is cut, never rounded up, and a lead is that of the figures shown") {
    CHECK_EQ(accuracyText(80.7299), "80.72%");
    CHECK_EQ(accuracyText(94.999), "94.99%");
    CHECK_EQ(accuracyText(-3.5), "-3.50%");
    for (int hundredths = 0; hundredths <= 10'000; hundredths += 7)
        REQUIRE(accuracyLead(hundredths / 100.0, 0) == hundredths / 100.0);
    CHECK_EQ(accuracyLeadText(accuracyLead(80.731, 80.729)), "+0.01%");
    CHECK_EQ(accuracyLeadText(accuracyLead(80.721, 80.729)), "+0.00%");
    CHECK_EQ(accuracyLeadText(accuracyLead(80.43, 80.72)), "-0.29%");
}

TEST("standing: each game has its own grades") {
    CHECK_EQ(gradesAt(AccuracyRules::OsuStable, {99.99, 95, 94.99, 90, 80, 70, 69.99}), "S S A A B C D ");
    CHECK_EQ(gradesAt(AccuracyRules::Quaver, {100, 99.99, 99, 98.99, 90, 69}), "X SS SS S A D ");
    CHECK_EQ(gradesAt(AccuracyRules::Etterna, {99.9935, 99.955, 99.7, 93, 92.9, 70, 60, -5}),
             "AAAAA AAAA AAA AA A B C D ");
    RulesetScore all300{.accuracy = 98.36, .judged = 4};
    all300.counts[1].count = 4;
    CHECK_EQ(standingOf(AccuracyRules::OsuLazer, all300).grade, "SS");
}

TEST("standing: followed frame by frame, through seeks and failure, a play ends as its results judge it") {
    std::mt19937 random(23);
    int failures = 0;
    for (int round = 0; round < 24; ++round) {
        const Chart map = chartOfChance(random);
        const Mods mods{.rate = {round % 2 == 0 ? 100 : 150}, .lifeGauge = round % 3 == 0};
        const Chart played = applyMods(map, mods);
        const std::vector<LaneEdge> edges = sloppyEdges(played, random, 20 + 15 * round);
        const RulesetScores expected = judgeByRulesets(map, performEdges(played, mods, edges));
        const std::size_t game = static_cast<std::size_t>(round / 2) % kOtherRules.size();
        Performance live(played, mods);
        RulesetJudge judge(kOtherRules[game], map, live, nullptr);
        EdgePlayer player(edges);
        RulesetScore score;
        for (Millis time = 0, frame = 0; time < played.lastEnd() + 1000; ++frame) {
            time += frame == 50 ? -700 : 1 + static_cast<Millis>(random() % 60);
            player.seek(live, time);
            score = judge.follow(live, live.now());
        }
        failures += live.failed() ? 1 : 0;
        CHECK_EQ(score.judged, expected[game].judged);
        CHECK_NEAR(score.accuracy, expected[game].accuracy, 1e-9);
    }
    CHECK(failures > 0);
}

TEST("pace: it compares after the same number of judgements, by the rules that are shown") {
    Chart map;
    map.timing[0] = {{.start = 1000, .end = 1000}, {.start = 2000, .end = 2000}};
    const Performance rival = performEdges(map, {}, std::vector<LaneEdge>{{1030, 0, true}, {1100, 0, false}});
    const Pace own(AccuracyRules::Koolkey, map, rival);
    CHECK(!own.leadOf({}) && !own.leadOf({.judged = 3}));
    CHECK_EQ(*own.leadOf({.judged = 1}), 20.0);
    CHECK_EQ(*own.leadOf({.accuracy = 30, .judged = 2}), -10.0);
    // In osu!, that Cool is a 300.
    const Pace osu(AccuracyRules::OsuStable, map, rival);
    CHECK_EQ(*osu.leadOf({.judged = 1}), 0.0);
    CHECK_EQ(*osu.leadOf({.judged = 2}), 50.0);
}

}  // namespace koolkey
