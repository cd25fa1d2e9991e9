#pragma once

#include "chart/formats.h"

namespace koolkey {

constexpr std::size_t kMostMcItems = 1'000'000;  // The limit is per list.

std::vector<FileChart> readMcFile(ChartSource& file);

}  // namespace koolkey
