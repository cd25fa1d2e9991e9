#pragma once

#include "base/message.h"
#include "play/breakdown.h"

namespace koolkey {

// A part of a play that went worse than the rest, by more than chance explains.
struct Finding {
    enum class Fault { Late, Early, Uneven, Misses, Releases };

    PlayPart part;
    Fault fault = Fault::Uneven;
    PartFigures inside;
    PartFigures rest;
    // The points of accuracy that the play would gain if the part went like the rest.
    double cost = 0;
};

// The costliest finding comes first. Under 5% of plays without a weakness have any.
std::vector<Finding> findWeaknesses(std::span<const PlacedJudgement> play);

// Returns the pattern of the costliest finding that has one.
std::optional<Pattern> weakestPattern(std::span<const Finding> findings);

// Returns a sentence such as "Your left hand is 9 ms late in jumpstream above 170 BPM."
Message findingSentence(const Finding& finding);
// `amount` is in milliseconds for Late and Early, and in percent for Misses.
Message faultSentence(const PlayPart& part, Finding::Fault fault, double amount);
// Returns a noun such as "Left hand in jumpstream above 170 BPM". The part must not be the whole play.
Message partName(const PlayPart& part);

// Finds the few bars in which the part lost the most. They and `map` are in map time.
std::optional<TimeSpan> sectionToDrill(const Chart& map, Rate rate, std::span<const PlacedJudgement> play,
                                       const PlayPart& part);

}  // namespace koolkey
