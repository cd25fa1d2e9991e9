#pragma once

#include <limits>
#include <optional>

#include "base/message.h"
#include "coach/forecast.h"
#include "play/breakdown.h"
#include "plays/play.h"

namespace koolkey {

// A skill is the rating at which the player scores this.
constexpr int kSkillAccuracy = 90;

// Why a figure is lower than it lately was.
struct Fall {
    enum class Cause { OldPlays, NewPattern, RemovedPlays, ChangedPlays };

    double from = 0;
    Cause cause = Cause::OldPlays;
    Pattern pattern = Pattern::Stream;  // The first two causes lie in it.
};

struct Skill {
    std::optional<double> rating;  // None until a play has shown it, which is not the same as low.
    bool atLeast = false;          // No play has been hard enough to find the limit.
    int plays = 0;                 // Those that had enough of the pattern to show something.
    std::vector<float> history;    // At each of Skills::dates; 0 before it was shown.
    double change = 0;             // Over the week up to the latest play; 0 if it was first shown then.
    std::optional<Fall> fall;
};

struct Skills {
    PerPattern<Skill> of;
    std::optional<double> level;      // It is the mean of those that have a rating.
    std::optional<Fall> fall;         // It is the level's.
    std::vector<std::int64_t> dates;  // Of plays spread evenly over the history, the latest among them.

    // It is 0 without any.
    double best() const;
    // Gives the skill or, where its limit is not known, what the level makes likely.
    std::optional<double> likely(Pattern pattern) const;
};

constexpr std::int64_t kEndOfTime = std::numeric_limits<std::int64_t>::max();

// A play that shows no more than a skill never raises it. One that is dated after `now` counts as made then,
// or it would age all the others. docs/internals/skills.md has the method.
Skills measureSkills(PlaySpan plays, std::int64_t now = kEndOfTime);

// Explains the falls that the plays alone cannot, such as when one was deleted.
void explainFalls(const Skills& before, std::size_t playsBefore, Skills& after, std::size_t playsAfter);

struct Weakness {
    Pattern pattern = Pattern::Stream;
    double accuracy = 0;
    double othersAccuracy = 0;  // What the other patterns would give at the same ratings, on the same days.
};

// The pattern that costs most at equal ratings, if that is beyond chance. `level` is Skills::best().
std::optional<Weakness> findWeakness(PlaySpan plays, double level);

// Pressing early or late in the same way, map after map. It compares presses within each play, so an offset
// cannot cause it.
struct Habit {
    PlayPart part;
    // Late is positive. One hand is measured against the other, and both against the rest of the play.
    double ms = 0;
};

// The one that accounts for most error, of those that are certain.
std::optional<Habit> findHabit(PlaySpan plays);

struct RecentBest {
    SharedPlay play;
    std::optional<double> gain;  // In accuracy, over the personal best before it.
    bool hardest = false;        // No earlier play had kSkillAccuracy at so high a rating.
};

// All that the plays say of the player. It never changes, and any thread may read it.
struct CoachReport {
    std::vector<SharedPlay> plays;  // Oldest first.
    int playsWithoutMap = 0;        // They are in the log, and count for nothing else.
    Skills skills;
    std::optional<Weakness> weakness;
    std::optional<Habit> habit;
    std::optional<Forecast> forecast;
    std::vector<RecentBest> bests;  // The latest first.

    std::optional<Pattern> weakestPattern() const {
        return weakness ? std::optional(weakness->pattern) : std::nullopt;
    }
    std::optional<Pattern> habitPattern() const { return habit ? habit->part.pattern : std::nullopt; }
    // Gives the weakest, or that of the habit, or else the lowest of several whose limits are known.
    std::optional<Pattern> patternToWorkOn() const;
};

// The plays may come in any order.
CoachReport reportOn(std::vector<SharedPlay> plays, std::int64_t now = kEndOfTime);

// "You score 84.1% in jack, and 91.0% in other patterns of the same rating."
Message weaknessSentence(const Weakness& weakness);
// "Your left hand is 9 ms late in jumpstream above 170 BPM."
Message habitSentence(const Habit& habit);
// "Down from 13.3, because plays were removed."
Message fallSentence(const Fall& fall);

}  // namespace koolkey
