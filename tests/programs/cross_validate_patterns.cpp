// cross_validate_patterns FOLDER: how well the rating and the main pattern do on graded charts that had no
// say in the constants. Many tunings are drawn at random. A part of the charts is held out, the tunings that
// do best on the rest are picked, and their mean on that part is counted. Prints one line of JSON.

#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>

#include "base/json.h"
#include "chart/graded_charts.h"
#include "chart/pattern_tuning.h"

using namespace koolkey;

namespace {

constexpr int kDrawnTunings = 2000;

// Round bounds, wide enough to hold anything that a player might believe.
PatternTuning drawnTuning(std::mt19937& random) {
    const auto within = [&random](double least, double most) {
        return least + (most - least) * static_cast<double>(random()) / std::mt19937::max();
    };
    const auto percent = [&](double least, double most) {
        return static_cast<int>(std::lround(within(least, most)));
    };
    return {.jumpWork = within(1, 2),
            .sameFingerWork = within(1, 2),
            .jackWork = within(0, 1),
            .holdWork = within(0, 1),
            .graceShare = within(0.1, 0.5),
            .rowsInWindow = static_cast<std::size_t>(within(8, 64)),
            .staminaExponent = within(0, 0.1),
            .jumpstreamChords = percent(10, 50),
            .handstreamHands = percent(5, 30),
            .jackRepeats = percent(20, 70),
            .chordjackRepeats = percent(20, 70),
            .techOddities = percent(10, 50),
            .holdsAmongNotes = percent(20, 60),
            .leadingWeight = within(0.2, 0.5),
            .awkwardMixWeight = within(0.3, 0.7)};
}

// For each tuning, what it gets right in each part.
using RightByPart = std::vector<std::vector<int>>;

int rightInAll(const std::vector<int>& parts) {
    return std::accumulate(parts.begin(), parts.end(), 0);
}

double rightWhenHeldOut(const RightByPart& tunings, std::size_t part) {
    int best = -1;
    int picked = 0;
    double right = 0;
    for (const std::vector<int>& parts : tunings) {
        const int inTheRest = rightInAll(parts) - parts[part];
        if (inTheRest < best) continue;
        if (std::exchange(best, inTheRest) < inTheRest) right = picked = 0;
        ++picked;
        right += parts[part];
    }
    return right / picked;
}

int rightWithoutFitting(const RightByPart& tunings) {
    std::vector<int> totals;
    for (const std::vector<int>& parts : tunings) totals.push_back(rightInAll(parts));
    std::ranges::sort(totals);
    return totals[totals.size() / 2];
}

// Pairs are held out a scale at a time, and labels a chart at a time.
void crossValidate(std::vector<test::GradedChart> charts, JsonWriter& json) {
    std::ranges::stable_sort(charts, {}, &test::GradedChart::scale);
    RightByPart pairs(kDrawnTunings);
    RightByPart labels(kDrawnTunings);
    std::mt19937 random(1);
    for (int tuning = 0; tuning < kDrawnTunings; ++tuning) {
        const PatternTuning drawn = drawnTuning(random);
        for (test::GradedChart& each : charts) {
            each.found = findPatterns(each.chart, drawn);
            labels[tuning].push_back(each.matchesLabel().value_or(false) ? 1 : 0);
        }
        for (auto first = charts.begin(); first != charts.end();) {
            const auto scale = std::ranges::equal_range(charts, first->scale, {}, &test::GradedChart::scale);
            pairs[tuning].push_back(test::tallyOf(scale).pairsInOrder);
            first = scale.end();
        }
    }
    double inOrder = 0;
    for (std::size_t scale = 0; scale < pairs.front().size(); ++scale)
        inOrder += rightWhenHeldOut(pairs, scale);
    double matched = 0;
    double matchedWithoutHolds = 0;
    for (std::size_t chart = 0; chart < charts.size(); ++chart) {
        const double right = rightWhenHeldOut(labels, chart);
        matched += right;
        if (charts[chart].label != "ln") matchedWithoutHolds += right;
    }
    json.field("pairs_in_order", inOrder).field("matched", matched);
    json.field("matched_without_holds", matchedWithoutHolds);
    json.field("unfitted_pairs_in_order", rightWithoutFitting(pairs));
    json.field("unfitted_matched", rightWithoutFitting(labels));
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc != 2) {
        std::fputs("Usage: cross_validate_patterns FOLDER\n", stderr);
        return 2;
    }
    auto charts = test::readGradedCharts(pathFromUtf8(argv[1]));
    if (!charts) {
        std::fprintf(stderr, "%s\n", charts.error().message.english().c_str());
        return 1;
    }
    JsonWriter json;
    crossValidate(std::move(*charts), json.beginObject());
    std::puts(json.endObject().text().c_str());
    return 0;
}
