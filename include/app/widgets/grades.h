#pragma once

#include "play/score.h"
#include "render/effects.h"
#include "ui/widgets.h"

namespace koolkey {

Color colorOf(Grade grade);
// Draws the grade's letter in its colour, centred. A play that failed gets an F.
void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style);
// Gives such as "97.25%", never rounded up to a grade that was not earned.
std::string accuracyText(double accuracy);

}  // namespace koolkey
