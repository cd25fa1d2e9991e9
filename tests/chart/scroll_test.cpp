#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

Chart timedChart(const std::string& points, const std::string& objects = tapLine(0, 10'000)) {
    return *parseOsu(mapText(objects, "[TimingPoints]\n" + points));
}

double speedAt(const Chart& chart, double time) {
    return chart.scroll.positionAt(time + 1) - chart.scroll.positionAt(time);
}

std::vector<double> barTimes(const Chart& chart) {
    std::vector<double> times;
    times.reserve(chart.barLines.size());
    for (const BarLine& line : chart.barLines) times.push_back(line.time);
    return times;
}

}  // namespace

TEST("position is the integral of speed") {
    ScrollMap scroll;
    CHECK_EQ(scroll.positionAt(-5), -5.0);
    scroll.addSpeed(100, 2);
    scroll.addSpeed(200, 2);
    scroll.addSpeed(300, 0.5);
    CHECK_EQ(scroll.points().size(), 2);
    for (const auto& [time, position] : {std::pair{0.0, -100.0}, {100, 100}, {300, 500}, {500, 600}}) {
        CHECK_EQ(scroll.positionAt(time), position);
    }
}

TEST("speed is velocity times the main beat over the beat, and a red line resets velocity") {
    const Chart chart =
        timedChart("0,500\n1000,-50,4,1,0,100,0,0\n2000,250\n2500,-400,4,1,0,100,0,0\n3000,500");
    for (const auto& [time, speed] :
         {std::pair{-500, 1.0}, {500, 1}, {1500, 2}, {2200, 2}, {2700, 0.5}, {4000, 1}}) {
        CHECK_NEAR(speedAt(chart, time), speed, 1e-9);
    }
    CHECK_NEAR(chart.images[0][0].head, 11'250, 1e-6);
}

TEST("at one time the first red and the last green count, in either order") {
    const std::string green = "5000,-50,4,1,0,100,0,0\n5000,-25,4,1,0,100,0,0\n";
    const std::string red = "5000,250\n5000,100\n";
    CHECK_NEAR(speedAt(timedChart("0,500\n" + green + red), 6000), 8, 1e-9);
    CHECK_NEAR(speedAt(timedChart(red + green + "0,500"), 6000), 8, 1e-9);
}

TEST("extreme timing points are clamped, and NaN is a green line of speed 1") {
    const Chart chart = timedChart(
        "0,600\n1000,-1,4,1,0,100,0,0\n2000,NaN,4,1,0,100,0,0\n3000,-1e9,4,1,0,100,0,0\n3500,NaN\n4000,0."
        "001\n4100,600");
    for (const auto& [time, speed] : {std::pair{1500, 10.0}, {2500, 1}, {3700, 0.01}, {4050, 100}}) {
        CHECK_NEAR(speedAt(chart, time), speed, 1e-6);
    }
    CHECK_EQ(chart.warnings.size(), 1);
}

TEST("the main BPM lasts longest, and points after the last note are ignored") {
    CHECK_NEAR(timedChart("4000,500\n5000,250").info.mainBpm, 120, 1e-9);
    CHECK_NEAR(timedChart("4000,500\n4999,250").info.mainBpm, 240, 1e-9);
    CHECK_NEAR(timedChart("0,500\n6000,250\n20000,100").info.mainBpm, 240, 1e-9);
    const Chart chart = timedChart("0,500\n10001,100");
    CHECK_NEAR(speedAt(chart, 20'000), 1, 1e-9);
    CHECK_NEAR(speedAt(timedChart(""), 0), 1, 1e-9);
}

TEST("bar lines follow the meter, may omit the first, and are capped") {
    CHECK(barTimes(timedChart("0,500\n4000,1000,3,1,0,100,1,8")) ==
          std::vector<double>{0, 2000, 7000, 10'000});
    CHECK_EQ(timedChart("-2000000000,6,1", tapLine(0, 10'000'000)).barLines.size(), 10'001);
}

TEST("a note knows its division of the beat") {
    std::string objects;
    for (const int time : {400, 1000, 1038, 1050, 1075, 1100, 1150, 1200, 1299, 1311})
        objects += tapLine(0, time);
    const Chart chart = timedChart("1000,600", objects);
    std::vector<int> divisions;
    for (const NoteImage& image : chart.images[0]) divisions.push_back(image.division);
    CHECK(divisions == std::vector{1, 1, 16, 12, 8, 6, 4, 3, 2, 0});
}

TEST("density is notes a second") {
    const Chart chart =
        timedChart("", tapLine(0, 1000) + tapLine(1, 1000) + tapLine(0, 2999) + tapLine(0, 5000));
    CHECK(noteDensity(chart, 2) == std::vector{1.5F, 0.5F});
}
