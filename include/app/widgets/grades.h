#pragma once

#include "app/standings.h"
#include "play/standing.h"
#include "render/effects.h"
#include "ui/widgets.h"

namespace koolkey {

// Draws the grade's letter in its colour, centred. A play that failed gets an F.
void drawGradeLetter(Ui& ui, const Box& box, Grade grade, bool failed, const Style& style);
// Draws the grade likewise, and smaller if it has many letters.
void drawGrade(Ui& ui, const Box& box, const ShownScore& score, double size);
// Draws grade and accuracy at the left of a row, over the name of their rules, and cuts them off it.
void drawShownScore(Ui& ui, Box& row, const ShownScore& score);
// Draws the same as the subject of a screen, as high as the box.
void drawLargeScore(Ui& ui, Box box, const ShownScore& score, Color color);

}  // namespace koolkey
