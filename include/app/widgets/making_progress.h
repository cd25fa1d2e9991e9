#pragma once

#include <string>
#include <string_view>

#include "ui/ui.h"

namespace koolkey {

constexpr double kMakingProgressHeight = 96;

// Says what the map maker is doing when that share of its work is done.
std::string makingStepAt(double share);
void drawMakingProgress(Ui& ui, Box box, double share, std::string_view step);

}  // namespace koolkey
