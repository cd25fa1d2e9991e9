// WCAG 2 calls it a flash when relative luminance swings by a tenth, below 0.8. An area is large from a
// quarter of 341 by 256 pixels, on a screen 768 tall.
#include <cmath>

#include "play/autoplay.h"
#include "play/edge_player.h"
#include "render/made_skin.h"

namespace koolkey {
namespace {

using namespace test;

constexpr Size kFlashWindow{214, 120};
constexpr double kLargeArea = 341 * 256 / 4.0 * kFlashWindow.height * kFlashWindow.height / (768 * 768);

double luminanceOf(Color color) {
    static const auto linear = [] {
        std::array<double, 256> table{};
        for (int i = 0; i < 256; ++i)
            table[i] = i <= 10 ? i / 255.0 / 12.92 : std::pow((i / 255.0 + 0.055) / 1.055, 2.4);
        return table;
    }();
    return 0.2126 * linear[color.red()] + 0.7152 * linear[color.green()] + 0.0722 * linear[color.blue()];
}

// Returns how often a large area lights up, in the worst second of a chord on each beat. What lights
// up within three frames counts as one area. The notes are left out: they move, and are the game itself.
int worstFlashRate(Skin skin, const PlayfieldStyle& style, Millis beatMs, Millis lateMs = 0,
                   int chord = kLaneCount) {
    constexpr Millis kFrameMs = 17;
    for (Skin::Lane& lane : skin.lanes) {
        const Picture blank{std::make_shared<const std::vector<Image>>(1, Image({62, 22}))};
        lane.note.frames =
            std::make_shared<const std::vector<Image>>(1, Image({31, roundToInt(31 * lane.note.aspect())}));
        lane.head = lane.body = lane.tail = blank;
    }
    std::vector<PlacedNote> notes;
    for (Millis time = 0; time < 1100; time += beatMs) {
        for (int lane = 0; lane < chord; ++lane) notes.push_back({lane, time});
    }
    Chart chart = chartWith(notes);
    chart.info.mainBpm = 60'000.0 / beatMs;
    chart.barLines = {{.time = 0}, {.time = 4.0 * beatMs}, {.time = 8.0 * beatMs}, {.time = 12.0 * beatMs}};
    chart.placeImages();
    std::vector<LaneEdge> edges = autoplayEdges(chart);
    for (LaneEdge& edge : edges) edge.time += lateMs;
    EdgePlayer player(edges);
    Performance performance(chart);
    BackBuffer buffer(kFlashWindow);
    Playfield playfield(test::graphics(), buffer.bounds(), skin, style);

    struct Swing {
        double extreme = 1;
        bool lit = false;
    };
    std::vector<Swing> swings(static_cast<std::size_t>(buffer.bounds().area()));
    std::array<int, 3> risen{};
    // Light that goes on spreading is one flash, until as much has gone dark again.
    double fallen = kLargeArea;
    std::vector<Millis> flashes;
    int worst = 0;
    for (Millis time = -kFrameMs; time < 1200; time += kFrameMs) {
        player.playTo(performance, time);
        playfield.draw(buffer, performance, time, {.opening = -9000.0});
        risen = {0, risen[0], risen[1]};
        for (const Rect& area : buffer.dirty()) {
            for (int y = area.y; y < area.bottom(); ++y) {
                const std::uint32_t* const row = buffer.canvas().row(y);
                for (int x = area.x; x < area.right(); ++x) {
                    Swing& swing = swings[static_cast<std::size_t>(y) * kFlashWindow.width + x];
                    const double light = luminanceOf({row[x]});
                    const double back = swing.lit ? swing.extreme - light : light - swing.extreme;
                    if (back >= 0.1) swing.lit = !swing.lit;
                    if (back >= 0.1 && swing.lit) ++risen[0];
                    if (back >= 0.1 && !swing.lit) ++fallen;
                    if (back >= 0.1 || back < 0) swing.extreme = light;
                }
            }
        }
        buffer.markClean();
        if (risen[0] + risen[1] + risen[2] < kLargeArea || fallen < kLargeArea) continue;
        risen = {};
        fallen = 0;
        std::erase_if(flashes, [time](Millis earlier) { return earlier <= time - 1000; });
        flashes.push_back(time);
        worst = std::max(worst, static_cast<int>(flashes.size()));
    }
    return worst;
}

}  // namespace

TEST("flashing: the measure catches a skin that strobes, and the setting turns that off") {
    const Skin strobe = skinWith("", {{"lightingN.png", Image({60, 100}, kWhite)}});
    CHECK(worstFlashRate(strobe, {}, 200) > 3);
    CHECK(worstFlashRate(strobe, {.flashes = false}, 200) <= 3);
}

TEST("flashing: no large area lights up more than three times a second, even under chords of four") {
    const Skin bars = builtInSkin(test::graphics(), "bars");
    CHECK(worstFlashRate(bars, {}, 300) <= 3);
    CHECK(worstFlashRate(bars, {}, 70, 25, 2) <= 3);
    for (const std::string_view look : kBuiltInSkins) {
        const Skin skin = builtInSkin(test::graphics(), look);
        // Three at once light the most, since four are dimmed further.
        CHECK(worstFlashRate(skin, {}, 200, 0, 3) <= 3);
        CHECK(worstFlashRate(skin, {.laneWidth = 200}, 200) <= 3);
    }
}

TEST("flashing: the pulse is on the beat, and keeps to three a second at any tempo and speed") {
    for (const double bpm : {40.0, 120.0, 176.0, 181.0, 222.0, 500.0, 700.0, 9000.0}) {
        for (const double speed : {0.5, 1.0, 4.0}) {
            Chart chart;
            chart.info.mainBpm = bpm;
            // The bars have three beats, then four, then a tempo of their own.
            for (double time = 0; time < 4000 * speed;) {
                chart.barLines.push_back({.time = time});
                time += std::array{3, 4, 1}[chart.barLines.size() % 3] * 60'000 / bpm +
                        (chart.barLines.size() % 3 == 2 ? 77 : 0);
            }
            double last = -1000;
            double before = 0;
            for (double real = 0; real < 4000; real += 2) {
                const double strength = beatPulseAt(chart, real * speed, speed);
                if (std::exchange(before, strength) < strength)
                    REQUIRE(real - std::exchange(last, real) > 1000 / 3.0);
            }
        }
    }
    Chart steady;
    steady.info.mainBpm = 120;
    steady.barLines = {{.time = 100}, {.time = 2100}};
    CHECK(beatPulseAt(steady, 599, 1) == 0 && beatPulseAt(steady, 601, 1) == 1);
    CHECK(beatPulseAt(steady, 651, 2) == 0 && beatPulseAt(steady, 1101, 2) == 1);
}

}  // namespace koolkey
