#include "play/rulesets.h"

#include <algorithm>
#include <cmath>

#include <limits>
#include <utility>
#include "lane_rules.h"
#include "play/standing.h"

namespace koolkey {

struct VerdictRule {
    std::string_view jsonName;
    std::string_view name;
    double weight = 0;
    double windowMs = 0;
    double narrowingPerOd = 0;
};

using VerdictTable = std::array<VerdictRule, kRulesetVerdictCount>;

struct Ruleset {
    std::string_view jsonName;
    std::unique_ptr<LaneRules> (*makeLane)(const LanePlay&, LaneTally&) = nullptr;
    VerdictTable verdicts;
    bool onCurve = false;
    bool confirmed = true;
};

namespace {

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
    return {{{"osu_stable", mods.scoreV2 ? makeScoreV2Lane : makeStableLane,
              mods.scoreV2 ? withRaisedMax(stable) : stable},
             {"osu_lazer", makeLazerLane,
              withRaisedMax(osuVerdicts(od, mods, !mods.classic || mods.scoreV2, 0.5))},
             {"quaver", makeQuaverLane, atSpeed(kQuaverVerdicts, mods.speed)},
             {"etterna", makeEtternaLane, atSpeed(kEtternaVerdicts, mods.speed), true, false}}};
}

RulesetScore scoreOfTally(AccuracyRules game, const Ruleset& rules, const LaneTally& tally) {
    RulesetScore score{rules.jsonName, rulesName(game), rules.confirmed};
    double points = 0;
    for (std::size_t i = 0; i < kRulesetVerdictCount; ++i) {
        score.counts[i] = {rules.verdicts[i].jsonName, rules.verdicts[i].name, tally.counts[i]};
        points += tally.counts[i] * rules.verdicts[i].weight;
        score.judged += tally.counts[i];
    }
    if (score.judged == 0) return score;
    const double judged = score.judged;
    score.accuracy = rules.onCurve ? tally.curvePoints / judged
                                   : std::max(100 * points / (judged * rules.verdicts.front().weight), 0.0);
    return score;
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

struct RulesetJudge::State {
    AccuracyRules game = AccuracyRules::OsuStable;
    const OsuPlay* osu = nullptr;
    Ruleset rules;
    Chart inMapTime;  // Only a play from osu! has it.

    LaneTally tally;
    PerLane<std::unique_ptr<LaneRules>> lanes;
    PerLane<bool> keysDown{};
    std::size_t nextEdge = 0;
    double time = 0;
    bool failed = false;

    void start(const Performance& performance) {
        LanePlay play{.speed = osu ? osu->mods.speed : 1};
        std::ranges::transform(rules.verdicts, play.windows.begin(), &VerdictRule::windowMs);
        failed = performance.failed();
        const PerLane<std::size_t> settled = settledNoteCounts(performance);
        for (int lane = 0; lane < kLaneCount; ++lane) {
            play.notes = (osu ? inMapTime : performance.chart()).timing[lane];
            play.mines = (osu ? inMapTime : performance.chart()).mines[lane];
            if (failed) {
                play.notes = play.notes.first(settled[lane]);
                play.mines = {
                    play.mines.begin(),
                    std::ranges::upper_bound(play.mines, performance.lastEventTime(), {}, &Mine::time)};
            }
            lanes[lane] = rules.makeLane(play, tally);
        }
        tally = {};
        keysDown = {};
        nextEdge = 0;
        time = std::numeric_limits<double>::lowest();
    }
};

// Our own edges were rounded in real time, and every game keeps its windows the same in real time. So they
// are judged against the chart as it was played, and no error is rounded twice.
RulesetJudge::RulesetJudge(AccuracyRules rules, const Chart& map, const Performance& performance,
                           const OsuPlay* osu)
    : state_(std::make_unique<State>()) {
    const OsuMods mods = osu ? osu->mods : OsuMods();
    state_->game = rules;
    state_->osu = osu;
    state_->rules = rulesetsFor(mods.overallDifficulty.value_or(map.info.overallDifficulty), mods)
                        .at(static_cast<std::size_t>(rules) - 1);
    if (osu) {
        Mods atNormalRate = performance.mods();
        atNormalRate.rate = {};
        state_->inMapTime = applyMods(map, atNormalRate);
    }
    state_->start(performance);
}

RulesetJudge::~RulesetJudge() = default;

RulesetScore RulesetJudge::follow(const Performance& performance, double time) {
    State& state = *state_;
    if (state.osu) time *= performance.mods().rate.factor();
    const auto edges = state.osu ? std::span<const LaneEdge>(state.osu->edges) : performance.edges();
    const bool passedAnEdge = state.nextEdge < edges.size() && edges[state.nextEdge].time < state.time;
    if (time < state.time || passedAnEdge || performance.failed() != state.failed) state.start(performance);
    state.time = time;
    for (; state.nextEdge < edges.size() && edges[state.nextEdge].time <= time; ++state.nextEdge) {
        const LaneEdge& edge = edges[state.nextEdge];
        if (std::exchange(state.keysDown[edge.lane], edge.down) == edge.down) continue;
        LaneRules& lane = *state.lanes[edge.lane];
        lane.expire(edge.time);
        edge.down ? lane.press(edge.time) : lane.release(edge.time);
    }
    for (const std::unique_ptr<LaneRules>& lane : state.lanes) lane->expire(time);
    return scoreOfTally(state.game, state.rules, state.tally);
}

RulesetScore RulesetJudge::finish(const Performance& performance) {
    return follow(performance, std::numeric_limits<double>::infinity());
}

RulesetScores judgeByRulesets(const Chart& map, const Performance& performance, const OsuPlay* osu) {
    RulesetScores scores;
    for (std::size_t i = 0; i < scores.size(); ++i)
        scores[i] =
            RulesetJudge(static_cast<AccuracyRules>(i + 1), map, performance, osu).finish(performance);
    return scores;
}

}  // namespace koolkey
