#include "coach/drill_places.h"
#include "coach/studies.h"

using namespace koolkey;
using namespace koolkey::test;

// tests/programs/simulate_players.cpp does this with hundreds of seeds.
TEST("weakness: in 30 simulated plays it finds what was planted, and nothing where nothing was") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const bool planted = seed % 2 == 0;
        Dice dice(100 + seed);
        SimulatedPlayer player(seed, 8);
        if (planted) player.strength[seed] = 5.5;
        const CoachReport report = reportOn(simulatedPlays(player, dice, 8, 30, 8));
        CHECK(planted ? report.weakestPattern() == kPatterns[seed] : !report.weakness);
        CHECK(!report.habit);
    }
}

TEST("weakness: a pattern is not weak for being played on harder maps, nor for one bad play") {
    History history;
    for (int play = 0; play < 30; ++play) {
        const bool jack = play % 2 == 0;
        const float rating = (jack ? 11.0F : 8.0F) + static_cast<float>(play % 5);
        history.add(jack ? Pattern::Jack : Pattern::Stream, rating, 100 - rating * rating / 12);
    }
    history.add(Pattern::Tech, 10, 60);
    CHECK(!history.report().weakness);
}

TEST("weakness: easy plays do not hide it, and it goes when it is mended") {
    History history;
    const auto playBoth = [&](int times, float rating, float jack, float stream) {
        for (; times > 0; --times)
            history.add(
                {{Pattern::Jack, rating, 120, 300, jack}, {Pattern::Stream, rating, 180, 300, stream}});
    };
    playBoth(10, 12, 84, 92);
    playBoth(200, 4, 99, 99);
    const std::optional<Weakness> weakness = history.report().weakness;
    REQUIRE(weakness && weakness->pattern == Pattern::Jack);
    playBoth(30, 12, 84, 92);
    CHECK_EQ(weaknessSentence(*history.report().weakness).english(),
             "You score 84.0% in jack, and 92.0% in other patterns of the same rating.");
    playBoth(110, 12, 92, 92);
    CHECK(!history.report().weakness);
}

TEST("habit: a hand that is late in fast jumpstream is named, with a place to drill it") {
    Dice dice(5);
    const auto effortAt = [](double bpm) { return ChartWriter::effortAt(Pattern::Jumpstream, bpm); };
    SimulatedPlayer player(5, effortAt(220));
    player.habit = [&](Pattern pattern, double effort, int lane) {
        return pattern == Pattern::Jumpstream && effort > effortAt(170) && lane < 2 ? 10 : 0;
    };
    std::vector<SharedPlay> plays;
    MadeUpMap map;
    for (int play = 0; play < 10; ++play) {
        ChartWriter writer(dice);
        writer.add(Pattern::Jumpstream, effortAt(125), 10)
            .add(Pattern::Stream, 10, 10)
            .add(Pattern::Jumpstream, effortAt(175), 12);
        map = madeUpMapOf(writer, "Song");
        plays.push_back(studied(map, player.play(map)));
    }
    const std::optional<Habit> habit = findHabit(plays);
    REQUIRE(habit);
    CHECK_NEAR(habit->ms, 10, 2.5);
    CHECK_CONTAINS(habitSentence(*habit).english(), "Your left hand is ");
    CHECK_CONTAINS(habitSentence(*habit).english(), " ms late in jumpstream above 170 BPM.");
    CHECK_EQ(playsWithPart(plays, habit->part).size(), 10);
    CHECK(playsWithPart(plays, {.pattern = Pattern::Holds}).empty());
    const std::optional<TimeSpan> section = fullestSection(map.chart, {.rate = {110}}, habit->part);
    REQUIRE(section);
    CHECK(section->from > map.phrases[2].from - 1500 && section->to - section->from > 8000);
}

TEST("habit: an offset is none, but rushing one pattern is, and so is one hand behind in all") {
    const auto sentenceFor = [](float jackLeft, float jackRight, float left, float right) {
        History history;
        for (int play = 0; play < 6; ++play) {
            history.add({{Pattern::Jack, 10, 120, 200, 90, {{{100, jackLeft}, {100, jackRight}}}},
                         {Pattern::Stream, 10, 150, 200, 90, {{{100, left}, {100, right}}}},
                         {Pattern::Tech, 10, 150, 200, 90, {{{100, left}, {100, right}}}}});
        }
        const std::optional<Habit> habit = findHabit(history.plays);
        return habit ? habitSentence(*habit).english() : "";
    };
    CHECK_EQ(sentenceFor(20, 20, 20, 20), "");
    CHECK_EQ(sentenceFor(8, 8, 20, 20), "You are 12 ms early in jack.");
    CHECK_EQ(sentenceFor(20, 11, 20, 20), "Your right hand is 9 ms early in jack.");
    CHECK_EQ(sentenceFor(0, 8, 0, 8), "Your right hand is 8 ms behind the other.");
}
