#pragma once

#include <optional>
#include <string>
#include <vector>

#include "play/rulesets.h"

namespace koolkey {

// This is a play's accuracy and grade by one game's rules.
struct Standing {
    AccuracyRules rules = AccuracyRules::Koolkey;
    double accuracy = 100;
    int judged = 0;
    std::string_view grade = "SS";  // It is one of kGradeNames.
    Grade tier = Grade::SS;         // This is the grade of ours whose colour it takes.
};

constexpr std::array<std::string_view, 11> kGradeNames{"SS", "S",  "A",   "B",    "C",    "D",
                                                       "X",  "AA", "AAA", "AAAA", "AAAAA"};

// Returns the game's name, which no language changes.
std::string_view rulesName(AccuracyRules rules);

Standing standingOf(const Score& score);
Standing standingOf(AccuracyRules rules, const RulesetScore& score);
// The other arguments are those of judgeByRulesets().
Standing finalStanding(AccuracyRules rules, const Chart& map, const Performance& performance,
                       const OsuPlay* osu = nullptr);

// Every accuracy that a player sees is written by this: "97.25%", never rounded up to a grade that was not
// earned. A frame may call it, since so short a string is not allocated.
std::string accuracyText(double accuracy);
// Returns the difference between two accuracies as they are shown, so that the three figures add up.
double accuracyLead(double accuracy, double other);
// Gives such as "+0.42%".
std::string accuracyLeadText(double lead);

// Compares a play in progress with a finished one, after the same number of judgements.
class Pace {
public:
    // The arguments are those of finalStanding().
    Pace(AccuracyRules rules, const Chart& map, const Performance& rival, const OsuPlay* osu = nullptr);

    // It is positive if the play is ahead. There is none before the first judgement, or once the play has
    // gone further than its rival did.
    std::optional<double> leadOf(const Standing& current) const;

private:
    std::vector<double> accuracies_;  // The first is that after one judgement.
};

}  // namespace koolkey
