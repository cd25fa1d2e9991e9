#pragma once

#include <string>

#include "chart/patterns.h"
#include "ui/ui.h"

// This is how a pattern looks on every screen. Its name never stands without its picture or its meaning near.
namespace koolkey {

constexpr Color patternColor(Pattern pattern) {
    return kPatternColors[patternIndex(pattern)];
}

// Gives such as "Jumpstream".
std::string patternLabel(Pattern pattern);
// Gives such as "12.4".
std::string ratingText(double rating);

// Draws a few of its notes in four lanes, filling the box. It is clear from about 28 by 32 units.
void drawPatternPicture(const Ui& ui, const Box& box, Pattern pattern);
// Draws the picture, with the label and the meaning beside it. It needs about 40 units of height.
void drawPatternExplained(Ui& ui, Box box, Pattern pattern);

}  // namespace koolkey
