#pragma once

#include <array>
#include <string_view>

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
    std::array<RulesetCount, kRulesetVerdictCount> counts;  // They run from the best to the miss.
};

// The order is osu! stable, osu!lazer, Quaver, Etterna.
using RulesetScores = std::array<RulesetScore, 4>;

// `map` is in map time, and `performance` is a finished play of it. A play that failed is scored on the notes
// that it had settled. For a play from osu!, `osu` is its Replay::osu.
RulesetScores judgeByRulesets(const Chart& map, const Performance& performance, const OsuPlay* osu = nullptr);

}  // namespace koolkey
