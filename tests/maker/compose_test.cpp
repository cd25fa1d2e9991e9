#include "maker/compose.h"

#include "base/hash.h"
#include "base/storable_name.h"
#include "chart/parse_osu.h"
#include "maker/human_range.h"
#include "maker/made_analysis.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

SongNames composedSongNames() {
    return {.title = "Song", .artist = "Band", .audioFile = "audio.ogg", .coverFile = "cover.jpg"};
}

std::vector<Chart> composedCharts(const SongAnalysis& analysis, const Recipe& options = {}) {
    const auto maps = composeMaps(analysis, composedSongNames(), options);
    REQUIRE(maps && maps->size() == 4);
    std::vector<Chart> charts;
    for (const ComposedMap& map : *maps) {
        const Result<Chart> chart = parseOsu(map.text);
        REQUIRE(chart);
        CHECK(chart->warnings.empty());
        CHECK_EQ(chart->info.version, map.name);
        CHECK_EQ(chart->noteCount(), map.notes);
        CHECK_NEAR(starRating(*chart), map.stars, 1e-9);
        CHECK(charts.empty() || map.stars > starRating(charts.back()));
        CHECK_EQ(beginnerFaults(*chart), "");
        charts.push_back(*chart);
    }
    return charts;
}

const std::vector<Chart>& usualComposedCharts() {
    static const std::vector<Chart> charts = composedCharts(analysisOf({}));
    return charts;
}

std::vector<Millis> rowTimesOf(const Chart& chart) {
    std::vector<Millis> times;
    for (const FeltRow& row : feltRowsOf(chart)) times.push_back(row.time);
    return times;
}

const Onset* onsetOfRow(const SongAnalysis& analysis, Millis time) {
    const auto onset = std::ranges::lower_bound(analysis.onsets, time + 18.0, {}, &Onset::ms);
    return onset != analysis.onsets.end() && onset->ms <= time + 20 ? &*onset : nullptr;
}

double rowsPerBarOf(const Chart& chart, const SongAnalysis& analysis, std::size_t first, std::size_t end) {
    const auto rows = std::ranges::count_if(rowTimesOf(chart), [&](Millis time) {
        return time + 25 >= analysis.bars[first].startMs && time + 25 < analysis.bars[end].startMs;
    });
    return static_cast<double>(rows) / static_cast<double>(end - first);
}

}  // namespace

TEST("compose: four levels rise from a first day's to over four stars, inside the mappers' range") {
    for (const AnalysisSketch& sketch :
         {AnalysisSketch{.seed = 2, .bpm = 128}, AnalysisSketch{.seed = 4, .bpm = 190},
          AnalysisSketch{.seed = 5, .bpm = 230}, AnalysisSketch{.seed = 6, .bpm = 150, .triplets = true},
          AnalysisSketch{.seed = 7, .steady = false}}) {
        const std::vector<Chart> charts = composedCharts(analysisOf(sketch));
        CHECK_NEAR(starRating(charts.front()), 1.4, 0.25);
        // A slow song does not bear as much.
        CHECK(starRating(charts.back()) > (sketch.bpm < 160 ? 3.3 : 4));
        for (const Chart& chart : charts) {
            const std::string name = std::to_string(sketch.seed) + chart.info.version + ": ";
            // A chart that is all one texture leaves the range in the measures that make it.
            const bool easy = &chart == &charts.front();
            CHECK_EQ(name + humanRangeFaults(feelOf(chart),
                                             easy ? "rows/s notes/s" : "rows/s notes/s chords jacks holds"),
                     name);
        }
    }
}

TEST("compose: each level is thinned from the next") {
    const std::vector<Chart>& charts = usualComposedCharts();
    for (std::size_t i = 1; i < charts.size(); ++i) {
        CHECK(std::ranges::includes(rowTimesOf(charts[i]), rowTimesOf(charts[i - 1])));
    }
}

TEST("compose: notes lie 19 ms before their sounds and on the written grid, through a change of tempo") {
    for (const bool triplets : {false, true}) {
        const SongAnalysis analysis =
            analysisOf({.bpm = 143.37, .laterBpm = 181, .bars = 24, .triplets = triplets});
        const Chart chart = composedCharts(analysis).back();
        const auto isOnGrid = [&](Millis time) {
            const auto bar = std::ranges::upper_bound(chart.barLines, time + 1.0, {}, &BarLine::time) - 1;
            const double step =
                60'000 / (bar - chart.barLines.begin() < 12 ? 143.37 : 181) / (triplets ? 3 : 4);
            return std::abs(std::remainder(time - bar->time, step)) <= 0.501;
        };
        for (const std::vector<Note>& notes : chart.timing) {
            for (const Note& note : notes) {
                CHECK(onsetOfRow(analysis, note.start) && isOnGrid(note.start) && isOnGrid(note.end));
            }
        }
        CHECK_NEAR(chart.barLines[12].time, analysis.sections[1].startMs - 19, 0.5);
        // The scroll keeps its speed.
        CHECK_NEAR(chart.scroll.positionAt(2000) - chart.scroll.positionAt(1000), 1000, 0.01);
        CHECK_NEAR(chart.scroll.positionAt(31'000) - chart.scroll.positionAt(30'000), 1000, 0.01);
    }
}

TEST("compose: without a grid, notes lie on the attacks and no bars are drawn") {
    const SongAnalysis analysis = analysisOf({.bars = 16, .steady = false});
    const Chart chart = composedCharts(analysis).back();
    for (const Millis time : rowTimesOf(chart)) CHECK(onsetOfRow(analysis, time));
    CHECK_EQ(chart.barLines.size(), 1);
}

TEST("compose: a lone triplet in a plain rhythm gets no note") {
    SongAnalysis analysis = analysisOf({.bpm = 120, .bars = 16});
    std::erase_if(analysis.onsets,
                  [](const Onset& each) { return each.place->tick < 48 && each.place->tick != 12; });
    for (Onset& onset : analysis.onsets) {
        if (onset.place->tick != 12) continue;
        onset = {.ms = onset.ms + 500.0 / 12, .place = GridPlace{onset.place->bar, 16}, .salience = 1};
    }
    for (const Chart& chart : composedCharts(analysis)) {
        for (const FeltRow& row : feltRowsOf(chart)) CHECK(row.division != 3);
    }
}

TEST("compose: a passage returns with its rhythm, and often with its lanes") {
    const SongAnalysis analysis = analysisOf({});
    for (const Chart& chart : usualComposedCharts()) {
        std::array<std::vector<int>, 2> ticks;
        for (const Millis time : rowTimesOf(chart)) {
            const GridPlace place = *onsetOfRow(analysis, time)->place;
            if (place.bar >= 9 && place.bar < 15) ticks[0].push_back(place.tick);
            if (place.bar >= 41 && place.bar < 47) ticks[1].push_back(place.tick);
        }
        CHECK(!ticks[0].empty() && ticks[0] == ticks[1]);
    }
    const ChartFeel hardest = feelOf(usualComposedCharts().back());
    CHECK(hardest.reusedRhythms >= 55);
    CHECK(hardest.reusedLanes >= 10 && hardest.reusedLanes <= 45);
}

TEST("compose: bars that were not heard as alike still share rhythms") {
    SongAnalysis analysis = analysisOf({.bars = 64});
    std::mt19937 random(3);
    for (std::size_t i = 0; i < analysis.bars.size(); ++i) analysis.bars[i].group = i;
    for (Onset& onset : analysis.onsets) onset.salience *= 0.7F + static_cast<float>(random() % 300) / 1000;
    CHECK(feelOf(composedCharts(analysis).back()).reusedRhythms >= 55);
}

TEST("compose: loud sounds get chords, and long ones holds") {
    const SongAnalysis analysis = analysisOf({});
    const Chart& chart = usualComposedCharts()[2];
    struct Mean {
        double sum = 0;
        int count = 0;

        void add(double value) {
            sum += value;
            ++count;
        }
        double value() const { return sum / count; }
    };
    std::array<Mean, 2> attacks;
    std::array<Mean, 2> sustains;
    for (const FeltRow& row : feltRowsOf(chart))
        attacks[row.keys() > 1].add(onsetOfRow(analysis, row.time)->attack);
    for (const std::vector<Note>& notes : chart.timing) {
        for (const Note& note : notes) sustains[note.hold].add(onsetOfRow(analysis, note.start)->sustainMs);
    }
    CHECK(attacks[1].value() > 1.3 * attacks[0].value());
    CHECK(sustains[1].value() > 3 * sustains[0].value());
}

TEST("compose: the closing hit is a held chord, and its echoes get no notes") {
    SongAnalysis analysis = analysisOf({.bars = 16});
    const double hitMs = analysis.bars.back().startMs;
    for (Onset& onset : analysis.onsets) {
        if (onset.place->bar == 15) onset.attack = onset.place->tick == 0 ? 0.9F : 0.2F;
    }
    for (const Chart& chart : composedCharts(analysis)) {
        const FeltRow last = feltRowsOf(chart).back();
        CHECK_NEAR(last.time, hitMs - 19, 1);
        CHECK_EQ(std::ranges::count_if(
                     chart.timing,
                     [&](const std::vector<Note>& notes) { return notes.back().end > last.time + 1000; }),
                 2);
    }
}

TEST("compose: a quiet part thins out, and silence is an empty break") {
    const SongAnalysis analysis = analysisOf({.silentFrom = 32, .silentUntil = 38});
    for (const Chart& chart : composedCharts(analysis)) {
        const double quiet = rowsPerBarOf(chart, analysis, 24, 28);
        CHECK(quiet >= 1 && quiet < 0.7 * rowsPerBarOf(chart, analysis, 8, 24));
        CHECK_EQ(rowsPerBarOf(chart, analysis, 32, 38), 0);
        REQUIRE(chart.breaks.size() == 1);
        CHECK(chart.breaks[0].from < analysis.bars[34].startMs &&
              chart.breaks[0].to > analysis.bars[36].startMs);
    }
}

TEST("compose: leaning to a pattern raises its share") {
    const SongAnalysis analysis = analysisOf({.bars = 12});
    const std::vector<Chart> plain = composedCharts(analysis);
    for (const Pattern pattern : kPatterns) {
        const auto shareIn = [&](const std::vector<Chart>& charts) {
            double sum = 0;
            for (const Chart& chart : charts) sum += findPatterns(chart).share[patternIndex(pattern)];
            return sum / static_cast<double>(charts.size());
        };
        const std::vector<Chart> charts = composedCharts(analysis, {.lean = pattern});
        const std::string name(patternName(pattern));
        CHECK_EQ(name + (shareIn(charts) > shareIn(plain) + 0.05 ? "" : " stays"), name);
        CHECK_EQ(name + humanRangeFaults(feelOf(charts.back()), "rows/s notes/s chords jacks holds"), name);
    }
}

TEST("compose: another take has the same rhythm in other lanes") {
    const std::vector<Chart> charts = composedCharts(analysisOf({}), {.take = 2});
    for (std::size_t level = 0; level < charts.size(); ++level) {
        const std::vector<FeltRow> first = feltRowsOf(usualComposedCharts()[level]);
        const std::vector<FeltRow> second = feltRowsOf(charts[level]);
        REQUIRE(rowTimesOf(charts[level]) == rowTimesOf(usualComposedCharts()[level]));
        std::size_t same = 0;
        for (std::size_t i = 0; i < first.size(); ++i) same += first[i].lanes == second[i].lanes;
        CHECK(same < first.size() * 6 / 10);
    }
}

TEST("compose: every compiler makes the same bytes") {
    const auto maps = composeMaps(analysisOf({.bars = 16}), composedSongNames());
    REQUIRE(maps);
    Hash hash;
    for (const ComposedMap& map : *maps) hash.add(map.text);
    // It changes with any rule of charting.
    CHECK_EQ(formatHex(hash.value()), "c59a33d903a3daee");
}

TEST("compose: a remake's names say how it differs, and any title gives a file name") {
    const SongAnalysis analysis = analysisOf({.bars = 8});
    CHECK_EQ(composeMaps(analysis, composedSongNames())->front().fileName,
             "Band - Song (Koolkey) [Easy].osu");

    const SongNames names{.titleUnicode = "../夜\r\n[Events]" + std::string(300, '?'), .artist = "con."};
    const auto maps = composeMaps(analysis, names, {2, TempoChoice::Half, Pattern::Jumpstream});
    REQUIRE(maps);
    const ComposedMap& hard = (*maps)[2];
    CHECK_EQ(hard.name, "Hard (jumpstream, half tempo, take 2)");
    CHECK(hard.fileName.ends_with("[" + hard.name + "].osu") && hard.fileName == storableName(hard.fileName));
    CHECK(!containsText(hard.fileName, "/"));
    const Result<Chart> chart = parseOsu(hard.text);
    REQUIRE(chart);
    CHECK(chart->info.title.starts_with("../夜  [Events]?"));
    CHECK_EQ(chart->info.creator + ' ' + chart->info.tags, "Koolkey koolkey-generated");
}

TEST("compose: a few sounds give four rising maps or a message") {
    CHECK_CONTAINS(composeMaps({}, {}).error().message, "too few sounds");
    int made = 0;
    for (int bars = 1; bars <= 6; ++bars) {
        const SongAnalysis analysis =
            analysisOf({.seed = static_cast<unsigned>(bars), .bars = bars, .steady = bars % 2 == 0});
        if (!composeMaps(analysis, {})) continue;
        composedCharts(analysis);
        ++made;
    }
    CHECK(made >= 3 && made < 6);
}
