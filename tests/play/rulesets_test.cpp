#include "play/rulesets.h"

#include "chart/parse_osu.h"
#include "play/small_plays.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

enum RulesetPlace : std::uint8_t { kStablePlace, kLazerPlace, kQuaverPlace, kEtternaPlace };

// Presses and releases of the first lane, by turns.
std::vector<LaneEdge> firstLaneKeys(const std::vector<Millis>& times) {
    std::vector<LaneEdge> edges;
    edges.reserve(times.size());
    for (const Millis time : times) edges.push_back({time, 0, edges.size() % 2 == 0});
    return edges;
}

// At OD 8, stable's windows are 16, 40, 73, 103, 127 and 164.
RulesetScores scoresAtOd8(const std::string& objects, const std::vector<Millis>& keys,
                          const OsuMods& mods = {}) {
    Chart map = chartOf(objects);
    map.info.overallDifficulty = 8;
    const OsuPlay osu{mods, firstLaneKeys(keys)};
    return judgeByRulesets(map, judgeRecordedPlay(map, {}, osu.edges).performance, &osu);
}

// Such as "max miss miss".
std::string verdictsText(const RulesetScore& score) {
    std::string text;
    for (const RulesetCount& verdict : score.counts) {
        for (int i = 0; i < verdict.count; ++i) (text += text.empty() ? "" : " ") += verdict.jsonName;
    }
    return text;
}

// The verdict of one tap with each error.
std::string tapVerdicts(RulesetPlace game, const std::vector<Millis>& errors, const OsuMods& mods = {}) {
    std::string text;
    for (const Millis error : errors)
        (text += text.empty() ? "" : " ") +=
            verdictsText(scoresAtOd8(tapLine(0, 1000), {1000 + error}, mods)[game]);
    return text;
}

std::string holdVerdicts(RulesetPlace game, const std::vector<Millis>& keys, const OsuMods& mods = {}) {
    return verdictsText(scoresAtOd8(holdLine(0, 1000, 2000), keys, mods)[game]);
}

RulesetScores scoresOfOwnPlay(const Chart& map, const Mods& mods, const std::vector<LaneEdge>& edges) {
    return judgeByRulesets(map, judgeRecordedPlay(map, mods, edges).performance);
}

}  // namespace

TEST("rulesets: both sides of every window of a tap") {
    CHECK_EQ(tapVerdicts(kStablePlace, {-16, -17, -40, -41, -73, -74, -103, -104, -127, -128}),
             "max 300 300 200 200 100 100 50 50 miss");
    CHECK_EQ(tapVerdicts(kStablePlace, {16, 17, 102, 103}), "max 300 100 miss");
    CHECK_EQ(tapVerdicts(kLazerPlace, {16, 17, 40, 41, 73, 74, 103, 104, 127, 128}),
             "max 300 300 200 200 100 100 50 50 miss");
    CHECK_EQ(tapVerdicts(kQuaverPlace, {18, 19, 43, 44, 76, 77, 106, 107, 126, 127, -127, -128}),
             "marvelous perfect perfect great great good good okay okay miss okay miss");
    CHECK_EQ(tapVerdicts(kEtternaPlace, {22, 23, 45, 46, 90, 91, 135, 136, 180, 181}),
             "marvelous perfect perfect great great good good bad bad miss");
}

TEST("rulesets: osu!'s mods and OD move the windows, which are floored once in map time") {
    CHECK_EQ(tapVerdicts(kStablePlace, {11, 12, 28, 29}, {.hardRock = true}), "max 300 300 200");
    CHECK_EQ(tapVerdicts(kStablePlace, {22, 23, 56, 57}, {.easy = true}), "max 300 300 200");
    CHECK_EQ(tapVerdicts(kStablePlace, {24, 25, 109, 110}, {.speed = 1.5}), "max 300 200 100");
    CHECK_EQ(tapVerdicts(kStablePlace, {17, 18}, {.speed = 1.5, .hardRock = true}), "max 300");
    CHECK_EQ(tapVerdicts(kStablePlace, {12, 13}, {.speed = 0.75}), "max 300");
    CHECK_EQ(tapVerdicts(kStablePlace, {22, 23}, {.scoreV2 = true, .overallDifficulty = 0}), "max 300");
    CHECK_EQ(tapVerdicts(kLazerPlace, {13, 14}, {.overallDifficulty = 10}), "max 300");
    CHECK_EQ(tapVerdicts(kLazerPlace, {16, 17}, {.classic = true, .overallDifficulty = 10}), "max 300");
    CHECK_EQ(tapVerdicts(kQuaverPlace, {27, 28}, {.speed = 1.5, .hardRock = true}), "marvelous perfect");

    CHECK_EQ(chartOf(tapLine(0, 0)).info.overallDifficulty, 5.0);
    CHECK_EQ(parseOsu(mapText(tapLine(0, 0), "[Difficulty]\nOverallDifficulty: 7.5"))->info.overallDifficulty,
             7.5);
}

TEST("rulesets: each game weighs its verdicts in its own way") {
    const auto accuracies = [](Millis error) { return scoresAtOd8(tapLine(0, 1000), {1000 + error}); };
    CHECK_EQ(accuracies(30)[kStablePlace].accuracy, 100.0);
    CHECK_NEAR(accuracies(30)[kLazerPlace].accuracy, 100.0 * 300 / 305, 1e-9);
    CHECK_NEAR(accuracies(30)[kQuaverPlace].accuracy, 98.25, 1e-9);
    CHECK_EQ(accuracies(120)[kQuaverPlace].accuracy, 0.0);
    CHECK_NEAR(accuracies(45)[kEtternaPlace].accuracy, 50 * 1.5745, 0.01);
    CHECK_NEAR(accuracies(-90)[kEtternaPlace].accuracy, 50 * -1.1957, 0.01);
    CHECK_EQ(accuracies(500)[kEtternaPlace].accuracy, -275.0);
    CHECK(accuracies(0)[kQuaverPlace].confirmed && !accuracies(0)[kEtternaPlace].confirmed);
}

TEST("rulesets: each game picks another note for the same press") {
    const RulesetScores scores = scoresAtOd8(tapLine(0, 1000) + tapLine(0, 1090), {1090});
    CHECK_EQ(verdictsText(scores[kStablePlace]), "100 miss");
    CHECK_EQ(verdictsText(scores[kLazerPlace]), "max miss");
    CHECK_EQ(verdictsText(scores[kQuaverPlace]), "good miss");
    CHECK_EQ(verdictsText(scores[kEtternaPlace]), "marvelous miss");
    // Stable alone ignores a press before the start of the note that it judged last.
    const RulesetScores early = scoresAtOd8(tapLine(0, 1000) + tapLine(0, 1050), {970, 980, 990});
    CHECK_EQ(verdictsText(early[kStablePlace]), "300 miss");
    CHECK_EQ(verdictsText(early[kLazerPlace]), "300 200");
}

TEST("rulesets: holds in osu! stable") {
    CHECK_EQ(holdVerdicts(kStablePlace, {1019, 2019}), "max");
    CHECK_EQ(holdVerdicts(kStablePlace, {1019, 2020}), "300");
    CHECK_EQ(holdVerdicts(kStablePlace, {1020, 2000}), "300");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000}), "200");
    CHECK_EQ(holdVerdicts(kStablePlace, {1500, 2000}), "50");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000, 1872}), "miss");
    CHECK_EQ(holdVerdicts(kStablePlace, {980, 990, 1000, 2000}), "200");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000, 1127, 1900, 2000}), "miss");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000, 1128, 1900, 2000}), "50");
    // One that was never pressed gives way to the next note; one that was dropped does not.
    const std::string holdThenTap = holdLine(0, 1000, 2000) + tapLine(0, 2050);
    CHECK_EQ(verdictsText(scoresAtOd8(holdThenTap, {2050, 2060})[kStablePlace]), "max miss");
    CHECK_EQ(verdictsText(scoresAtOd8(holdThenTap, {1000, 1500, 2050, 2060})[kStablePlace]), "50 miss");

    CHECK_EQ(holdVerdicts(kStablePlace, {1017, 2024}, {.scoreV2 = true}), "max 300");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000, 1500, 1600, 2000}, {.scoreV2 = true}), "max 50");
    CHECK_EQ(holdVerdicts(kStablePlace, {1000}, {.scoreV2 = true}), "max miss");
}

TEST("rulesets: holds in lazer, Quaver and Etterna") {
    CHECK_EQ(holdVerdicts(kLazerPlace, {1000, 2024}), "max max");
    CHECK_EQ(holdVerdicts(kLazerPlace, {1000, 2025}), "max 300");
    CHECK_EQ(holdVerdicts(kLazerPlace, {1000, 1500, 1600, 2000}), "max 50");
    CHECK_EQ(holdVerdicts(kLazerPlace, {1500, 2000}), "50 miss");
    CHECK_EQ(holdVerdicts(kLazerPlace, {1000}), "max miss");

    CHECK_EQ(holdVerdicts(kQuaverPlace, {1000, 1810}), "marvelous good");
    CHECK_EQ(holdVerdicts(kQuaverPlace, {1000, 1809, 1820, 2000}), "marvelous miss");
    CHECK_EQ(holdVerdicts(kQuaverPlace, {1000}), "marvelous good");
    CHECK_EQ(holdVerdicts(kQuaverPlace, {850, 2000}), "miss miss");

    const auto wife = [](const std::vector<Millis>& keys) {
        return scoresAtOd8(holdLine(0, 1000, 2000), keys)[kEtternaPlace].accuracy;
    };
    CHECK_EQ(wife({1000, 1200, 1449, 1751}), 100.0);
    CHECK_EQ(wife({1000, 1200, 1450, 2000}), -125.0);
    CHECK_EQ(wife({1000, 1750}), -125.0);
    CHECK_EQ(wife({}), -500.0);
}

TEST("rulesets: a mine is a miss in Quaver and 7 points in Etterna, and nothing in osu!") {
    Chart map = chartOf(tapLine(0, 1000));
    map.mines[0] = {{2000}};
    const auto with = [&map](Millis press, Millis release) {
        return scoresOfOwnPlay(map, {}, firstLaneKeys({1000, 1040, press, release}));
    };
    CHECK_EQ(with(1500, 2500)[kStablePlace].accuracy, 100.0);
    CHECK_EQ(verdictsText(with(1500, 1982)[kQuaverPlace]), "marvelous");
    CHECK_EQ(verdictsText(with(1500, 1983)[kQuaverPlace]), "marvelous miss");
    CHECK_EQ(verdictsText(with(2018, 2100)[kQuaverPlace]), "marvelous miss");
    CHECK_EQ(verdictsText(with(2019, 2100)[kQuaverPlace]), "marvelous");
    CHECK_EQ(with(1924, 2000)[kEtternaPlace].accuracy, 100.0);
    CHECK_EQ(with(1924, 2001)[kEtternaPlace].accuracy, -250.0);
    CHECK_EQ(with(1925, 1930)[kEtternaPlace].accuracy, -250.0);
    CHECK_EQ(with(1925, 2100)[kEtternaPlace].accuracy, -250.0);
    CHECK_EQ(with(2001, 2100)[kEtternaPlace].accuracy, 100.0);
    const std::vector<LaneEdge> held = firstLaneKeys({1000});
    CHECK_EQ(scoresOfOwnPlay(map, {.noMines = true}, held)[kEtternaPlace].accuracy, 100.0);

    // A play that has failed meets no more mines, though its key is still down.
    map = chartOf(tapLine(0, 1000) + tapLine(1, 1500));
    map.mines[0] = {{2000}};
    CHECK_EQ(verdictsText(scoresOfOwnPlay(map, {.suddenDeath = true}, held)[kQuaverPlace]), "marvelous miss");

    // The press is late for the note, and nearer to the mine.
    map = chartOf(tapLine(0, 1000));
    map.mines[0] = {{1170}};
    CHECK_EQ(verdictsText(scoresOfOwnPlay(map, {}, firstLaneKeys({1085, 1100}))[kEtternaPlace]), "great");
    CHECK_EQ(verdictsText(scoresOfOwnPlay(map, {}, firstLaneKeys({1086, 1100}))[kEtternaPlace]), "miss");
}

TEST("rulesets: our own plays keep their real-time errors under any mods") {
    const Chart map = chartOf(tapLine(0, 1001) + holdLine(1, 1502, 2503) + tapLine(3, 3004));
    for (const int percent : {50, 100, 135, 200}) {
        const Mods mods{.rate = {percent}, .mirror = true, .random = true, .seed = 7, .noHolds = true};
        for (const Millis late : {16, 17}) {
            std::vector<LaneEdge> edges = autoplayEdges(applyMods(map, mods));
            for (LaneEdge& edge : edges) edge.time += late;
            const RulesetScores scores = scoresOfOwnPlay(map, mods, edges);
            CHECK_EQ(verdictsText(scores[kStablePlace]), late == 16 ? "max max max" : "300 300 300");
            CHECK_EQ(verdictsText(scores[kQuaverPlace]), "marvelous marvelous marvelous");
        }
    }
}

TEST("rulesets: a play that failed is scored on the notes that it had settled") {
    const Chart map =
        chartOf(tapLine(0, 1000) + holdLine(1, 1200, 4000) + tapLine(0, 2000) + tapLine(0, 3000));
    const RulesetScores scores =
        scoresOfOwnPlay(map, {.suddenDeath = true}, {down(0, 1000), up(0, 1050), down(1, 1200)});
    CHECK_EQ(verdictsText(scores[kStablePlace]), "max miss");
    CHECK_EQ(verdictsText(scores[kQuaverPlace]), "marvelous miss");
}

TEST("rulesets: whatever the keys, each note is judged exactly once") {
    std::mt19937 random(14);
    for (int round = 0; round < 20; ++round) {
        const Chart map = randomChart(random);
        const OsuPlay osu{{.scoreV2 = round % 2 == 0}, sloppyEdges(map, random)};
        const RulesetScores scores =
            judgeByRulesets(map, judgeRecordedPlay(map, {}, osu.edges).performance, &osu);
        const std::array judgesTails{osu.mods.scoreV2, true, true, false};
        for (std::size_t game = 0; game < scores.size(); ++game) {
            int judged = 0;
            for (const RulesetCount& verdict : scores[game].counts) judged += verdict.count;
            CHECK_EQ(judged, map.noteCount() + (judgesTails[game] ? map.holdCount() : 0));
        }
    }
}
