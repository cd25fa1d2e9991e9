#pragma once

#include "coach/habit.h"
#include "coach/skills.h"
#include "coach/weakness.h"

namespace koolkey {

struct RecentBest {
    SharedPlay play;
    std::optional<double> gain;  // In accuracy, over the personal best before it.
    bool hardest = false;        // No earlier play had kSkillAccuracy at so high a rating.
};

// All that the plays say of the player. It never changes, and any thread may read it.
struct CoachReport {
    std::vector<SharedPlay> plays;  // Oldest first.
    int playsWithoutMap = 0;         // They are in the log, and count for nothing else.
    Skills skills;
    std::optional<Weakness> weakness;
    std::optional<Habit> habit;
    std::vector<RecentBest> bests;  // The latest first.

    std::optional<Pattern> weakestPattern() const {
        return weakness ? std::optional(weakness->pattern) : std::nullopt;
    }
    std::optional<Pattern> habitPattern() const { return habit ? habit->part.pattern : std::nullopt; }
};

// The plays may come in any order.
CoachReport reportOn(std::vector<SharedPlay> plays, std::int64_t now = kEndOfTime);
// Milliseconds since 1970.
std::int64_t dateNow();

// "You score 84.1% in it, and 91.0% in other patterns of the same rating."
std::string weaknessSentence(const Weakness& weakness);
// "Your left hand is 9 ms late in jumpstream above 170 BPM."
std::string habitSentence(const Habit& habit);
// A few words on the weakness, or else the habit. Empty without either.
std::string headlineOf(const CoachReport& report);

}  // namespace koolkey
