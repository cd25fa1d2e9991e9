#pragma once

#include <string_view>

#include "chart/formats.h"

namespace koolkey {

std::vector<FileChart> readOsuFile(ChartSource& file);

// These add the sample events of a .osb file, or of the set's one named after the map. Faults are warnings.
void addStoryboardSamples(Chart& chart, std::string_view osbBytes);
void addSetStoryboard(Chart& chart, const Folder& set);

}  // namespace koolkey
