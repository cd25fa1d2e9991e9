#include "rows.h"

#include <cmath>

#include "chart/rating.h"
#include "chart/stars.h"

namespace koolkey::charting {
namespace {

constexpr std::size_t kFewestChartRows = 8;
// Where the music does not bear a level's stars, the easier levels give way.
constexpr double kMostOfNextStars = 0.82;
constexpr double kLeastStarStep = 0.02;
// How far the recipe's stars may stray from the aim.
constexpr double kRecipeLeeway = 1.1;
constexpr double kCloseEnoughStars = 0.08;
constexpr int kMostTrials = 3;
constexpr double kLeastRecipeStars = 0.02;
// These are added to a recipe's stars, in turn, to find a chart like mappers' of its stars.
constexpr std::array kRecipeNudges{0.2, -0.2, -0.4, 0.4, -0.7, -1.1, -1.5};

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
    for (const OsuDraft::Key& key : keys) {
        chart.timing[key.lane].push_back({key.start, key.end, order++, 0, key.end > key.start});
    }
    return chart;
}

// A level as one recipe makes it.
struct LevelTrial {
    double recipeStars = 0;
    ChartRows rows;
    double stars = 0;
};

// Stars follow a chart's peaks, and so the song, as much as its recipe. This tries recipes until they fit.
struct LevelFitter {
    const CueSheet& sheet;
    const ChartLevel& level;
    const ChartRows& denser;
    std::optional<Pattern> lean;
    bool noHolds = false;

    // It always fits the first take, so that every take has the same rhythm.
    LevelTrial fit(double aim) const {
        LevelTrial best = trial(aim, 1);
        for (int round = 0; round < kMostTrials && std::abs(best.stars - aim) > kCloseEnoughStars; ++round) {
            const double stars = std::clamp(best.recipeStars + aim - best.stars,
                                            std::max(aim - kRecipeLeeway, aim / 2), aim + kRecipeLeeway);
            LevelTrial next = trial(stars, 1);
            if (std::abs(next.stars - aim) >= std::abs(best.stars - aim)) break;
            best = std::move(next);
        }
        // Being like other maps of its stars counts for more than the aim.
        int fewest = lean ? 0 : unusualStatsOf(best.rows, best.stars);
        const double fitted = best.recipeStars;
        for (const double nudge : kRecipeNudges) {
            if (fewest == 0 || fitted + nudge < 1) continue;
            LevelTrial next = trial(fitted + nudge, 1);
            const int unusual = unusualStatsOf(next.rows, next.stars);
            if (unusual >= fewest) continue;
            fewest = unusual;
            best = std::move(next);
        }
        return best;
    }

    LevelTrial trial(double recipeStars, int take) const {
        const ChartRecipe recipe = recipeFor(level, recipeStars, rowsPerSecondOf(sheet, denser), lean);
        ChartRows rows = thinRows(sheet, denser, recipe);
        if (level.longestRun == kAnyRun) unifyRhythms(denser, recipe.level, rows);
        addChords(sheet, recipe, rows);
        if (!noHolds) addHolds(recipe, rows);
        addJacks(recipe, rows);
        assignLanes(sheet, recipe, take, rows);
        const double stars = starRating(chartOfKeys(keysOfRows(rows)));
        return {recipeStars, std::move(rows), stars};
    }
};

LevelChart levelChartOf(const ChartLevel& level, const LevelTrial& made) {
    const std::vector<OsuDraft::Key> keys = keysOfRows(made.rows);
    return {level, keys, made.stars, ratingOf(chartOfKeys(keys))};
}

std::vector<LevelChart> chartLevels(const CueSheet& sheet, int take, std::optional<Pattern> lean,
                                    bool noHolds) {
    std::vector<LevelChart> charts(kChartLevels.size());
    LevelTrial harder{.rows = candidateRows(sheet, lean), .stars = HUGE_VAL};
    double aim = HUGE_VAL;
    for (std::size_t i = charts.size(); i-- > 0;) {
        const LevelFitter fitter{sheet, kChartLevels[i], harder.rows, lean, noHolds};
        LevelTrial made = fitter.fit(std::min(aim, kChartLevels[i].stars));
        aim = kMostOfNextStars * made.stars;
        if (take != 1) made = fitter.trial(made.recipeStars, take);
        while (made.rows.size() >= kFewestChartRows && made.stars > harder.stars - kLeastStarStep) {
            if (made.recipeStars < kLeastRecipeStars) return {};
            made = fitter.trial(kMostOfNextStars * made.recipeStars, take);
        }
        if (made.rows.size() < kFewestChartRows) return {};
        charts[i] = levelChartOf(kChartLevels[i], made);
        harder = std::move(made);
    }
    return charts;
}

}  // namespace

LevelChart chartAtRating(const CueSheet& sheet, double rating, const Recipe& recipe) {
    const ChartLevel& level = kChartLevels[rating < 5 ? 0 : (rating < 8 ? 1 : (rating < 11 ? 2 : 3))];
    ChartRows candidates = candidateRows(sheet, recipe.lean);
    std::erase_if(candidates, [&](const ChartRow& row) {
        return (!sheet.before.empty() && row.time() - sheet.before.back().start < level.leastRowGap) ||
               (!sheet.after.empty() && sheet.after.front().start - row.time() < level.leastRowGap);
    });
    if (candidates.empty()) return {level};
    const LevelFitter fitter{sheet, level, candidates, recipe.lean, recipe.noHolds};
    LevelChart best{level};
    double low = 0;
    double high = 6;
    for (int round = 0; round < 6; ++round) {
        const double stars = (low + high) / 2;
        LevelChart chart = levelChartOf(level, fitter.trial(stars, recipe.take));
        (chart.rating < rating ? low : high) = stars;
        if (best.keys.empty() || std::abs(chart.rating - rating) < std::abs(best.rating - rating))
            best = std::move(chart);
    }
    return best;
}

std::vector<LevelChart> chartsFor(const CueSheet& sheet, const Recipe& recipe) {
    if (recipe.rating > 0) {
        LevelChart chart = chartAtRating(sheet, recipe.rating, recipe);
        if (chart.keys.size() < kFewestChartRows) return {};
        return {std::move(chart)};
    }
    std::vector<LevelChart> charts = chartLevels(sheet, recipe.take, recipe.lean, recipe.noHolds);
    if (recipe.beginner && !charts.empty()) {
        LevelChart chart =
            chartAtRating(sheet, 0.6 * charts[0].rating, {.take = recipe.take, .noHolds = true});
        chart.level.name = "Beginner";
        if (chart.keys.size() >= kFewestChartRows) charts.insert(charts.begin(), std::move(chart));
    }
    return charts;
}

}  // namespace koolkey::charting
