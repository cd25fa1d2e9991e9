#include "recipe.h"

#include <algorithm>

namespace koolkey::charting {
namespace {

// The medians of mappers' charts at 0.5, 1.5 ... 5.5 stars. The first is extrapolated.
using ByStars = std::array<double, 6>;
constexpr ByStars kUsualRowsPerSecond{1.0, 3.2, 4.9, 6.4, 7.8, 9.2};
constexpr ByStars kUsualChords{0.06, 0.13, 0.29, 0.43, 0.44, 0.48};
constexpr ByStars kMostChords{0.12, 0.22, 0.42, 0.54, 0.57, 0.57};
constexpr ByStars kUsualHands{0, 0, 0, 0.03, 0.07, 0.12};
constexpr ByStars kUsualJacks{0.04, 0.06, 0.10, 0.14, 0.14, 0.14};
constexpr ByStars kUsualHolds{0.15, 0.15, 0.10, 0.09, 0.06, 0.06};

constexpr Millis kRowGapAmongHolds = 110;

double usualAt(const ByStars& values, double stars) {
    const double place = std::clamp(stars - 0.5, 0.0, static_cast<double>(values.size() - 1));
    const std::size_t below = std::min(static_cast<std::size_t>(place), values.size() - 2);
    return values[below] + (values[below + 1] - values[below]) * (place - static_cast<double>(below));
}

// Rows pay for chords and chords for rows, so that the notes stay about as many.
void tradeForChords(ChartRecipe& recipe, double chords, double hands) {
    if (recipe.level.mostKeys < 3) hands = 0;
    recipe.rowsPerSecond *= (1 + recipe.chords + recipe.hands) / (1 + chords + hands);
    recipe.chords = chords;
    recipe.hands = hands;
}

void leanRecipe(ChartRecipe& recipe, Pattern pattern) {
    const double holds = recipe.holds;
    recipe.holds = holds / 3;
    switch (pattern) {
        case Pattern::Stream:
            tradeForChords(recipe, 0.05, 0);
            recipe.jacks = 0;
            break;
        case Pattern::Jumpstream:
            tradeForChords(recipe, std::max(recipe.chords, 0.35), 0);
            recipe.level.runChordGap /= 2;
            recipe.jacks = 0;
            break;
        case Pattern::Handstream:
            tradeForChords(recipe, 0.3, 0.22);
            recipe.jacks = 0;
            break;
        case Pattern::Jack:
            tradeForChords(recipe, 0.8 * recipe.chords, 0);
            recipe.level.leastRowGap = recipe.level.leastLaneGap;
            recipe.jacks = 0.6;
            recipe.longestJack = 3;
            break;
        case Pattern::Chordjack:
            tradeForChords(recipe, std::min(0.9, 0.3 + 1.5 * recipe.chords), 3 * recipe.hands);
            recipe.level.leastRowGap = recipe.level.leastLaneGap;
            recipe.jacks = 0.8;
            recipe.longestJack = 3;
            break;
        case Pattern::Tech: recipe.jacks *= 2; break;
        case Pattern::Holds:
            tradeForChords(recipe, recipe.chords, 0);
            recipe.level.leastRowGap = std::max(recipe.level.leastRowGap, kRowGapAmongHolds);
            recipe.holds = 0.55;
            break;
    }
}

}  // namespace

ChartRecipe recipeFor(const ChartLevel& level, double stars, double mostRowsPerSecond,
                      std::optional<Pattern> lean) {
    ChartRecipe recipe{.level = level,
                       .lean = lean,
                       .rowsPerSecond = usualAt(kUsualRowsPerSecond, stars) * std::min(2 * stars, 1.0),
                       .chords = usualAt(kUsualChords, stars),
                       .hands = level.mostKeys < 3 ? 0 : usualAt(kUsualHands, stars),
                       .jacks = usualAt(kUsualJacks, stars),
                       .holds = usualAt(kUsualHolds, stars)};
    // A level that the music keeps below three stars has no quicker jacks than others down there.
    if (stars < kChartLevels[2].stars)
        recipe.level.leastLaneGap = std::max(level.leastLaneGap, kChartLevels[1].leastLaneGap);
    if (mostRowsPerSecond < recipe.rowsPerSecond) {
        const double keysPerRow =
            recipe.rowsPerSecond * (1 + recipe.chords + recipe.hands) / mostRowsPerSecond;
        const double chords = std::min(keysPerRow - 1 - recipe.hands, usualAt(kMostChords, stars));
        tradeForChords(recipe, chords, std::min(keysPerRow - 1 - chords, 1.5 * recipe.hands));
    }
    if (lean) leanRecipe(recipe, *lean);
    return recipe;
}

}  // namespace koolkey::charting
