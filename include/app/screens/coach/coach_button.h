#pragma once

#include "app/coach.h"
#include "ui/widgets.h"

namespace koolkey {

// Song select's ways to the ladder and the profile, with the player's rank and level.
void drawProfileButton(Ui& ui, const Box& frame, const Controls& controls, const Coach& coach);

}  // namespace koolkey
