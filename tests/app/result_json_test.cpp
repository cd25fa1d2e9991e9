#include "app/cli/result_json.h"

#include "chart/drill_text.h"
#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("a result has the promised fields, and timing only when given") {
    const Chart chart = chartOf(tapLine(0, 1000) + tapLine(0, 1100) + holdLine(1, 1500, 2000));
    const Performance play =
        performEdges(chart, {}, std::vector{down(0, 1104), up(0, 1150), down(1, 1470), up(1, 2300)});
    const std::string json = resultJson(chart, play);
    CHECK_CONTAINS(json,
                   R"({"score": 220, "accuracy": 55.0, "grade": "D", "max_combo": 3, )"
                   R"("counts": {"kool": 1, "cool": 1, "good": 1, "bad": 0, "miss": 1}, "judgements": [)"
                   R"({"note_ms": 1000, "lane": 0, "part": "tap", "result": "miss", "error_ms": null}, )"
                   R"({"note_ms": 1100, "lane": 0, "part": "tap", "result": "kool", "error_ms": 4}, )"
                   R"({"note_ms": 1500, "lane": 1, "part": "head", "result": "cool", "error_ms": -30}, )"
                   R"({"note_ms": 2000, "lane": 1, "part": "tail", "result": "good", "error_ms": null}], )"
                   R"("failed": false, "mods": {"rate": 1.0, "mirror": false)");
    CHECK(json.find("timing") == std::string::npos);

    TimingReport report;
    report.addUnderrun(1200, 12);
    const TimingSummary timing = report.summarise(play.judgements(), play.edges());
    CHECK_CONTAINS(resultJson(chart, play, nullptr, &timing),
                   R"("stalls": [{"kind": "underrun", "time_ms": 1200, "length_ms": 12.0}]}})");
}

TEST("a result gives each pattern's and hand's figures, and a weakest pattern only if there is one") {
    const Chart chart = chartOf(DrillText{}.add(kStreamRows, 160, 20).add(kChordjackRows, 80, 20).objects);
    std::vector<LaneEdge> edges = autoplayEdges(chart);
    const std::string exact = resultJson(chart, performEdges(chart, {}, edges));
    CHECK_CONTAINS(exact, R"("patterns": {"stream": {"judged": )");
    CHECK_CONTAINS(exact,
                   R"("accuracy": 100.0, "mean_ms": 0.0, "deviation_ms": 0.0, "misses": 0, "left": {)");
    CHECK_CONTAINS(exact, R"("hands": {"left": {"judged": 400, )");
    CHECK_CONTAINS(
        exact,
        R"("weakest_pattern": null, "finding": null, "advice": {"kind": "harder", "text": "That went )");

    for (LaneEdge& edge : edges) edge.time += edge.time >= 31'000 ? 25 : 0;
    CHECK_CONTAINS(
        resultJson(chart, performEdges(chart, {}, edges)),
        R"("weakest_pattern": "chordjack", "finding": "You are 25 ms late in chordjack.", )"
        R"("advice": {"kind": "weakness", "text": "You are 25 ms late in chordjack."}, "rulesets": {"osu_stable": {)");
}
