#pragma once

#include "chart/chart.h"
#include "simfile.h"

namespace koolkey {

// Returns what all the file's charts share.
ChartInfo describeSimfile(const Simfile& file, LineLog& log);
// Adds the chart's own details, except its name.
void describeSmChart(const SmChartTags& chart, ChartInfo& info);
// Names each chart by its difficulty, and adds more where two have the same.
std::vector<std::string> nameSmCharts(const Simfile& file);
// Returns its credit, or else its description, where an .sm file has the author.
std::string authorOfSmChart(const SmChartTags& chart);

}  // namespace koolkey
