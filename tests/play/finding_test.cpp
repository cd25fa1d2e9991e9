#include "play/chance.h"
#include "play/habit_player.h"
#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// A chart whose stretches are given, so that these tests do not depend on how patterns are told apart.
struct SectionedChart {
    struct Section {
        Pattern pattern;
        int bpm;
        int rows;
    };

    SectionedChart(const std::vector<Section>& sections, int repeats) {
        std::string objects;
        int time = 1000;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            for (const auto& [pattern, bpm, rows] : sections) {
                const int gap = 15'000 / bpm;
                patterns.stretches.push_back(
                    {{time, time + (rows - 1) * gap}, pattern, static_cast<float>(bpm)});
                for (int row = 0; row < rows; ++row, time += gap) {
                    const int lane = pattern == Pattern::Jack ? row / 4 % 4 : row % 4;
                    objects += pattern == Pattern::Holds ? holdLine(lane, time, time + 2 * gap)
                                                         : tapLine(lane, time);
                    if (pattern == Pattern::Jumpstream && row % 2 == 0) objects += tapLine(3 - lane, time);
                }
            }
        }
        chart = chartOf(objects);
    }

    std::vector<Finding> findings(unsigned seed, const PlayerHabits& habits,
                                  const PlantedWeakness& weakness = {}) const {
        return findWeaknesses(playWithHabits(chart, patterns, seed, habits, weakness));
    }
    std::string sentence(const PlayerHabits& habits, const PlantedWeakness& weakness) const {
        const std::vector<Finding> found = findings(1, habits, weakness);
        return found.empty() ? "" : findingSentence(found.front()).english();
    }

    Chart chart;
    ChartPatterns patterns;
};

SectionedChart mixedSectionedChart() {
    return {{{Pattern::Stream, 150, 64},
             {Pattern::Jumpstream, 140, 64},
             {Pattern::Jack, 80, 32},
             {Pattern::Jumpstream, 180, 64},
             {Pattern::Holds, 70, 24}},
            4};
}

constexpr PlayerHabits kExactHabits{0, 0, 0, 0, 8000, 0, 0};
constexpr PlayerHabits kEvenHabits{0, 10, 0, 0, 8000, 0, 0};

}  // namespace

TEST("breakdown: each judgement counts for its hand, and for the pattern in which its note starts") {
    const Chart chart = chartOf(tapLine(0, 1000) + holdLine(3, 1100, 2500) + tapLine(1, 2000) +
                                tapLine(1, 2300) + tapLine(2, 2600));
    const ChartPatterns patterns{{{{1000, 1100}, Pattern::Holds}, {{2000, 2600}, Pattern::Jack}}};
    const Performance play = performEdges(
        chart, {},
        std::vector{down(0, 1010), down(3, 1080), down(1, 2004), up(1, 2100), down(1, 2330), up(3, 2560)});
    const PlayBreakdown breakdown = breakDownPlay(placeJudgements(chart, patterns, play.judgements()));
    CHECK(breakdown.whole.both.score.counts == play.score().counts);
    CHECK_EQ(breakdown.whole.of(Hand::Right).score.accuracy(), 40.0);
    REQUIRE(breakdown.patterns.size() == 2 && !breakdown.of(Pattern::Stream));
    const HandFigures& holds = *breakdown.of(Pattern::Holds);
    CHECK(holds.both.score.counts == std::array{1, 1, 1, 0, 0});
    CHECK_EQ(holds.both.errors.mean, -5.0);
    CHECK_EQ(holds.both.errors.deviation, 15.0);
    const HandFigures& jacks = *breakdown.of(Pattern::Jack);
    CHECK_EQ(jacks.both.score.accuracy(), 60.0);
    CHECK_EQ(jacks.of(Hand::Left).errors.mean, 17.0);
    CHECK_EQ(jacks.of(Hand::Right).errors.count, 0);
}

TEST("finding: each kind of planted weakness is named, no wider and no narrower than it is") {
    const SectionedChart song = mixedSectionedChart();
    CHECK_EQ(song.sentence(kExactHabits, {{Pattern::Jumpstream, Hand::Left, 170}, 20}),
             "Your left hand is 20 ms late in jumpstream above 170 BPM.");
    CHECK_EQ(song.sentence(kExactHabits, {{.hand = Hand::Right}, -25}), "Your right hand is 25 ms early.");
    CHECK_EQ(song.sentence(kEvenHabits, {.part = {Pattern::Jack}, .spreadFactor = 2.5}),
             "You are less steady in jack.");
    CHECK_EQ(song.sentence(kEvenHabits, {.part = {Pattern::Holds}, .releaseSpread = 60}),
             "You let go at the wrong time in holds.");
    CHECK_EQ(song.sentence(kEvenHabits, {.part = {Pattern::Stream, Hand::Left}, .missShare = 1}),
             "Your left hand misses 100% of the notes in stream.");
}

TEST("finding: a weakness shows through drift and stumbles, and its drill lies in it") {
    const SectionedChart song = mixedSectionedChart();
    const PlantedWeakness planted{{Pattern::Jumpstream, Hand::Left, 170}, 20};
    int found = 0;
    for (unsigned seed = 1; seed <= 8; ++seed) {
        const std::vector<PlacedJudgement> play =
            playWithHabits(song.chart, song.patterns, seed, {}, planted);
        const std::vector<Finding> findings = findWeaknesses(play);
        if (findings.empty() || findings.front().part != planted.part) continue;
        ++found;
        const TimeSpan drill = *sectionToDrill(song.chart, {}, play, planted.part);
        CHECK_EQ(song.patterns.stretchAt((drill.from + drill.to) / 2)->bpm, 180.0F);
    }
    CHECK(found >= 6);
}

TEST("finding: of two weaknesses the costlier comes first, and the weakest pattern may be the second") {
    const SectionedChart song = mixedSectionedChart();
    std::vector<LaneEdge> edges =
        edgesWithHabits(song.chart, song.patterns, 1, kExactHabits, {{Pattern::Jack}, 20});
    for (LaneEdge& edge : edges) edge.time += handOf(edge.lane) == Hand::Left ? 25 : 0;
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    const std::vector<Finding> findings = findWeaknesses(
        placeJudgements(song.chart, song.patterns, performEdges(song.chart, {}, edges).judgements()));
    REQUIRE(findings.size() >= 2);
    CHECK(findings[0].part == PlayPart{.hand = Hand::Left});
    CHECK(weakestPattern(findings) == Pattern::Jack);
}

TEST("finding: one stretch of each pattern is enough for a plain difference") {
    const SectionedChart song({{Pattern::Stream, 150, 120}, {Pattern::Jack, 80, 80}}, 1);
    for (const Pattern pattern : {Pattern::Stream, Pattern::Jack}) {
        CHECK(weakestPattern(song.findings(1, kEvenHabits, {{pattern}, 25})) == pattern);
        CHECK(weakestPattern(song.findings(2, kEvenHabits, {.part = {pattern}, .spreadFactor = 3})) ==
              pattern);
    }
}

TEST("finding: nothing is said of a play without a weakness, however it drifts and stumbles") {
    const SectionedChart song(
        {{Pattern::Stream, 150, 96}, {Pattern::Jumpstream, 140, 64}, {Pattern::Jack, 80, 48}}, 2);
    int named = 0;
    for (unsigned seed = 1; seed <= 60; ++seed) {
        const PlayerHabits habits{
            .drift = 10, .driftMs = 1000.0 * seed / 2, .stumblesAMinute = 1.0 * (seed % 5)};
        named += song.findings(seed, habits).empty() ? 0 : 1;
    }
    CHECK(named <= 3);
}

TEST("finding: nothing is said of a perfect play, an idle one, an even offset, one slip or no notes") {
    const SectionedChart song = mixedSectionedChart();
    CHECK(song.findings(1, kExactHabits).empty());
    CHECK(song.findings(1, kExactHabits, {.missShare = 1}).empty());
    CHECK(song.findings(1, kExactHabits, {.lateMs = 30}).empty());
    std::vector<LaneEdge> edges = autoplayEdges(song.chart);
    const Millis slip = song.patterns.stretches[2].span.from;
    std::erase_if(edges,
                  [slip](const LaneEdge& edge) { return edge.time >= slip && edge.time < slip + 3000; });
    const Performance play = performEdges(song.chart, {}, edges);
    CHECK(play.score().count(Verdict::Miss) > 10);
    CHECK(findWeaknesses(placeJudgements(song.chart, song.patterns, play.judgements())).empty());
    CHECK(findWeaknesses({}).empty());
}

TEST("chance: p-values keep their meaning when readings drift") {
    HabitDice dice(1);
    int below5Percent = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Reading> readings;
        double drift = dice.normal();
        for (int second = 0; second < 40; ++second) {
            drift = dice.wander(drift, 0.9);
            readings.push_back({1000.0 * second, drift + dice.normal() / 2, second / 10 % 2 == 0});
        }
        below5Percent += chanceOfHigher(readings) < 0.05 ? 1 : 0;
    }
    CHECK(below5Percent >= 3 && below5Percent <= 16);
}
