#pragma once

#include "play/score.h"
#include "play/standing.h"
#include "render/effects.h"
#include "ui/widgets.h"

namespace koolkey {

// Draws the grade's letter in its colour, centred. A play that failed gets an F.
void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style);

}  // namespace koolkey
