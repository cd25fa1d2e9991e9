#include "base/text.h"
#include "chart/osu/osu.h"
#include "chart/stars.h"
#include "chart/well_formed.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// The first eight columns of expected.tsv.
std::string expectedColumnsOf(const std::string& id, const Chart& chart) {
    std::int64_t starts = 0;
    std::int64_t holdEnds = 0;
    std::string laneCounts;
    for (const auto& lane : chart.timing) {
        laneCounts += (laneCounts.empty() ? "" : ",") + std::to_string(lane.size());
        for (const Note& note : lane) {
            starts += note.start;
            if (note.hold) holdEnds += note.end;
        }
    }
    std::string row = id + '\t';
    for (const int value :
         {chart.noteCount() - chart.holdCount(), chart.holdCount(), chart.firstStart(), chart.lastEnd()}) {
        row += std::to_string(value) + '\t';
    }
    return row + laneCounts + '\t' + std::to_string(starts) + '\t' + std::to_string(holdEnds) + '\t';
}

}  // namespace

REAL_TEST("real maps have the notes and stars that other programs read") {
    const std::string table = readAll(realPath("expected.tsv"));
    std::string_view rest = table;
    takeLine(rest);
    int maps = 0;
    for (; !rest.empty(); ++maps) {
        const std::string_view row = takeLine(rest);
        const auto columns = split(row, '\t');
        const std::string id(columns[0]);
        const Result<Chart> chart = chartOf(chartAtPath(standardFiles(), realPath("maps/" + id + ".osu")));
        REQUIRE(chart);
        CHECK_CONTAINS(row, expectedColumnsOf(id, *chart));
        // The table has six decimals.
        CHECK_NEAR(starRating(*chart), *parseNumber(columns[8]), 1e-6);
        CHECK_NEAR(starRating(*chart, Rate{150}), *parseNumber(columns[9]), 1e-6);
        CHECK(wellFormed(*chart));
    }
    CHECK_EQ(maps, 295);
}

REAL_TEST("each map of the real sets loads, or is of another mode or key count") {
    const Folder sets = Folder::onDisk(standardFiles(), realPath("sets"));
    int loaded = 0;
    for (const Folder::File& file : sets.files()) {
        if (!file.name.ends_with(".osu")) continue;
        const Refusal why = readChartFile(file, [] { return Folder(); }).front().why;
        const Result<Chart> chart = chartOf(chartAtPath(standardFiles(), file.path));
        CHECK(chart ? wellFormed(*chart) : why == Refusal::OtherMode || why == Refusal::OtherKeyCount);
        if (chart) ++loaded;
    }
    CHECK(loaded >= 8);
}
