#pragma once

#include <algorithm>
#include <map>

#include "base/text.h"
#include "chart/patterns.h"
#include "support/charts.h"
#include "support/standard_files.h"

// Ratings and patterns against the levels and labels that people gave: see docs/internals/rating.md.
namespace koolkey::test {

struct GradedChart {
    std::string title;
    std::string scale;
    std::optional<double> level;
    std::string label;
    Chart chart;
    ChartPatterns found;

    // None for a label that names no one pattern.
    std::optional<bool> matchesLabel() const {
        static const std::map<std::string, std::vector<Pattern>> kMeant{
            {"jack", {Pattern::Jack, Pattern::Chordjack}},
            {"vibro", {Pattern::Jack, Pattern::Chordjack}},
            {"chordjack", {Pattern::Chordjack}},
            {"speed", {Pattern::Stream}},
            {"stamina", {Pattern::Jumpstream, Pattern::Handstream}},
            {"jumpstream", {Pattern::Jumpstream}},
            {"handstream", {Pattern::Handstream}},
            {"tech", {Pattern::Tech}},
            {"ln", {Pattern::Holds}}};
        const auto meant = kMeant.find(label);
        if (meant == kMeant.end()) return std::nullopt;
        return std::ranges::count(meant->second, found.main) > 0;
    }
};

// The folder's expected.tsv begins with file, level, scale, pattern and label_source, and ends with a title.
inline Result<std::vector<GradedChart>> readGradedCharts(const std::filesystem::path& folder) {
    const Result<std::string> table = standardFiles().read(folder / "expected.tsv", kMegabyte);
    if (!table) return table.error();
    std::string_view rest = *table;
    takeLine(rest);
    std::vector<GradedChart> charts;
    while (!rest.empty()) {
        const std::vector<std::string_view> row = split(takeLine(rest), '\t');
        if (row.size() < 6) return Error{Message::verbatim("A row of expected.tsv has too few columns.")};
        const Result<Chart> chart = chartOf(chartAtPath(standardFiles(), folder / pathFromUtf8(row[0])));
        if (!chart) return chart.error();
        // A made-up exercise has no label from people.
        charts.push_back({std::string(row.back()), std::string(row[2]), parseNumber(row[1]),
                          std::string(row[4] == "drill" ? "" : row[3]), *chart, findPatterns(*chart)});
    }
    return charts;
}

struct GradedTally {
    int pairs = 0;  // Of one scale and different levels.
    int pairsInOrder = 0;
    int labelled = 0;
    int matched = 0;
    int labelledWithoutHolds = 0;
    int matchedWithoutHolds = 0;
};

inline GradedTally tallyOf(std::span<const GradedChart> charts) {
    GradedTally tally;
    for (const GradedChart& chart : charts) {
        for (const GradedChart& lower : charts) {
            if (!chart.level || !lower.level || lower.scale != chart.scale || *lower.level >= *chart.level)
                continue;
            ++tally.pairs;
            if (lower.found.rating < chart.found.rating) ++tally.pairsInOrder;
        }
        const std::optional<bool> matches = chart.matchesLabel();
        if (!matches) continue;
        ++tally.labelled;
        if (*matches) ++tally.matched;
        if (chart.label == "ln") continue;
        ++tally.labelledWithoutHolds;
        if (*matches) ++tally.matchedWithoutHolds;
    }
    return tally;
}

}  // namespace koolkey::test
