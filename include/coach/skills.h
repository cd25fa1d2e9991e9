#pragma once

#include <limits>
#include <optional>

#include "plays/play.h"

namespace koolkey {

// A skill is the rating at which the player scores this.
constexpr int kSkillAccuracy = 90;

struct Skill {
    std::optional<double> rating;  // None until a play has shown it, which is not the same as low.
    bool atLeast = false;          // No play has been hard enough to find the limit.
    int plays = 0;                 // Those that had enough of the pattern to show something.
    std::vector<float> course;     // At each of Skills::dates; 0 before it was shown.
    double change = 0;             // Over the week up to the latest play; 0 if it was first shown then.
};

struct Skills {
    PerPattern<Skill> of;
    std::optional<double> level;      // The same figure, from each map's best pattern.
    std::vector<std::int64_t> dates;  // Of plays spread evenly over the history, the latest among them.
};

constexpr std::int64_t kEndOfTime = std::numeric_limits<std::int64_t>::max();

// A play that shows no more than a skill never raises it. One that is dated after `now` counts as made then,
// or it would age all the others. docs/internals/skills.md has the method.
Skills measureSkills(PlaySpan plays, std::int64_t now = kEndOfTime);

}  // namespace koolkey
