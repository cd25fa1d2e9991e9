#include "play/rulesets.h"

#include <algorithm>
#include <cmath>

#include "lane_rules.h"

namespace koolkey {
namespace {

struct VerdictRule {
    std::string_view jsonName;
    std::string_view name;
    double weight = 0;
    double windowMs = 0;
    double narrowingPerOd = 0;
};

using VerdictTable = std::array<VerdictRule, kRulesetVerdictCount>;

constexpr VerdictTable kOsuVerdicts{{{"max", "MAX", 300, 16},
                                     {"300", "300", 300, 64, 3},
                                     {"200", "200", 200, 97, 3},
                                     {"100", "100", 100, 127, 3},
                                     {"50", "50", 50, 151, 3},
                                     {"miss", "Miss", 0, 188, 3}}};
// A MAX has this weight under ScoreV2 and in lazer.
constexpr double kRaisedMaxWeight = 305;
constexpr double kHardRockStrictness = 1.4;

// These are Quaver's Standard windows.
constexpr VerdictTable kQuaverVerdicts{{{"marvelous", "Marvelous", 100, 18},
                                        {"perfect", "Perfect", 98.25, 43},
                                        {"great", "Great", 65, 76},
                                        {"good", "Good", 25, 106},
                                        {"okay", "Okay", -100, 127},
                                        {"miss", "Miss", -50, 164}}};

// These are for judge 4. The verdicts are only shown: the points come from a curve.
constexpr VerdictTable kEtternaVerdicts{{{"marvelous", "Marvelous", 0, 22.5},
                                         {"perfect", "Perfect", 0, 45},
                                         {"great", "Great", 0, 90},
                                         {"good", "Good", 0, 135},
                                         {"bad", "Bad", 0, 180},
                                         {"miss", "Miss", 0, 180}}};

struct Ruleset {
    std::string_view jsonName;
    std::string_view name;
    void (*judgeLane)(const LanePlay&, LaneTally&) = nullptr;
    VerdictTable verdicts;
    bool onCurve = false;
    bool confirmed = true;
};

VerdictTable atSpeed(VerdictTable verdicts, double speed) {
    for (VerdictRule& verdict : verdicts) verdict.windowMs *= speed;
    return verdicts;
}

double raisedMaxWindow(double od) {
    return od <= 5 ? 22.4 - 0.6 * od : 24.9 - 1.1 * od;
}

// osu! floors a window once, in map time.
VerdictTable osuVerdicts(double od, const OsuMods& mods, bool maxFollowsOd, double addedMs) {
    constexpr double kRoundingSlack = 1e-6;  // 40 times 1.4 is 56, not just below it.
    const double scale =
        mods.speed * (mods.hardRock ? 1 / kHardRockStrictness : (mods.easy ? kHardRockStrictness : 1));
    VerdictTable verdicts = kOsuVerdicts;
    if (maxFollowsOd) verdicts[kOsuMax].windowMs = raisedMaxWindow(od);
    for (VerdictRule& verdict : verdicts) {
        const double base = verdict.windowMs - verdict.narrowingPerOd * od;
        verdict.windowMs = std::floor(base * scale + kRoundingSlack) + addedMs;
    }
    return verdicts;
}

VerdictTable withRaisedMax(VerdictTable verdicts) {
    verdicts[kOsuMax].weight = kRaisedMaxWeight;
    return verdicts;
}

std::array<Ruleset, std::tuple_size_v<RulesetScores>> rulesetsFor(double od, const OsuMods& mods) {
    const VerdictTable stable = osuVerdicts(od, mods, mods.scoreV2, 0);
    return {{{"osu_stable", "osu! stable", mods.scoreV2 ? judgeScoreV2Lane : judgeStableLane,
              mods.scoreV2 ? withRaisedMax(stable) : stable},
             {"osu_lazer", "osu!lazer", judgeLazerLane,
              withRaisedMax(osuVerdicts(od, mods, !mods.classic || mods.scoreV2, 0.5))},
             {"quaver", "Quaver", judgeQuaverLane, atSpeed(kQuaverVerdicts, mods.speed)},
             {"etterna", "Etterna", judgeEtternaLane, atSpeed(kEtternaVerdicts, mods.speed), true, false}}};
}

RulesetScore scoreOfTally(const Ruleset& rules, const LaneTally& tally) {
    RulesetScore score{rules.jsonName, rules.name, rules.confirmed};
    double points = 0;
    double judged = 0;
    for (std::size_t i = 0; i < kRulesetVerdictCount; ++i) {
        score.counts[i] = {rules.verdicts[i].jsonName, rules.verdicts[i].name, tally.counts[i]};
        points += tally.counts[i] * rules.verdicts[i].weight;
        judged += tally.counts[i];
    }
    if (judged == 0) return score;
    score.accuracy = rules.onCurve ? tally.curvePoints / judged
                                   : std::max(100 * points / (judged * rules.verdicts.front().weight), 0.0);
    return score;
}

PerLane<std::vector<LaneEdge>> edgesByLane(std::span<const LaneEdge> edges) {
    PerLane<std::vector<LaneEdge>> lanes;
    for (const LaneEdge& edge : edges) {
        std::vector<LaneEdge>& lane = lanes[edge.lane];
        if (edge.down != (!lane.empty() && lane.back().down)) lane.push_back(edge);
    }
    return lanes;
}

// A lane's notes are settled in order, so those of a failed play are its first ones.
PerLane<std::size_t> settledNoteCounts(const Performance& performance) {
    PerLane<std::size_t> counts{};
    for (const Judgement& judgement : performance.judgements()) {
        if (judgement.part != NotePart::Head) ++counts[judgement.lane];
    }
    return counts;
}

}  // namespace

int verdictOfError(const VerdictWindows& windows, double error) {
    int verdict = 0;
    while (verdict < kRulesetMiss && std::abs(error) > windows[static_cast<std::size_t>(verdict)]) ++verdict;
    return verdict;
}

RulesetScores judgeByRulesets(const Chart& map, const Performance& performance, const OsuPlay* osu) {
    Mods atNormalRate = performance.mods();
    atNormalRate.rate = {};
    // Our own edges were rounded in real time, and every game keeps its windows the same in real time. So
    // they are judged against the chart as it was played, and no error is rounded twice.
    const Chart inMapTime = osu ? applyMods(map, atNormalRate) : Chart();
    const Chart& chart = osu ? inMapTime : performance.chart();
    const OsuMods mods = osu ? osu->mods : OsuMods();
    const auto edges = edgesByLane(osu ? std::span<const LaneEdge>(osu->edges) : performance.edges());
    const PerLane<std::size_t> settled = settledNoteCounts(performance);

    const auto rulesets = rulesetsFor(mods.overallDifficulty.value_or(map.info.overallDifficulty), mods);
    RulesetScores scores;
    for (std::size_t i = 0; i < rulesets.size(); ++i) {
        LanePlay play{.speed = mods.speed};
        std::ranges::transform(rulesets[i].verdicts, play.windows.begin(), &VerdictRule::windowMs);
        LaneTally tally;
        for (int lane = 0; lane < kLaneCount; ++lane) {
            play.notes = chart.timing[lane];
            if (performance.failed()) play.notes = play.notes.first(settled[lane]);
            play.edges = edges[lane];
            rulesets[i].judgeLane(play, tally);
        }
        scores[i] = scoreOfTally(rulesets[i], tally);
    }
    return scores;
}

}  // namespace koolkey
