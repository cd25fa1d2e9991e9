#pragma once

#include "play/finding.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

// Draws the one piece of advice after a play, with the button that follows it.
void drawAdvice(Ui& ui, const Box& frame, const Controls& controls, const Finding& finding);

}  // namespace koolkey
