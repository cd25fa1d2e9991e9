#include "coach/play_advice.h"

#include "coach/real_maps.h"
#include "coach/studies.h"
#include "coach/suggestions.h"
#include "play/drill.h"
#include "play/habit_player.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr PlayerHabits kNoErrors{0, 0, 0, 0, 8000, 0, 0};
constexpr PlayerHabits kOrdinary{0, 16, 8, 2, 8000, 0, 0};

// A minute of stream and jack by turns.
struct AdvisedSong {
    AdvisedSong() {
        Dice dice(4);
        ChartWriter writer(dice);
        for (int turn = 0; turn < 3; ++turn) writer.add(Pattern::Stream, 8, 13).add(Pattern::Jack, 8, 7);
        chart = *parseOsu(writer.text("Song"));
        patterns = findPatterns(chart);
    }

    std::vector<LaneEdge> edges(const PlayerHabits& habits, const PlantedWeakness& weakness = {},
                                TimeSpan idle = {}) const {
        std::vector<LaneEdge> all = edgesWithHabits(chart, patterns, 1, habits, weakness);
        std::erase_if(all, [idle](const LaneEdge& edge) {
            return edge.down && edge.time > idle.from && edge.time < idle.to;
        });
        return all;
    }
    PlayAdvice advice(const std::vector<LaneEdge>& keys, const Mods& mods = {},
                      const std::vector<Stall>& stalls = {}) const {
        return adviseAfter(chart, judgeRecordedPlay(chart, mods, keys).performance, stalls);
    }
    std::string_view kind(const PlayerHabits& habits, const PlantedWeakness& weakness = {}) const {
        return adviceKindName(advice(edges(habits, weakness)).kind);
    }

    Chart chart;
    ChartPatterns patterns;
};

}  // namespace

TEST("advice: a newcomer who is 54 ms late throughout is told so, and still gets a figure") {
    const AdvisedSong song;
    const std::vector<LaneEdge> edges = song.edges({54, 28, 10, 2, 8000, 0, 0}, {.missShare = 0.08});
    const Performance play = performEdges(song.chart, {}, edges);
    CHECK(play.score().accuracy() < 50);
    const PlayAdvice advice = song.advice(edges, {}, {{StallKind::Frame, 9000, 80}});
    CHECK(advice.kind == AdviceKind::Offset && std::abs(advice.lateMs - 54) <= 4);
    CHECK_CONTAINS(advice.text.english(), " ms late all the way through");
    const Skills skills = measureSkills(std::vector{
        std::make_shared<const Play>(Play{1, recordPlay({}, play).summary, 1, gatherEvidence(play)})});
    CHECK(skills.of[0].rating > 0.3 && skills.level < 2);
}

TEST("advice: each kind is given when it fits") {
    const AdvisedSong song;
    CHECK_EQ(song.kind({-20, 10, 5, 2, 8000, 0, 0}), "offset");
    CHECK_EQ(song.kind({12, 0, 0, 0, 8000, 0, 0}), "harder");
    CHECK_EQ(song.kind({5, 16, 8, 0, 8000, 0, 0}), "steady");
    CHECK_EQ(song.kind(kOrdinary), "steady");
    // A hand or a pattern that is late is no offset, even if it makes the play a poor one.
    CHECK_EQ(song.kind(kOrdinary, {{.hand = Hand::Left}, 45}), "weakness");
    CHECK_EQ(song.kind(kOrdinary, {{Pattern::Jack}, 30}), "weakness");
    // Nor is the lateness of someone who cannot keep up.
    CHECK_EQ(song.kind({14, 40, 10, 2, 8000, 0, 0}, {.missShare = 0.15}), "easier");
    CHECK_EQ(song.advice(song.edges({0, 36, 10, 2, 8000, 0, 0})).text.english().substr(0, 25),
             "This map is too hard for ");
    CHECK(song.advice(song.edges(kNoErrors)).rate == Rate{115});
    CHECK_CONTAINS(song.advice({}).text.english(), "No key was pressed");
    CHECK(song.advice(song.edges(kNoErrors, {}, {30'000, 90'000}), {.lifeGauge = true}).kind ==
          AdviceKind::Easier);
}

TEST("advice: a stumble is looped, and so is the miss that ends a play by sudden death") {
    const AdvisedSong song;
    for (const PlayerHabits& habits : {kNoErrors, kOrdinary}) {
        const PlayAdvice advice = song.advice(song.edges(habits, {}, {25'000, 28'000}));
        REQUIRE(advice.kind == AdviceKind::Section && advice.drill);
        CHECK(advice.drill->from <= 25'100 && advice.drill->to >= 27'900 &&
              advice.drill->to - advice.drill->from < 13'000);
    }
    const PlayAdvice sudden = song.advice(song.edges(kOrdinary, {}, {45'000, 46'000}), {.suddenDeath = true});
    CHECK(sudden.kind == AdviceKind::Section && sudden.drill->from < 45'200 && sudden.drill->to > 45'200);
}

TEST("advice: what a stall may have caused is neither drilled nor held against the skills") {
    const AdvisedSong song;
    const std::vector<LaneEdge> edges = song.edges(kNoErrors, {}, {25'000, 28'300});
    const std::vector<Stall> stalls{{StallKind::Frame, 28'000, 3000}};
    const PlayAdvice advice = song.advice(edges, {}, stalls);
    CHECK(advice.kind == AdviceKind::Harder && !advice.drill);
    CHECK_CONTAINS(song.advice(edges, {.lifeGauge = true}, stalls).text.english(), "stalled");
    const Performance play = performEdges(song.chart, {}, edges);
    const Play studiedPlay{1, recordPlay({}, play).summary, 1, gatherEvidence(play, stalls)};
    for (const Passage& passage : studiedPlay.evidence.passages) CHECK_EQ(passage.accuracy, 100.0F);
    CHECK_NEAR(studiedPlay.accuracyWithoutStalls(), 100, 1e-4);

    // Stalls from end to end must not leave only the Kools.
    std::vector<Stall> many;
    for (Millis time = 1000; time < 63'000; time += 400) many.push_back({StallKind::Frame, time, 60});
    const std::vector<LaneEdge> sloppy = song.edges({0, 36, 10, 2, 8000, 0, 0});
    CHECK_CONTAINS(song.advice(sloppy, {}, many).text.english(), "stalled");
    CHECK(gatherEvidence(performEdges(song.chart, {}, sloppy), many).passages.empty());
}

TEST("drill: a pass at a slower rate gives the figures of the hand and pattern that it is about") {
    const AdvisedSong song;
    const PlayPart part{Pattern::Jack, Hand::Left};
    const Mods slower{.rate = {80}};
    const Chart section = applyMods(cutSection(song.chart, {10'000, 20'000}), slower);
    const ChartPatterns patterns = findPatterns(section);
    const Performance pass = performEdges(
        section, slower, edgesWithHabits(section, patterns, 1, kNoErrors, {{.hand = Hand::Left}, 20}));
    CHECK_EQ(DrillFocus(song.chart, {}, part).figuresOf(pass).english(), "80.0%, 20 ms late");
    CHECK_EQ(DrillFocus(song.chart, {}, {.hand = Hand::Right}).figuresOf(pass).english(), "100.0%, on time");
    CHECK_EQ(DrillFocus(song.chart, {}, {Pattern::Holds}).figuresOf(pass).english(), "No such notes");
    CHECK_EQ(partName(part).english(), "Left hand in jack");
}

TEST("advice: a play that a stall ended gives no low figure, and no easier map follows it") {
    const AdvisedSong song;
    const Performance play =
        performEdges(song.chart, {.lifeGauge = true}, song.edges(kNoErrors, {}, {25'000, 28'300}));
    REQUIRE(play.failed());
    const SongList songs = songListOf(realMapsIn(sourcePath("maps")));
    for (const bool stalled : {false, true}) {
        const std::vector<Stall> stalls(stalled ? 1 : 0, {StallKind::Frame, 28'000, 3000});
        const CoachReport report = reportOn({std::make_shared<const Play>(
            Play{1, recordPlay({}, play).summary, 1, gatherEvidence(play, stalls)})});
        CHECK_EQ(report.skills.level.has_value(), !stalled);
        CHECK_EQ(suggestMaps(report, songs, {}).list.at(0).purpose == Purpose::Easier, !stalled);
    }
}

TEST("advice: a map of a course is not called too hard because it was begun with little life") {
    const AdvisedSong song;
    const Mods mods{.lifeGauge = true, .lifeLost = 990};
    const Millis start = song.chart.firstStart();
    const std::vector<LaneEdge> edges = song.edges(kNoErrors, {}, {start + 1500, 90'000});
    REQUIRE(performEdges(song.chart, mods, edges).failed());
    CHECK(song.advice(edges, mods).kind == AdviceKind::Section);
}
