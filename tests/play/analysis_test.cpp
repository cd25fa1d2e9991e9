#include "play/analysis.h"

#include "support/harness.h"

using namespace koolkey;

TEST("the figures of a play come from its presses") {
    const std::vector<Judgement> judgements{
        {.lane = 0, .verdict = Verdict::Kool, .error = -2},
        {.lane = 0, .verdict = Verdict::Kool, .error = 2},
        {.lane = 1, .part = NotePart::Head, .verdict = Verdict::Kool, .error = 3},
        {.lane = 1, .part = NotePart::Tail, .verdict = Verdict::Bad, .error = -200},
        {.lane = 2, .verdict = Verdict::Bad, .error = 137},
        {.lane = 3, .verdict = Verdict::Miss}};
    const PlayAnalysis analysis = analysePlay(judgements);
    CHECK_EQ(analysis.errors.count, 4);
    CHECK_EQ(analysis.errors.mean, 35.0);
    CHECK_EQ(analysis.errors.median, 2.5);
    CHECK_EQ(analysis.lanes[0].errors.deviation, 2.0);
    CHECK_EQ(analysis.lanes[1].score.accuracy(), 60.0);
    CHECK(analysis.early == 1 && analysis.late == 3);
    CHECK_EQ(analysis.histogram[PlayAnalysis::kMiddleBin], 2);
    CHECK_EQ(analysis.histogram[PlayAnalysis::kMiddleBin + 1], 1);
    CHECK_EQ(analysis.histogram[PlayAnalysis::kMiddleBin + 27], 1);
}
