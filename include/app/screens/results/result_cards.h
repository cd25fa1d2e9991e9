#pragma once

#include "app/router.h"
#include "play/finding.h"
#include "play/rulesets.h"

// The parts of the results' pages.
namespace koolkey {

// `marked` is the part that cost most, or null.
void drawPatternsPage(Ui& ui, Box page, const PlayBreakdown& breakdown, const PlayPart* marked);

void drawErrorTiles(Ui& ui, const Box& box, const ErrorStats& errors);
void drawTimingPage(Ui& ui, Box page, const Controls& controls, const PlayAnalysis& analysis,
                    const std::optional<TimingSummary>& timing);

void drawGamesPage(Ui& ui, Box page, const RulesetScores& scores);

}  // namespace koolkey
