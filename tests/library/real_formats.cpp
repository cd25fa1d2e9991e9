#include <map>

#include "archive/zip.h"
#include "base/text.h"
#include "chart/formats.h"
#include "chart/well_formed.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// "A!B" is member B of archive A.
std::string bytesOfListedChart(std::string_view name) {
    const std::size_t mark = name.find('!');
    std::string file = readAll(realPath("../formats/" + std::string(name.substr(0, mark))));
    if (mark == std::string_view::npos) return file;
    const std::unique_ptr<ByteSource> archive = viewBytes(file);
    const Result<std::vector<ZipEntry>> entries = listZip(*archive);
    REQUIRE(entries);
    const auto member = std::ranges::find(*entries, name.substr(mark + 1), &ZipEntry::name);
    REQUIRE(member != entries->end());
    std::string bytes;
    REQUIRE(unpackZipEntry(*archive, *member, [&](std::string_view piece) {
        bytes += piece;
        return Status();
    }));
    return bytes;
}

// Taps, holds, mines, the four lanes, the first start, the last end, and the sums of starts and ends.
using ListedFigures = std::array<double, 11>;

ListedFigures figuresOfChart(const Chart& chart) {
    ListedFigures figures{1.0 * chart.noteCount() - chart.holdCount(), 1.0 * chart.holdCount(),
                          1.0 * chart.mineCount()};
    figures[7] = chart.firstStart();
    figures[8] = chart.lastEnd();
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const Note& note : chart.timing[lane]) {
            ++figures[3 + lane];
            figures[9] += note.start;
            figures[10] += note.end;
        }
    }
    return figures;
}

// The names of the columns in which the chart differs from its row.
std::string differencesFrom(const std::vector<std::string_view>& row,
                            const std::vector<std::string_view>& heading, const FileChart& read) {
    const double notes = *parseNumber(row[3]) + *parseNumber(row[4]);
    if (!read.chart)
        return notes == 0 && read.why == Refusal::NoNotes ? "" : read.chart.error().message.english();
    const Chart& chart = *read.chart;
    std::string differences = wellFormed(chart) ? "" : " form";
    const std::string_view version = chart.info.version;
    const bool simfile = row[0].starts_with("stepmania");
    if ((simfile ? version.substr(0, version.find(' ')) : version) != row[2]) differences += " difficulty";

    // The table counts the notes that are dropped for starting with another.
    const auto stacked = std::ranges::count_if(chart.warnings, [](const Message& warning) {
        return containsText(warning.english(), "another starts with it");
    });
    if (stacked > 0 && row[0].ends_with("2ff4e4353d93.ssc")) {
        const bool agrees =
            chart.noteCount() + stacked == std::lround(notes) && chart.lastEnd() == *parseInteger(row[11]);
        return agrees ? differences : " stacked";
    }
    const ListedFigures figures = figuresOfChart(chart);
    for (std::size_t i = 0; i < figures.size(); ++i) {
        const double tolerance = i < 7 || row[0].starts_with("quaver") ? 0 : (i < 9 ? 1 : 1 + notes / 2);
        if (std::abs(figures[i] - *parseNumber(row[3 + i])) > tolerance)
            differences += ' ' + std::string(heading[3 + i]);
    }
    return differences;
}

}  // namespace

REAL_TEST("formats: other games' charts have the notes that their own loaders read") {
    const std::string table = readAll(realPath("../formats/expected.tsv"));
    std::string_view rest = table;
    const std::vector<std::string_view> heading = split(takeLine(rest), '\t');
    std::map<std::string_view, std::vector<std::vector<std::string_view>>> rowsOfFiles;
    while (!rest.empty()) {
        const std::vector<std::string_view> row = split(takeLine(rest), '\t');
        REQUIRE(row.size() == heading.size());
        rowsOfFiles[row[0]].push_back(row);
    }
    CHECK(rowsOfFiles.size() > 200);
    for (const auto& [name, rows] : rowsOfFiles) {
        const std::vector<FileChart> charts = formatToTry(name).read(bytesOfListedChart(name));
        CHECK_EQ(charts.size(), rows.size());
        for (const auto& row : rows) {
            const std::string place = std::string(name) + ' ' + std::string(row[1]);
            CHECK_EQ(place + differencesFrom(row, heading,
                                             charts.at(static_cast<std::size_t>(*parseInteger(row[1])))),
                     place);
        }
    }
}

REAL_TEST("formats: other games' charts for other modes are refused by name") {
    for (const auto& [name, cause] :
         {std::pair{"quaver/refused/seven-keys.qua", "7-key"}, {"malody/refused/catch-mode.mc", "Catch"}}) {
        const std::vector<FileChart> charts = formatToTry(name).read(bytesOfListedChart(name));
        REQUIRE(charts.size() == 1 && !charts[0].chart);
        CHECK_CONTAINS(charts[0].chart.error().message, cause);
    }
}
