#include "chart/patterns.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "chart/drill_text.h"
#include "chart/parse_osu.h"
#include "chart/rating.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Chart chartOfDrill(const DrillText& drill) {
    Result<Chart> chart = parseOsu(mapText(drill.objects));
    REQUIRE(chart);
    return std::move(*chart);
}

ChartPatterns patternsOfRows(std::string_view rows, double bpm, double holdRows = 0) {
    const auto repeats = static_cast<int>(200 / split(rows, ' ').size());
    return findPatterns(chartOfDrill(DrillText().add(rows, bpm, repeats, holdRows)));
}

// "stream 180, jack 90"
std::string stretchesText(const ChartPatterns& found) {
    std::string text;
    for (const Stretch& stretch : found.stretches) {
        text += text.empty() ? "" : ", ";
        text += std::string(patternName(stretch.pattern)) + ' ' + formatFixed(stretch.bpm, 0);
    }
    return text;
}

struct LooseNote {
    int lane = 0;
    int start = 0;
    int end = 0;
};

// Passages of any speed, thickness and evenness, with rests between some.
std::vector<LooseNote> looseNotes(std::mt19937& random) {
    std::vector<LooseNote> notes;
    int time = 0;
    for (auto passages = 1 + random() % 6; passages > 0; --passages) {
        const auto gap = static_cast<int>(40 + random() % 300);
        const auto unevenness = static_cast<unsigned>(random() % 3 == 0 ? gap : 1);
        const auto extraNotes = random() % 60;
        const auto holds = random() % 3 * 30;
        for (auto rows = 2 + random() % 60; rows > 0; --rows) {
            const auto surely = static_cast<int>(random() % kLaneCount);
            for (int lane = 0; lane < kLaneCount; ++lane) {
                if (lane == surely || random() % 100 < extraNotes)
                    notes.push_back({lane, time, random() % 100 < holds ? time + gap / 2 : time});
            }
            time += gap + static_cast<int>(random() % unevenness);
        }
        if (random() % 3 == 0) time += static_cast<int>(random() % 5000);
    }
    return notes;
}

Chart chartOfLoose(const std::vector<LooseNote>& notes) {
    DrillText drill;
    for (const LooseNote& note : notes) {
        drill.objects += note.end > note.start ? holdLine(note.lane, note.start, note.end)
                                               : tapLine(note.lane, note.start);
    }
    return chartOfDrill(drill);
}

void checkSamePatterns(const ChartPatterns& found, const ChartPatterns& expected) {
    CHECK_EQ(found.rating, expected.rating);
    CHECK(found.main == expected.main && found.share == expected.share);
    CHECK_EQ(stretchesText(found), stretchesText(expected));
}

}  // namespace

TEST("patterns: each drill is one stretch, with the name and speed that a player would give it") {
    struct Case {
        std::string_view rows;
        double bpm;
        std::string_view expected;
        double holdRows = 0;
    };
    for (const Case& drill : {
             Case{kStreamRows, 180, "stream 180"},
             Case{kStreamRows, 300, "stream 300"},
             Case{"1 2 3 4", 240, "stream 240"},
             Case{"1 2 3 4 3 2", 200, "stream 200"},
             Case{"2 3", 170, "stream 170"},
             Case{"1 2", 140, "stream 140"},
             Case{kJumpstreamRows, 175, "jumpstream 175"},
             Case{"13 2 14 3 12 4 23 4", 200, "jumpstream 200"},
             Case{"12 34", 180, "jumpstream 180"},
             Case{"13 24", 150, "jumpstream 150"},
             Case{kHandstreamRows, 160, "handstream 160"},
             Case{"123 4 2 1 234 1 3 4", 190, "handstream 190"},
             Case{"2", 120, "jack 120"},
             Case{"2", 60, "jack 60"},
             Case{"1 1 3 3 2 2 4 4", 130, "jack 130"},
             Case{"1 1 3 3 2 2 4 4", 90, "jack 90"},
             Case{"1 1 1 1 3 3 3 3", 150, "jack 150"},
             Case{kChordjackRows, 110, "chordjack 110"},
             Case{"12 23 34 14", 100, "chordjack 100"},
             Case{"1234", 100, "chordjack 100"},
             Case{"1 - 3 - 2 4 - - 1 - - 3 2 - 4 - - 3 - 2 - - 4 - -", 300, "tech 150"},
             Case{"1 3 2 4", 120, "holds 120", 3},
             Case{"13 24", 60, "holds 60", 1.5},
         }) {
        const ChartPatterns found = patternsOfRows(drill.rows, drill.bpm, drill.holdRows);
        CHECK_EQ(stretchesText(found), drill.expected);
        CHECK(drill.expected.starts_with(patternName(found.main)));
    }
}

TEST("patterns: a beginner's chart is a slow stream, whatever its rhythm and repeats") {
    for (const char* rows :
         {"1 - 3 - 2 - 4 -", "1 - 1 - 4 - 4 - 2 3 - - 2 - - -", "1 - - 2 3 - 4 - 14 - - - 2 3 2 -"}) {
        const ChartPatterns found = patternsOfRows(rows, 60);
        CHECK(found.main == Pattern::Stream && found.share[patternIndex(Pattern::Stream)] == 1);
        CHECK(found.rating > 1 && found.rating < 4);
    }
}

TEST("patterns: a chart falls into stretches where its pattern or its speed changes") {
    DrillText drill;
    drill.add(kStreamRows, 90, 4).add(kStreamRows, 180, 4);
    const double handsFrom = drill.time;
    drill.add(kHandstreamRows, 180, 6).add("-", 180, 40);
    const double jacksFrom = drill.time;
    drill.add(kChordjackRows, 90, 8).add("1 3 2 4", 90, 16, 3);
    const ChartPatterns found = findPatterns(chartOfDrill(drill));
    CHECK_EQ(stretchesText(found), "stream 90, stream 180, handstream 180, chordjack 90, holds 90");
    REQUIRE(found.stretches.size() == 5);
    CHECK_NEAR(found.stretches[2].span.from, handsFrom, 500);
    CHECK_NEAR(found.stretches[3].span.from, jacksFrom, 1);
    CHECK_NEAR(found.stretches[1].rating / found.stretches[0].rating, 2, 0.15);
    CHECK(found.stretchAt(0) == found.stretches.data());
    CHECK(found.stretchAt(found.stretches[3].span.from) == &found.stretches[3]);
    CHECK(found.stretchAt(found.stretches[3].span.from - 1) == &found.stretches[2]);
}

TEST("patterns: a short rest between two speeds is where their stretches part") {
    for (const auto& [first, second] : {std::pair{300, 150}, {150, 300}}) {
        DrillText drill;
        drill.add(kStreamRows, first, 2).add("-", 150, 10).add(kStreamRows, second, 2);
        const ChartPatterns found = findPatterns(chartOfDrill(drill));
        CHECK(found.stretches.size() == 2 && found.stretches[0].notes == 32);
    }
}

TEST("patterns: the hard part names the chart, and one held lane hides nothing") {
    DrillText drill;
    drill.add(kJumpstreamRows, 60, 12).add(kStreamRows, 240, 6);
    const ChartPatterns found = findPatterns(chartOfDrill(drill));
    CHECK(found.main == Pattern::Stream && found.share[patternIndex(Pattern::Jumpstream)] > 0.6);

    DrillText held{holdLine(0, 1000, 30'000)};
    CHECK_EQ(stretchesText(findPatterns(chartOfDrill(held.add("3 3 3 4 4 4", 120, 30)))), "jack 120");
}

TEST("patterns: a burst is a stretch of its own, and easier than the same speed kept up") {
    DrillText drill;
    drill.add(kStreamRows, 90, 4).add("1 3 2 4", 270, 3).add(kStreamRows, 90, 4);
    const ChartPatterns found = findPatterns(chartOfDrill(drill));
    CHECK_EQ(stretchesText(found), "stream 90, stream 270, stream 90");
    CHECK_NEAR(found.stretches.at(1).rating / found.stretches[0].rating, 1.5, 0.3);
}

TEST("patterns: a chart of no notes, one note or one chord has no rating") {
    CHECK(findPatterns({}).stretches.empty() && !findPatterns({}).stretchAt(0) && ratingOf({}) == 0);
    for (const char* row : {"1", "1234"}) {
        const ChartPatterns found = findPatterns(chartOfDrill(DrillText().add(row, 100, 1)));
        CHECK(found.rating == 0 && found.stretches.size() == 1 && found.stretches[0].bpm == 0);
    }
}

TEST("patterns: names are read as players type them") {
    for (const Pattern pattern : kPatterns) CHECK(parsePattern(patternName(pattern)) == pattern);
    CHECK(parsePattern("Jacks") == Pattern::Jack && parsePattern("hold") == Pattern::Holds);
    CHECK(parsePattern("JS") == Pattern::Jumpstream && parsePattern("ln") == Pattern::Holds);
    CHECK(!parsePattern("") && !parsePattern("s") && !parsePattern("jump"));
}

TEST("rating: a plain stream rates as its notes a second, and harder shapes above it") {
    std::mt19937 random(13);
    std::string plain = "1";
    while (plain.size() < 2000)
        plain += {' ', static_cast<char>('1' + (plain.back() - '0' + random() % 3) % 4)};
    const double stream = ratingOf(chartOfDrill(DrillText().add(plain, 180, 1)));
    CHECK_NEAR(stream, 12, 0.5);
    double easier = 0;
    for (const std::string_view rows :
         {std::string_view("1 2 3 4"), kStreamRows, kJumpstreamRows, kHandstreamRows, kChordjackRows}) {
        const double rating = patternsOfRows(rows, 150).rating;
        CHECK(rating > easier);
        easier = rating;
    }
    // A hand that plays every row is as busy with one finger as with two.
    CHECK_NEAR(patternsOfRows("2", 150).rating / easier, 1, 0.1);
    // Twice the notes, and no more to do.
    CHECK(patternsOfRows("12 34", 180).rating < stream);
    CHECK(patternsOfRows("1 3 2 4", 120, 3).rating > patternsOfRows("1 3 2 4", 120).rating);
}

TEST("rating: an easy ending takes little away, and more of the same adds a little") {
    DrillText drill;
    const double alone = ratingOf(chartOfDrill(drill.add(kJumpstreamRows, 180, 16)));
    CHECK_NEAR(ratingOf(chartOfDrill(DrillText(drill).add(kStreamRows, 45, 16))) / alone, 1, 0.02);
    CHECK_NEAR(ratingOf(chartOfDrill(drill.add(kJumpstreamRows, 180, 16))) / alone, 1.02, 0.01);
}

TEST("rating and patterns: mirroring, the order in the file and silence at the start change nothing") {
    std::mt19937 random(14);
    for (int round = 0; round < 60; ++round) {
        std::vector<LooseNote> notes = looseNotes(random);
        const ChartPatterns expected = findPatterns(chartOfLoose(notes));
        for (LooseNote& note : notes) note.lane = kLaneCount - 1 - note.lane;
        checkSamePatterns(findPatterns(chartOfLoose(notes)), expected);
        std::ranges::shuffle(notes, random);
        checkSamePatterns(findPatterns(chartOfLoose(notes)), expected);
        const auto silence = static_cast<int>(random() % 600'000) - 50'000;
        for (LooseNote& note : notes) note = {note.lane, note.start + silence, note.end + silence};
        checkSamePatterns(findPatterns(chartOfLoose(notes)), expected);
    }
}

TEST("rating: faster is never easier, whether the rate or the notes make it so") {
    std::mt19937 random(15);
    for (int round = 0; round < 12; ++round) {
        const Chart chart = chartOfLoose(looseNotes(random));
        double slower = 0;
        for (Rate rate{Rate::kSlowest}; rate.valid(); rate.percent += Rate::kStep) {
            Chart played = chart;
            for (auto& lane : played.timing) {
                for (Note& note : lane) note.start = rate.realTime(note.start);
            }
            const double rating = ratingOf(played);
            CHECK(rating > slower);
            CHECK_NEAR(rating / ratingOf(chart, rate), 1, 0.005);
            slower = rating;
        }
    }
}

TEST("patterns: each note starts in exactly one stretch") {
    std::mt19937 random(16);
    for (int round = 0; round < 60; ++round) {
        std::vector<LooseNote> notes = looseNotes(random);
        // Also chords that are not quite together, and notes that no one could play.
        for (LooseNote& note : notes)
            note.start = note.end = note.start / (round % 4 == 0 ? 80 : 1) + static_cast<int>(random() % 4);
        const Chart chart = chartOfLoose(notes);
        const ChartPatterns found = findPatterns(chart);
        int counted = 0;
        Millis lastEnd = -1;
        for (const Stretch& stretch : found.stretches) {
            std::ptrdiff_t inside = 0;
            for (const auto& lane : chart.timing) {
                inside += std::ranges::count_if(lane, [&](const Note& note) {
                    return note.start >= stretch.span.from && note.start <= stretch.span.to;
                });
            }
            CHECK_EQ(stretch.notes, inside);
            CHECK(stretch.span.from > lastEnd && std::isfinite(stretch.rating + stretch.bpm));
            lastEnd = stretch.span.to;
            counted += stretch.notes;
        }
        CHECK_EQ(counted, chart.noteCount());
        CHECK_NEAR(std::accumulate(found.share.begin(), found.share.end(), 0.0), 1, 1e-5);
        CHECK_EQ(found.rating, ratingOf(chart));
    }
}
