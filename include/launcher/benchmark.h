#pragma once

#include <string>

#include "app/cli/command_line.h"
#include "chart/chart.h"
#include "render/skin.h"

namespace koolkey {

// Opens a window, measures frames and key sampling in it, and returns the figures as one line of JSON.
std::string benchmarkJson(WindowSize size, const Skin& skin, const Chart* played);

}  // namespace koolkey
