#pragma once

#include "app/router.h"
#include "play/finding.h"
#include "play/rulesets.h"

// The parts of the results' pages.
namespace koolkey {

void drawPlayHeading(Ui& ui, const Box& frame, const Preferences& preferences, const Outcome& outcome);

// The sentence with its picture, its figures and the button that drills it.
void drawFinding(Ui& ui, const Box& frame, const Controls& controls, const Finding& finding);

// `marked` is the part that cost most, or null.
void drawPatternsPage(Ui& ui, Box page, const PlayBreakdown& breakdown, const PlayPart* marked);

void drawErrorTiles(Ui& ui, const Box& box, const ErrorStats& errors);
Color colorOfReport(const TimingSummary& timing);
void drawTimingPage(Ui& ui, Box page, const Controls& controls, const PlayAnalysis& analysis,
                    const std::optional<TimingSummary>& timing);

void drawGamesPage(Ui& ui, Box page, const RulesetScores& scores);

}  // namespace koolkey
