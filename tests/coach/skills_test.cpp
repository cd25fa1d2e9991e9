#include "coach/studies.h"
#include "play/autoplay.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

int judgedIn(const PlayEvidence& evidence, Pattern pattern) {
    int judged = 0;
    for (const Passage& passage : evidence.passages)
        judged += passage.pattern == pattern ? passage.judged : 0;
    return judged;
}

PlayEvidence evidenceOfAutoplay(const MadeUpMap& map, const Mods& mods = {}) {
    const Chart played = applyMods(map.chart, mods);
    return gatherEvidence(performEdges(played, mods, autoplayEdges(played)));
}

}  // namespace

TEST("evidence: it is of the chart as it was played") {
    Dice dice(1);
    const MadeUpMap map = mapOfOnePattern(dice, Pattern::Holds, 10, 20, "Song");
    const PlayEvidence plain = evidenceOfAutoplay(map);
    CHECK_EQ(plain.main, Pattern::Holds);
    CHECK_EQ(judgedIn(plain, Pattern::Holds), 2 * map.chart.noteCount());
    CHECK_NEAR(evidenceOfAutoplay(map, {.rate = {150}}).rating / plain.rating, 1.5, 0.05);
    const PlayEvidence taps = evidenceOfAutoplay(map, {.noHolds = true});
    CHECK_EQ(judgedIn(taps, Pattern::Holds), 0);
    CHECK_EQ(judgedIn(taps, Pattern::Stream), map.chart.noteCount());
}

TEST("evidence: hands are told apart, and notes that passed while the player was away do not count") {
    Dice dice(2);
    const MadeUpMap map =
        mapOfOnePattern(dice, Pattern::Stream, ChartWriter::effortAt(Pattern::Stream, 120), 30, "Song");
    std::vector<LaneEdge> edges = autoplayEdges(map.chart);
    std::erase_if(edges, [](const LaneEdge& edge) { return edge.time > 16'000; });
    for (LaneEdge& edge : edges) edge.time += edge.lane < 2 ? 9 : -2;
    const PlayEvidence evidence = gatherEvidence(performEdges(map.chart, {}, edges));
    CHECK_NEAR(judgedIn(evidence, Pattern::Stream), 8 * 17, 3);
    CHECK_EQ(evidence.passages.at(0).hands[0].meanError, 9.0F);
    CHECK_EQ(evidence.passages.at(0).hands[1].meanError, -2.0F);
}

TEST("skills: what was not played is not shown, and what was not hard is only a least figure") {
    History history;
    CHECK(!history.report().skills.level);
    for (int play = 0; play < 10; ++play) history.add(Pattern::Stream, 12, 90);
    history.add(Pattern::Jack, 5, 91);
    history.add(Pattern::Tech, 12, 99);
    history.add(Pattern::Holds, 12, 72);
    history.add({{Pattern::Stream, 12, 150, 500, 90}, {Pattern::Handstream, 12, 150, 20, 100}});
    CHECK_NEAR(history.skill(Pattern::Stream).rating.value_or(0), 12, 0.15);
    CHECK(!history.skill(Pattern::Stream).atLeast);
    CHECK(history.skill(Pattern::Jack).atLeast && history.skill(Pattern::Tech).atLeast);
    CHECK(history.skill(Pattern::Holds).rating < 9 && !history.skill(Pattern::Holds).atLeast);
    CHECK(!history.skill(Pattern::Chordjack).rating && !history.skill(Pattern::Handstream).rating);
}

TEST("skills: many easy plays raise nothing, and nor do repeats, mashing or failed plays") {
    History history;
    history.add(Pattern::Stream, 12, 92, 7);
    const Skills before = measureSkills(history.plays);
    for (int play = 0; play < 300; ++play)
        history.add(Pattern::Stream, 2 + static_cast<float>(play % 8), 100);
    for (int play = 0; play < 20; ++play) history.add(Pattern::Stream, 12, 92, 7);
    history.add(Pattern::Stream, 25, 55);
    history.add(Pattern::Stream, 20, 97).summary.failed = true;
    CHECK_EQ(history.skill(Pattern::Stream).rating, before.of[0].rating);
    CHECK_EQ(measureSkills(history.plays).level, before.level);
    history.add(Pattern::Stream, 13, 92);
    CHECK(history.skill(Pattern::Stream).rating > before.of[0].rating);
}

TEST("skills: their history follows the plays, and old plays count for less beside newer ones") {
    History history;
    history.add(Pattern::Stream, 8.4F, 90);
    history.date += std::int64_t{8} * 86'400'000;
    history.add(Pattern::Stream, 10.5F, 90);
    history.add(Pattern::Jack, 11, 90);
    const Skill stream = history.skill(Pattern::Stream);
    REQUIRE(stream.history.size() == 3);
    CHECK_NEAR(stream.history[0], 8, 1e-4);
    CHECK_NEAR(stream.history[2], 10, 1e-4);
    CHECK_NEAR(stream.change, 2, 1e-4);
    CHECK_EQ(history.skill(Pattern::Jack).history[1], 0.0F);
    history.date += std::int64_t{360} * 86'400'000;
    history.add(Pattern::Stream, 8, 90);
    CHECK_NEAR(history.skill(Pattern::Stream).rating.value_or(0), 9, 0.01);
    CHECK_EQ(fallSentence(history.skill(Pattern::Stream).fall.value()).english(),
             "It fell from 10.0, because your best plays of stream are old and now count for less.");
}

TEST("skills: a near-perfect play shows more than its map's rating, and other patterns never lower that") {
    History history;
    Play& play = history.add({{Pattern::Stream, 11, 150, 500, 99.97F}});
    play.evidence.rating = 13.4F;
    const std::optional<double> shown = history.skill(Pattern::Stream).rating;
    CHECK(shown > 14);
    history.date += std::int64_t{1500} * 86'400'000;
    history.add({{Pattern::Jack, 6, 150, 500, 85}, {Pattern::Stream, 6, 150, 100, 85}});
    const Skills skills = measureSkills(history.plays);
    CHECK(skills.of[0].rating == shown && !skills.of[0].fall);
    CHECK_NEAR(*skills.level, (*shown + *skills.of[patternIndex(Pattern::Jack)].rating) / 2, 1e-9);
    CHECK_CONTAINS(fallSentence(skills.fall.value()).english(), "because jack is now part of the average.");
}

TEST("skills: a failed play and one of three notes give a low figure, and a deleted play explains a fall") {
    History history;
    history.add(Pattern::Jack, 20, 90).summary.failed = true;
    history.add({{Pattern::Tech, 4, 150, 3, 0}});
    for (const Pattern pattern : {Pattern::Jack, Pattern::Tech})
        CHECK(history.skill(pattern).rating > 0.1 && history.skill(pattern).rating < 2 &&
              !history.skill(pattern).atLeast);
    history.add(Pattern::Jack, 10.5F, 90);
    const Skills before = measureSkills(history.plays);
    history.plays.pop_back();
    Skills after = measureSkills(history.plays);
    explainFalls(before, 3, after, 2);
    CHECK_EQ(fallSentence(after.of[patternIndex(Pattern::Jack)].fall.value()).english(),
             "It fell from 10.0, because plays were removed.");
}

TEST("skills: a play with a date in the far future does not age the others") {
    History history;
    history.add(Pattern::Stream, 10.5F, 90);
    const std::int64_t now = history.date + 1000;
    history.add(Pattern::Stream, 2, 90).summary.playedAt *= 10;
    const Skills skills = reportOn(history.plays, now).skills;
    CHECK_NEAR(skills.of[patternIndex(Pattern::Stream)].rating.value_or(0), 10, 1e-4);
    CHECK_EQ(skills.dates.back(), now);
}

TEST("bests: a beaten score and the hardest A are listed, the latest first") {
    History history;
    history.add(Pattern::Stream, 10, 85, 7);
    history.add(Pattern::Stream, 10, 88, 7);
    history.add(Pattern::Stream, 10, 87, 7);
    history.add(Pattern::Stream, 11, 89, 7).summary.mods.rate = {110};
    history.add(Pattern::Stream, 9, 93);
    history.add(Pattern::Stream, 8, 99);
    const std::vector<RecentBest> bests = history.report().bests;
    REQUIRE(bests.size() == 2);
    CHECK(bests[0].hardest && bests[0].play == history.plays[4]);
    CHECK_NEAR(bests[1].gain.value_or(0), 3, 1e-9);
}
