// chart_feel MAP...: a line of tab-separated measures for each map, ending with those that lie outside the
// mappers' range. The first line names the columns.
#include <cstdio>

#include "maker/human_range.h"
#include "support/charts.h"
#include "support/standard_files.h"

int main(int count, char** arguments) {
    using namespace koolkey;
    using namespace koolkey::test;
    std::string names = "map\tstars";
    for (const HumanMeasure& measure : kHumanMeasures) names.append("\t").append(measure.name);
    for (const Pattern pattern : kPatterns) names.append("\t% ").append(patternName(pattern));
    std::printf("%s\treused rhythms\treused lanes\tfaults\n", names.c_str());
    for (int i = 1; i < count; ++i) {
        const Result<Chart> chart = chartOf(chartAtPath(standardFiles(), pathFromUtf8(arguments[i])));
        if (!chart) {
            std::fprintf(stderr, "%s\n", chart.error().message.english().c_str());
            return 1;
        }
        const ChartFeel feel = feelOf(*chart);
        std::printf("%s\t%.2f", arguments[i], feel.stars);
        for (const HumanMeasure& measure : kHumanMeasures) std::printf("\t%.1f", feel.*measure.value);
        for (const float share : findPatterns(*chart).share) std::printf("\t%.1f", 100 * share);
        std::printf("\t%.1f\t%.1f\t%s\n", feel.reusedRhythms, feel.reusedLanes,
                    (humanRangeFaults(feel) + beginnerFaults(*chart)).c_str());
    }
    return 0;
}
