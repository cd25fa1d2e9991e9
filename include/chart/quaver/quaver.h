#pragma once

#include "chart/formats.h"

namespace koolkey {

constexpr int kDeepestQuaIndent = 200;            // In columns.
constexpr std::size_t kMostQuaItems = 1'000'000;  // The limit is per list.

std::vector<FileChart> readQuaFile(ChartSource& file);

}  // namespace koolkey
