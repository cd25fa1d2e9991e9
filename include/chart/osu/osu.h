#pragma once

#include <string_view>

#include "chart/formats.h"

namespace koolkey {

// Reads the bytes of a .osu file. Messages do not name the file. `why` is set only on a refusal.
Result<Chart> parseOsu(std::string_view bytes, Refusal* why = nullptr);
std::vector<FileChart> readOsuFile(std::string_view bytes);

// These add the sample events of a .osb file, or of the set's one named after the map. Faults are warnings.
void addStoryboardSamples(Chart& chart, std::string_view osbBytes);
void addSetStoryboard(Chart& chart, const Folder& set);

}  // namespace koolkey
