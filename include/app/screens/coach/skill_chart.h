#pragma once

#include "coach/report.h"
#include "ui/widgets.h"

namespace koolkey {

// Draws a spoke for each pattern, which a click chooses.
void drawSkillWeb(Ui& ui, const Box& box, const CoachReport& report, Pattern chosen,
                  const std::function<void(Pattern)>& choose);
// Says what one skill's figure means, and how it has come about.
void drawSkillDetails(Ui& ui, const Box& frame, const CoachReport& report, Pattern pattern,
                      const Controls& controls);

}  // namespace koolkey
