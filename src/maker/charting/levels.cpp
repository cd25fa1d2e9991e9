#include <cmath>

#include "chart/rating.h"
#include "chart/stars.h"
#include "rows.h"

namespace koolkey::charting {
namespace {

constexpr std::size_t kFewestChartRows = 8;
// Where the music does not bear a level's rating, the easier levels give way.
constexpr double kMostOfNextRating = 0.78;
// With so few sounds that the easiest levels would run out of them, the levels lie closer together.
constexpr double kMostOfNextSparseRating = 0.95;
constexpr double kLeastStarStep = 0.02;
// Up to this many times its aim, a chart's effort only adds what the music has. Beyond that it is strained.
constexpr double kUnstrainedEffort = 1.25;
constexpr double kMostEffort = 3.2;

std::vector<OsuDraft::Key> keysOfRows(const ChartRows& rows) {
    std::vector<OsuDraft::Key> keys;
    for (const ChartRow& row : rows) {
        for (int lane = 0; lane < kLaneCount; ++lane) {
            if (hasLane(row.lanes, lane))
                keys.push_back({row.time(), hasLane(row.heldLanes, lane) ? row.holdEnd : row.time(), lane});
        }
    }
    return keys;
}

Chart chartOfKeys(const std::vector<OsuDraft::Key>& keys) {
    Chart chart;
    std::uint32_t order = 0;
    for (const OsuDraft::Key& key : keys)
        chart.timing[key.lane].push_back({key.start, key.end, order++, 0, key.end > key.start});
    return chart;
}

struct FittedChart {
    ChartRows rows;
    LevelChart chart;
};

// A rating follows a chart's hard parts, and so the song, as much as its effort. This tries efforts until it
// fits.
struct LevelFitter {
    const CueSheet& sheet;
    const ChartLevel& level;
    const ChartRows& denser;
    const Recipe& wishes;
    double aim = 0;

    // It always fits the first take, so that every take has the same rhythm.
    FittedChart fit(double mostEffort) const {
        constexpr int kMostTrials = 9;
        constexpr double kCloseEnough = 0.02;
        double low = 0.2 * aim;
        // Chords would only make an easy level awkward.
        double high = (level.mostKeys < 3 ? kUnstrainedEffort : mostEffort) * aim;
        double effort = aim;
        double bestEffort = aim;
        double leastMiss = HUGE_VAL;
        for (int round = 0; round < kMostTrials && leastMiss > kCloseEnough * aim; ++round) {
            const double rating = ratingOf(chartOfKeys(keysOfRows(trial(effort, 1))));
            if (std::abs(rating - aim) < leastMiss) {
                leastMiss = std::abs(rating - aim);
                bestEffort = effort;
            }
            (rating < aim ? low : high) = effort;
            const double guess = effort * aim / std::max(rating, 0.1);
            effort = round < 2 && guess > low && guess < high ? guess : (low + high) / 2;
        }
        FittedChart fitted{trial(bestEffort, wishes.take)};
        const std::vector<OsuDraft::Key> keys = keysOfRows(fitted.rows);
        const Chart chart = chartOfKeys(keys);
        fitted.chart = {level, keys, starRating(chart), ratingOf(chart)};
        return fitted;
    }

    ChartRows trial(double effort, int take) const {
        const ChartRecipe recipe{level, wishes.lean, wishes.noHolds,
                                 aim,   effort,      std::max(effort / aim - kUnstrainedEffort, 0.0)};
        ChartRows rows = thinRows(sheet, denser, recipe);
        if (level.longestRun == kAnyRun) unifyRhythms(denser, level, rows);
        const std::vector<Passage> passages = passagesOf(sheet, recipe, rows);
        for (const Passage& passage : passages) addChords(recipe, passage, rows);
        if (!recipe.noHolds) addHolds(recipe, passages, rows);
        for (const Passage& passage : passages) addJacks(recipe, passage, rows);
        assignLanes(sheet, recipe, take, rows);
        return rows;
    }
};

// Returns the rating that the music bears. Busy music bears chords on top of its rows, and a ballad does not.
double borneRating(const CueSheet& sheet) {
    constexpr float kClearSalience = 0.1F;
    ChartRows rows = candidateRows(sheet, {});
    std::erase_if(rows, [](const ChartRow& row) { return row.cue->salience < kClearSalience; });
    const double rowsPerSecond = rowsPerSecondOf(sheet, rows);
    return rowsPerSecond * (1.3 + 0.14 * rowsPerSecond);
}

// Makes Expert first, and each easier level from the rows of the one above.
std::vector<LevelChart> chartLevels(const CueSheet& sheet, const Recipe& recipe, double mostOfNext) {
    constexpr double kBalladBeatMs = 700;
    const auto slow =
        std::ranges::count_if(sheet.cues, [](const ChartCue& cue) { return cue.beatMs > kBalladBeatMs; });
    const double mostEffort =
        kUnstrainedEffort + (2 * slow > std::ssize(sheet.cues) ? 0 : kMostStrainOfLevels);
    std::vector<LevelChart> charts;
    FittedChart harder{candidateRows(sheet, recipe.lean), {.stars = HUGE_VAL, .rating = HUGE_VAL}};
    for (std::size_t i = kExpertLevel + 1; i-- > (recipe.beginner ? 0U : 1U);) {
        const Recipe wishes = i > 0 ? recipe : Recipe{.take = recipe.take, .noHolds = true};
        LevelFitter fitter{
            sheet, kChartLevels[i], harder.rows, wishes,
            std::min({kChartLevels[i].rating, mostOfNext * harder.chart.rating, borneRating(sheet)})};
        FittedChart made = fitter.fit(mostEffort);
        while (made.rows.size() >= kFewestChartRows &&
               (made.chart.stars > harder.chart.stars - kLeastStarStep ||
                made.chart.rating >= harder.chart.rating)) {
            fitter.aim *= 0.9;
            made = fitter.fit(mostEffort);
            if (fitter.aim < 0.01) made = {};
        }
        if (made.rows.size() < kFewestChartRows) return i == 0 ? charts : std::vector<LevelChart>();
        charts.insert(charts.begin(), made.chart);
        harder = std::move(made);
    }
    return charts;
}

}  // namespace

LevelChart chartAtRating(const CueSheet& sheet, double rating, const Recipe& recipe) {
    constexpr double kShortfall = 0.05;
    const auto first = std::ranges::find_if(
        kChartLevels, [&](const ChartLevel& level) { return rating <= level.mostRating; });
    LevelChart best{*first};
    // Where a level's limits keep the chart too easy, the next level's are tried.
    for (auto level = first; level != kChartLevels.end(); ++level) {
        ChartRows candidates = candidateRows(sheet, recipe.lean);
        std::erase_if(candidates, [&](const ChartRow& row) {
            return (!sheet.before.empty() && row.time() - sheet.before.back().start < level->leastRowGap) ||
                   (!sheet.after.empty() && sheet.after.front().start - row.time() < level->leastRowGap);
        });
        LevelChart chart = LevelFitter{sheet, *level, candidates, recipe, rating}.fit(kMostEffort).chart;
        if (best.keys.empty() ||
            std::abs(chart.rating - rating) < std::abs(best.rating - rating) - 0.02 * rating)
            best = std::move(chart);
        if (best.rating >= (1 - kShortfall) * rating) break;
    }
    return best;
}

std::vector<LevelChart> chartsFor(const CueSheet& sheet, const Recipe& recipe) {
    if (recipe.rating == 0) {
        std::vector<LevelChart> charts = chartLevels(sheet, recipe, kMostOfNextRating);
        if (charts.size() == kExpertLevel + (recipe.beginner ? 1 : 0)) return charts;
        std::vector<LevelChart> closer = chartLevels(sheet, recipe, kMostOfNextSparseRating);
        return closer.size() > charts.size() ? closer : charts;
    }
    LevelChart chart = chartAtRating(
        sheet, std::clamp<double>(recipe.rating, Recipe::kLeastRating, Recipe::kMostRating), recipe);
    if (chart.keys.size() < kFewestChartRows) return {};
    return {std::move(chart)};
}

}  // namespace koolkey::charting
