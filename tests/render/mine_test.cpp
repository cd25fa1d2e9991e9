#include "render/made_skin.h"
#include "render/mine_view.h"

namespace koolkey {
namespace {

using namespace test;

Chart farNote() {
    return chartWith({{3, 90'000}});
}

Image smallFrameOf(const Skin& skin, const PlayfieldStyle& style, const Chart& chart, Millis time) {
    return frameOf(skin, style, chart, time, {}, {280, 360});
}

// What the mines add to a frame.
Rect extentOfMines(const Skin& skin, const PlayfieldStyle& style, const std::vector<PlacedNote>& mines,
                   Millis time, const std::vector<LaneEdge>& edges = {}) {
    return extentOfChange(frameOf(skin, style, farNote(), time, edges),
                          frameOf(skin, style, withMines(farNote(), mines), time, edges));
}

// A hold and a mine in each lane, and a bar line, every 3 ms.
Chart crowdedChart(double speed) {
    Chart chart;
    for (Millis time = 0; time < 12'000; time += 3) {
        for (int lane = 0; lane < kLaneCount; ++lane) {
            chart.timing[lane].push_back({.start = time, .end = time + 1, .hold = true});
            chart.mines[lane].push_back({.time = time + 2});
        }
        chart.barLines.push_back({.time = 1.0 * time});
    }
    chart.scroll.addSpeed(0, speed);
    chart.placeImages();
    return chart;
}

}  // namespace

TEST("a mine lies where a note of its time would, in every skin and either direction") {
    Image padded({100, 100});
    Canvas(padded).fill({0, 10, 100, 30}, kRed);
    const Skin own = skinWith("NoteFlipWhenUpsideDown: 0", {{"mania-note2.png", padded}});
    for (const Skin& skin : {builtInSkin(test::graphics(), "bars"), builtInSkin(test::graphics(), "circles"),
                             builtInSkin(test::graphics(), "arrows"), own}) {
        for (const bool upscroll : {false, true}) {
            PlayfieldStyle style = plainStyle();
            style.upscroll = upscroll;
            const Image empty = smallFrameOf(skin, style, farNote(), 700);
            const Rect note = extentOfChange(empty, smallFrameOf(skin, style, chartWith({{1, 1000}}), 700));
            const Rect mine =
                extentOfChange(empty, smallFrameOf(skin, style, withMines(farNote(), {{1, 1000}}), 700));
            CHECK_NEAR(mine.centerX(), note.centerX(), 1);
            CHECK_NEAR(mine.centerY(), note.centerY(), 1);
            CHECK(mine.width > note.width / 2 && mine.width < note.width);
        }
    }
}

TEST("a mine comes out from under the lane cover, and scrolls past if left alone") {
    const Skin skin = skinWith("", {{"mania-note1.png", redNote()}});
    PlayfieldStyle style = plainStyle();
    style.laneCover = 50;
    CHECK_EQ(extentOfMines(skin, style, {{0, 1000}}, 600).y, 400);
    CHECK_NEAR(extentOfMines(skin, style, {{0, 1000}}, 1190).y, 990 - 10 - 36, 1);
    style.upscroll = true;
    CHECK_EQ(extentOfMines(skin, style, {{0, 1000}}, 600).bottom(), 560);
}

TEST("a mine that goes off vanishes, and is marked briefly even without flashes") {
    const Skin skin = skinWith("", {{"mania-note1.png", redNote()}});
    PlayfieldStyle style = plainStyle();
    style.scrollSpeed /= 4;
    const std::vector<LaneEdge> press{{900, 0, true}};
    const Rect word = extentOfMines(skin, style, {{0, 1000}}, 1100, press);
    CHECK(word.contains(490, 790) && word.height < 30);
    style.flashes = true;
    const Rect burst = extentOfMines(skin, style, {{0, 1000}}, 1100, press);
    CHECK(burst.contains(490, 790) && burst.height > 100);
    CHECK(extentOfMines(skin, style, {{0, 1000}}, 1460, press).empty());
    const Rect neighbour = extentOfMines(skin, style, {{0, 1000}, {1, 1000}}, 1460, press);
    CHECK(neighbour.x >= 540 && neighbour.contains(590, 905));
}

TEST("where the scroll stands still, what is to come shows over what has passed") {
    const Skin skin = skinWith("", {{"mania-note1.png", redNote()}});
    const auto frameAtRest = [&](Chart chart) {
        chart.scroll.addSpeed(0, 0.001);
        chart.placeImages();
        return frameOf(skin, plainStyle(), chart, 700, {{50, 1, true}, {150, 1, false}});
    };
    CHECK_EQ(extentOf(frameAtRest(chartWith({{0, 100}, {0, 900}})), kRed), Rect{440, 780, 100, 20});
    CHECK(extentOfChange(frameAtRest(withMines(farNote(), {{1, 100}})),
                         frameAtRest(withMines(farNote(), {{1, 100}, {1, 900}})))
              .contains(590, 785));
}

TEST("at any speed of scroll, a crowd makes a bounded number of stamps, which reach the top") {
    const Skin skin = builtInSkin(test::graphics(), "bars");
    const PlayfieldStyle style = plainStyle();
    const StageLayout layout(kStageSize, skin.ini, style);
    SpriteMaker maker(kStageSize);
    const NoteView notes(layout, skin, style, maker);
    WordArt words(test::graphics());
    const MineView mines(layout, skin, style, notes, maker, words);
    for (const double speed : {0.001, 0.1, 1.0, 1000.0}) {
        const Chart chart = crowdedChart(speed);
        Performance performance(chart);
        performance.advanceTo(3002);
        const ScrollWindow window(layout, style.scrollSpeed, chart.scroll.positionAt(3002));
        Scene scene(kStageSize, layout.laneEdges());
        notes.showBarLines(scene, chart, window);
        mines.showMines(scene, performance, window);
        const std::size_t firstNote = scene.count();
        const NoteView::Moment moment{performance, window, 3002};
        const PerLane<NoteView::Shown> shown = notes.notesShown(moment);
        notes.showHolds(scene, moment, shown);
        notes.showHeads(scene, moment, shown);
        CHECK(firstNote >= 4 && firstNote < 600);
        CHECK(scene.count() < (speed < 0.01 ? 100U : 3500U));
        if (speed == 0.1 || speed == 1) CHECK_EQ(scene.extentFrom(firstNote).y, 0);
    }
}

TEST("the word BREAK is gone before a note or a mine reaches it") {
    const Skin skin = builtInSkin(test::graphics(), "bars");
    for (const bool upscroll : {false, true}) {
        PlayfieldStyle style = plainStyle();
        style.upscroll = upscroll;
        for (const Chart& plain : {chartWith({{1, 1000}}), withMines(farNote(), {{1, 1000}})}) {
            Chart resting = plain;
            resting.breaks = {{0, 2000}};
            const auto shownAt = [&](Millis time) {
                return !extentOfChange(smallFrameOf(skin, style, plain, time),
                                       smallFrameOf(skin, style, resting, time))
                            .empty();
            };
            CHECK(shownAt(500) && !shownAt(770) && !shownAt(820));
        }
    }
}

}  // namespace koolkey
