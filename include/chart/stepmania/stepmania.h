#pragma once

#include "chart/formats.h"

namespace koolkey {

constexpr std::size_t kMostSimfileCharts = 256;          // Only 4-key charts count.
constexpr std::size_t kMostSimfileMeasures = 1'000'000;  // The limit is per chart.
constexpr std::size_t kMostSimfileKeySounds = 10'000;
// These two limits are per file. Timing that charts share counts for each.
constexpr std::size_t kMostSimfileObjects = 1'000'000;
constexpr std::size_t kMostSimfileTimingEntries = 1'000'000;

std::vector<FileChart> readSmFile(ChartSource& file);
std::vector<FileChart> readSscFile(ChartSource& file);

// Guesses the background and title where the tags fail, and applies the pack's Pack.ini.
void findSimfileFiles(std::span<FileChart> charts, const Folder& set, std::string_view file);

}  // namespace koolkey
