#include "play/timing_report.h"

#include "play/small_plays.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

int costOf(const Stall& stall, const std::string& objects, const std::vector<LaneEdge>& edges) {
    const Chart chart = chartOf(objects);
    const Performance play = performEdges(chart, {}, edges);
    return static_cast<int>(judgementsCostBy(stall, play.judgements(), play.edges()).size());
}

Stall keyGapOf(Millis from, Millis to) {
    return {StallKind::KeyGap, to, static_cast<double>(to - from)};
}

std::string tapsEvery200Ms() {
    std::string objects;
    for (int time = 1000; time <= 9000; time += 200) objects += tapLine(0, time);
    return objects;
}

TEST("stalls: no kind costs a player who was not playing") {
    using enum StallKind;
    const std::string objects = tapsEvery200Ms() + holdLine(1, 5000, 5300);
    for (const StallKind kind : {Frame, KeyGap, Underrun, ClockCorrection}) {
        const Stall stall{kind, 5100, 200};
        CHECK_EQ(costOf(stall, objects, {}), 0);
        CHECK_EQ(costOf(stall, objects, {down(0, 1000), up(0, 1050), down(0, 9000), up(0, 9050)}), 0);
        // The taps from 4800 on, and both ends of the hold.
        CHECK_EQ(costOf(stall, objects, {down(0, 4600), up(0, 4650)}), kind == KeyGap ? 5 : 6);
        CHECK_EQ(costOf(stall, objects, {down(0, 5800), up(0, 5850)}), kind == KeyGap ? 5 : 6);
    }
}

TEST("stalls: where notes are sparse, a player who hit the last one was playing") {
    const std::string objects = tapLine(0, 1000) + tapLine(0, 9000);
    CHECK_EQ(costOf({StallKind::Frame, 9200, 500}, objects, {down(0, 1000), up(0, 1050)}), 1);
}

TEST("stalls: a slow frame costs nothing that was settled before it, but may make one drop a hold") {
    const Stall frame{StallKind::Frame, 1100, 60};
    CHECK_EQ(costOf(frame, tapLine(0, 1000), {down(0, 1030)}), 0);
    CHECK_EQ(costOf(frame, tapLine(0, 1000), {down(0, 1050)}), 1);
    CHECK_EQ(costOf(frame, tapLine(0, 1600), {down(0, 1650)}), 0);
    CHECK_EQ(costOf(frame, holdLine(0, 500, 5000), {down(0, 500), up(0, 1200)}), 1);
}

TEST("stalls: a key gap costs a hit only if the press could have been in a better window") {
    const std::string tap = tapLine(0, 1000);
    CHECK_EQ(costOf(keyGapOf(1010, 1030), tap, {down(0, 1030)}), 1);
    CHECK_EQ(costOf(keyGapOf(1020, 1030), tap, {down(0, 1030)}), 0);
    CHECK_EQ(costOf(keyGapOf(950, 970), tap, {down(0, 970)}), 0);
    CHECK_EQ(costOf(keyGapOf(1000, 1010), tap, {down(0, 1030)}), 0);
    CHECK_EQ(costOf(keyGapOf(1031, 1060), tap, {down(0, 1030)}), 0);
}

TEST("stalls: a short key gap costs a Miss only by delaying its press") {
    const std::string taps = tapLine(0, 1000) + tapLine(1, 1000);
    CHECK_EQ(costOf(keyGapOf(995, 1010), taps, {down(1, 1010)}), 0);
    CHECK_EQ(costOf(keyGapOf(970, 1010), taps, {down(1, 1010)}), 1);
    CHECK_EQ(costOf(keyGapOf(1135, 1145), taps, {down(0, 1145)}), 1);
    CHECK_EQ(costOf(keyGapOf(1142, 1152), taps, {down(0, 1152)}), 0);
    // The delayed press also takes the next note, early.
    CHECK_EQ(costOf(keyGapOf(990, 1200), tapLine(0, 1000) + tapLine(0, 1260), {down(0, 1200)}), 2);
}

TEST("stalls: a key gap can make a release late, but not early") {
    const std::string hold = holdLine(0, 500, 1000);
    CHECK_EQ(costOf(keyGapOf(990, 1200), hold, {down(0, 500), up(0, 1200)}), 1);
    CHECK_EQ(costOf(keyGapOf(990, 1000), hold, {down(0, 500), up(0, 1200)}), 0);
    CHECK_EQ(costOf(keyGapOf(600, 780), hold, {down(0, 500), up(0, 780)}), 0);
}

TEST("stalls: a small jump of the clock costs only what it could have moved out of a window") {
    const Stall jump{StallKind::ClockCorrection, 900, 10};
    const std::string taps = tapLine(0, 1000) + tapLine(1, 1000);
    CHECK_EQ(costOf(jump, taps, {down(0, 975)}), 1);
    CHECK_EQ(costOf(jump, taps, {down(0, 1030)}), 0);
    CHECK_EQ(costOf(jump, taps, {down(0, 1145)}), 1);
    CHECK_EQ(costOf(jump, taps, {down(0, 1160)}), 0);
}

}  // namespace
}  // namespace koolkey::test
