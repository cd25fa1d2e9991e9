#include <algorithm>

#include "chart/parse_osu.h"
#include "chart/rating.h"
#include "maker/chart_feel.h"
#include "maker/compose.h"
#include "maker/made_analysis.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

std::vector<ComposedMap> mapsByRecipe(const SongAnalysis& analysis, const Recipe& recipe) {
    const auto maps = composeMaps(analysis, {.title = "Song", .audioFile = "audio.ogg"}, recipe);
    REQUIRE(maps);
    return *maps;
}

Chart chartByRecipe(const SongAnalysis& analysis, const Recipe& recipe) {
    return *parseOsu(mapsByRecipe(analysis, recipe).back().text);
}

// Gives some bars nothing but that sound, every so many ticks.
void playInBars(SongAnalysis& analysis, std::size_t first, std::size_t end, int ticks, Onset sound) {
    std::erase_if(analysis.onsets,
                  [&](const Onset& each) { return each.place->bar >= first && each.place->bar < end; });
    for (std::size_t bar = first; bar < end; ++bar) {
        analysis.bars[bar].group = first;
        analysis.bars[bar].loudness = 1;
        for (int tick = 0; tick < 4 * kTicksPerBeat; tick += ticks) {
            sound.place = GridPlace{bar, tick};
            sound.ms = timeOf(analysis, *sound.place);
            if (sound.sameness == 0) sound.height = static_cast<float>(tick * 7 % 31) / 31;
            analysis.onsets.push_back(sound);
        }
    }
    std::ranges::sort(analysis.onsets, {}, &Onset::ms);
}

TEST("texture: runs become streams, repeated tones jacks, long ones holds, and even blows chordjacks") {
    SongAnalysis analysis = analysisOf({.bpm = 150, .bars = 33});
    playInBars(analysis, 0, 8, 12, {.salience = 0.8F, .attack = 0.4F});
    playInBars(analysis, 8, 16, 24, {.salience = 0.8F, .attack = 0.4F, .sameness = 0.9F});
    playInBars(analysis, 16, 24, 48, {.salience = 0.8F, .attack = 0.3F, .sustainMs = 400});
    playInBars(analysis, 24, 33, 24, {.salience = 0.8F, .attack = 0.9F});
    const ChartPatterns found = findPatterns(chartByRecipe(analysis, {.rating = 9.5}));
    std::string names;
    for (const int bar : {4, 12, 20, 28})
        names += std::string(
                     patternName(found.stretchAt(static_cast<Millis>(analysis.bars[bar].startMs))->pattern)) +
                 ' ';
    CHECK_EQ(names, "stream jack holds chordjack ");
}

TEST("texture: a roll stays a roll, whole and of single notes") {
    SongAnalysis analysis = analysisOf({.bpm = 140, .bars = 24});
    playInBars(analysis, 15, 16, 6, {.salience = 0.5F, .attack = 0.9F});
    std::vector<FeltRow> roll = feltRowsOf(chartByRecipe(analysis, {}));
    std::erase_if(roll, [&](const FeltRow& row) {
        return row.time < analysis.bars[15].startMs || row.time > analysis.bars[16].startMs - 100;
    });
    REQUIRE(roll.size() == 30);
    int rolling = 0;
    for (std::size_t i = 0; i < roll.size(); ++i) {
        CHECK_EQ(roll[i].keys(), 1);
        rolling += i >= 4 && roll[i].lanes == roll[i - 4].lanes;
    }
    CHECK(rolling >= 16);
}

TEST("recipe: any rating is met within a tenth, and one that the music cannot carry has a warning") {
    const SongAnalysis analysis = analysisOf({.bars = 16});
    for (const double rating : {2.0, 3.3, 5.0, 8.5, 12.0, 16.0, 20.0}) {
        const std::vector<ComposedMap> maps = mapsByRecipe(analysis, {.rating = rating});
        REQUIRE(maps.size() == 1);
        CHECK_NEAR(maps[0].rating, rating, rating / 10);
        CHECK_NEAR(ratingOf(*parseOsu(maps[0].text)), maps[0].rating, 1e-9);
        CHECK(maps[0].warnings.empty());
    }
    const ComposedMap slow = mapsByRecipe(analysisOf({.bpm = 45, .bars = 6}), {.rating = 18.5})[0];
    CHECK_EQ(slow.name, "Rating 18.5");
    REQUIRE(slow.warnings.size() == 1);
    CHECK_CONTAINS(slow.warnings[0], "too few sounds for a rating of 18.5");
}

TEST("recipe: Beginner has no holds and Easy few, and no level has any if none are wanted") {
    SongAnalysis analysis = analysisOf({.bars = 16});
    playInBars(analysis, 4, 12, 48, {.salience = 0.8F, .attack = 0.3F, .sustainMs = 900});
    const std::vector<ComposedMap> maps = mapsByRecipe(analysis, {.beginner = true});
    REQUIRE(maps.size() == 5);
    CHECK_EQ(maps[0].name, "Beginner");
    CHECK(maps[0].rating < 2.3 && maps[0].rating < maps[1].rating);
    CHECK_EQ(parseOsu(maps[0].text)->holdCount(), 0);
    CHECK(feelOf(*parseOsu(maps[1].text)).holds < 8);
    CHECK(feelOf(*parseOsu(maps[2].text)).holds > 15);
    for (const ComposedMap& map : mapsByRecipe(analysis, {.lean = Pattern::Holds, .noHolds = true}))
        CHECK_EQ(parseOsu(map.text)->holdCount(), 0);
}

TEST("recipe: a short cut ends where a phrase does, after about two minutes") {
    for (const double bpm : {97.0, 140.0}) {
        const SongAnalysis analysis = analysisOf({.bpm = bpm, .bars = 100});
        const Millis last = feltRowsOf(chartByRecipe(analysis, {.rating = 2, .shortCut = true})).back().time;
        CHECK_NEAR(last, 120'000, 20'000);
        CHECK_NEAR(std::remainder(last + kMappersLeadMs - analysis.bars[0].startMs, 16 * 60'000 / bpm), 0, 1);
    }
    const SongAnalysis brief = analysisOf({.bars = 8});
    CHECK_EQ(chartByRecipe(brief, {.rating = 4, .shortCut = true}).lastEnd(),
             chartByRecipe(brief, {.rating = 4}).lastEnd());
}

}  // namespace
}  // namespace koolkey::test
