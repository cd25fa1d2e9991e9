// grade_charts FOLDER: a line of JSON for each chart in the folder's expected.tsv, with what people and
// Koolkey say of it, and a last line that counts how often they agree.

#include <cstdio>

#include "base/json.h"
#include "chart/graded_charts.h"

using namespace koolkey;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 2) {
        std::fputs("Usage: grade_charts FOLDER\n", stderr);
        return 2;
    }
    const auto charts = test::readGradedCharts(pathFromUtf8(argv[1]));
    if (!charts) {
        std::fprintf(stderr, "%s\n", charts.error().message.english().c_str());
        return 1;
    }
    for (const test::GradedChart& chart : *charts) {
        JsonWriter json;
        json.beginObject()
            .field("title", chart.title)
            .field("scale", chart.scale)
            .field("level", chart.level);
        json.field("rating", chart.found.rating).field("label", chart.label);
        json.field("pattern", patternName(chart.found.main)).field("matches", chart.matchesLabel());
        json.key("shares").beginObject();
        for (const Pattern pattern : kPatterns)
            json.field(patternName(pattern), double{chart.found.share[patternIndex(pattern)]});
        std::puts(json.endObject().endObject().text().c_str());
    }
    const test::GradedTally tally = test::tallyOf(*charts);
    JsonWriter json;
    json.beginObject().field("pairs", tally.pairs).field("pairs_in_order", tally.pairsInOrder);
    json.field("labelled", tally.labelled).field("matched", tally.matched);
    json.field("labelled_without_holds", tally.labelledWithoutHolds);
    std::puts(json.field("matched_without_holds", tally.matchedWithoutHolds).endObject().text().c_str());
    return 0;
}
