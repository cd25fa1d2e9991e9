#include "play/timing_report.h"

#include "support/harness.h"

using namespace koolkey;

namespace {

Judgement pressJudged(Millis noteTime, Verdict verdict, Millis error) {
    return {.noteTime = noteTime, .verdict = verdict, .error = error, .settledAt = noteTime + error};
}

}  // namespace

TEST("a smooth play reports its frame times and no cost") {
    TimingReport report;
    for (int i = 1; i <= 1000; ++i) report.addFrame(i, i * 0.04);
    report.addKeyGap(500, 7.9);
    report.addClockCorrection(600, -2);
    const TimingSummary summary = report.summarise(std::vector<Judgement>{{.noteTime = 500}}, {});
    CHECK_NEAR(summary.frameMsP50, 20, 0.2);
    CHECK_NEAR(summary.frameMsP99, 39.6, 0.4);
    CHECK_EQ(summary.frameMsMax, 40.0);
    CHECK_EQ(summary.longestKeyGapMs, 7.9);
    CHECK_EQ(summary.largestCorrectionMs, 2.0);
    CHECK(summary.stalls.empty());
    CHECK_EQ(summary.sentence, "Your PC kept up throughout and cost you nothing.");
    CHECK_EQ(TimingReport().summarise({}, {}).frameMsP99, 0.0);
}

TEST("stalls are listed by time, and blamed only for judgements near them") {
    TimingReport report;
    report.addUnderrun(70'000);
    report.addFrame(5000, 200);
    report.addClockCorrection(70'010, -30);
    std::vector judgements{pressJudged(4900, Verdict::Kool, 0), pressJudged(9000, Verdict::Bad, 99)};
    const std::vector<LaneEdge> edges{{4900, 0, true}, {9099, 1, true}};
    const TimingSummary harmless = report.summarise(judgements, edges);
    REQUIRE(harmless.stalls.size() == 3);
    CHECK(harmless.stalls[0].kind == StallKind::Frame && harmless.stalls[0].time == 5000);
    CHECK(harmless.stalls[1].kind == StallKind::Underrun && harmless.stalls[1].time == 70'000);
    CHECK(harmless.underruns == 1 && harmless.clockCorrections == 1);
    CHECK_EQ(harmless.sentence, "Your PC stuttered 3 times, but that cost you nothing.");

    judgements.push_back({.noteTime = 70'100, .verdict = Verdict::Miss, .settledAt = 70'241});
    CHECK_EQ(report.summarise(judgements, edges).sentence,
             "Your PC may have cost you 1 judgement. At 1:10, the sound dropped out.");
}

TEST("the report tells how frames stood to the display") {
    TimingReport report;
    report.addFrame(0, 17, {59.94, false, 0});
    report.addFrame(50, 49, {59.94, true, 2});
    report.addFrame(64, 14, {143.86, true, 1});
    const TimingSummary summary = report.summarise({}, {});
    CHECK(summary.frames == 3 && summary.framesLocked == 2 && summary.missedRefreshes == 3);
    CHECK_EQ(summary.displayHz, 143.86);
}

TEST("of very many stalls the longest are kept, and no promise is made") {
    TimingReport report;
    for (int i = 0; i < 1000; ++i) report.addKeyGap(i * 100, 10);
    report.addFrame(200'000, 5000);
    const TimingSummary summary = report.summarise({}, std::vector<LaneEdge>{{0, 0, true}});
    CHECK_EQ(summary.stallCount, 1001);
    CHECK_EQ(summary.stalls.back().ms, 5000.0);
    CHECK_EQ(summary.frameMsP50, 5000.0);
    CHECK_CONTAINS(summary.sentence, "too often to tell");
    CHECK_CONTAINS(report.summarise({}, {}).sentence, "cost you nothing");
}
