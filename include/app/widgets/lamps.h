#pragma once

#include "plays/play_list.h"
#include "ui/ui.h"

namespace koolkey {

// Gives the best lamp among the player's plays of the map with the same challenge.
Lamp lampOn(const PlayList& plays, MapKey map, const Mods& mods);
Color colorOf(Lamp lamp);
// It is empty for Lamp::None.
std::string lampName(Lamp lamp);
// Draws a strip that is lit from the bottom, the further the better, so that its colour is not all that
// tells.
void drawLamp(const Ui& ui, const Box& strip, Lamp lamp);

}  // namespace koolkey
