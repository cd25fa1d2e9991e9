#pragma once

#include <span>

#include "plays/play.h"
#include "ui/ui.h"

namespace koolkey {

// Draws accuracy and deviation of the plays, which are oldest first.
void drawHistory(Ui& ui, Box box, PlaySpan plays, const SharedPlay& marked);

}  // namespace koolkey
