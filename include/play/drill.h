#pragma once

#include <optional>
#include <span>

#include "base/message.h"
#include "play/breakdown.h"
#include "play/performance.h"

namespace koolkey {

// Finds the few bars where a play at `rate` lost the most points, if any. They and `map` are in map time.
std::optional<TimeSpan> weakestSection(const Chart& map, Rate rate, std::span<const Judgement> judgements);

// The rate of a looped section: slower at first, and a step faster after each clean pass.
class Drill {
public:
    // A clean pass has this accuracy, and no Miss, Bad or mine.
    static constexpr int kCleanAccuracy = 90;

    // `fullSpeed` is the rate of the play that is being drilled.
    explicit Drill(Rate fullSpeed);

    // Returns whether the pass was clean.
    bool finishPass(const Score& pass);

    Rate rate() const { return rate_; }
    Rate fullSpeed() const { return fullSpeed_; }
    // Tells whether there has been a clean pass at full speed.
    bool mastered() const { return mastered_; }

private:
    Rate fullSpeed_;
    Rate rate_;
    bool mastered_ = false;
};

// The hand or pattern that a drill is about.
class DrillFocus {
public:
    // `mods` are those of the play that is being drilled, since a stretch may have another name at another
    // rate.
    DrillFocus(const Chart& map, const Mods& mods, const PlayPart& part);

    const PlayPart& part() const { return part_; }
    // Returns a line such as "82.5%, 14 ms late", for a pass at any rate.
    Message figuresOf(const Performance& pass) const;

private:
    PlayPart part_;
    Rate rate_;
    ChartPatterns patterns_;
};

}  // namespace koolkey
