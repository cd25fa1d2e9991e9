#pragma once

#include <array>
#include <string_view>

#include <memory>
#include "play/accuracy_rules.h"
#include "play/osu_play.h"
#include "play/performance.h"

// These tell what the same keys would have scored in other games. Each picks other notes for the same
// presses, so the edges are judged again; Koolkey's judgements are never reweighted.
namespace koolkey {

constexpr std::size_t kRulesetVerdictCount = 6;

struct RulesetCount {
    std::string_view jsonName;  // "max"
    std::string_view name;      // "MAX"
    int count = 0;
};

struct RulesetScore {
    std::string_view jsonName;  // "osu_stable"
    std::string_view name;      // "osu! stable"
    bool confirmed = true;      // The game's replays or code confirm the rules, except for Etterna.
    double accuracy = 100;      // Percent. Etterna's can be negative.
    int judged = 0;
    std::array<RulesetCount, kRulesetVerdictCount> counts;  // They run from the best to the miss.
};

// The order is osu! stable, osu!lazer, Quaver, Etterna.
using RulesetScores = std::array<RulesetScore, 4>;

// `map` is in map time, and `performance` is a finished play of it. A play that failed is scored on the notes
// that it had settled. For a play from osu!, `osu` is its Replay::osu.
RulesetScores judgeByRulesets(const Chart& map, const Performance& performance, const OsuPlay* osu = nullptr);

// Judges a play by one other game's rules as it goes on, and ends at what judgeByRulesets() gives.
class RulesetJudge {
public:
    // The rules are not Koolkey's. The performance's chart and `osu` must outlive this.
    RulesetJudge(AccuracyRules rules, const Chart& map, const Performance& performance, const OsuPlay* osu);
    ~RulesetJudge();
    RulesetJudge(const RulesetJudge&) = delete;
    RulesetJudge& operator=(const RulesetJudge&) = delete;

    // Returns the score at `time`, which is the performance's. It allocates only when it has to start over:
    // if the time has gone back, or the play has just failed.
    RulesetScore follow(const Performance& performance, double time);
    RulesetScore finish(const Performance& performance);

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace koolkey
