#include "render/canvas.h"

#include <numbers>
#include <random>

#include "render/back_buffer.h"
#include "render/pictures.h"
#include "render/scene.h"
#include "render/sprite_maker.h"
#include "support/harness.h"

namespace koolkey {
namespace {

using test::extentOf;

double coveredArea(const Image& image) {
    double area = 0;
    for (const std::uint32_t pixel : std::span(image.row(0), image.row(image.height())))
        area += Color{pixel}.alpha() / 255.0;
    return area;
}

template <class Draw>
double areaDrawnBy(Draw draw) {
    Image image({100, 100});
    draw(Canvas(image));
    return coveredArea(image);
}

Rect randomRect(std::mt19937& random, int range) {
    const auto next = [&] { return static_cast<int>(random() % range); };
    return {next() - range / 4, next() - range / 4, next() / 2, next() / 2};
}

}  // namespace

TEST("a fill stays within the clip, and blends by its alpha") {
    Image image({20, 10}, kBlack);
    Canvas(image).clipped({3, 2, 9, 5}).fill({-5, 4, 100, 100}, Color::of(255, 128, 0, 128));
    CHECK_EQ(extentOf(image, Color::of(128, 64, 0)), Rect{3, 4, 9, 3});
    Canvas(image).part({15, 5, 50, 50}).fill({-2, 1, 100, 2}, test::kBlue);
    CHECK_EQ(extentOf(image, test::kBlue), Rect{15, 6, 5, 2});
}

TEST("shapes cover the area that geometry gives them") {
    constexpr double kPi = std::numbers::pi;
    const auto rounded = [](double width, double height, double radius) {
        return width * height - (4 - kPi) * radius * radius;
    };
    const std::array<PointF, 3> triangle{{{10, 10}, {90, 20}, {30, 80}}};
    const std::array<PointF, 3> reversed{triangle[2], triangle[1], triangle[0]};
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.fillCircle({50.3, 50}, 30, kWhite); }), kPi * 900, 3);
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.fillCircle({0, 0}, 30, kWhite); }), kPi * 225, 3);
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.outlineCircle({50, 50}, 30, 2, kWhite); }), kPi * (900 - 784), 3);
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.fillRounded({5, 5, 81, 40}, 10, kWhite); }), rounded(81, 40, 10),
               3);
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.outlineRounded({5, 5, 81, 40}, 10, 1.5, kWhite); }),
               rounded(81, 40, 10) - rounded(78, 37, 8.5), 3);
    CHECK_NEAR(areaDrawnBy([](Canvas c) { c.line({10, 10}, {70, 90}, 4, kWhite); }), 400 + kPi * 4, 3);
    CHECK_NEAR(areaDrawnBy([&](Canvas c) { c.fillPolygon(triangle, kWhite); }), 2700, 4);
    CHECK_NEAR(areaDrawnBy([&](Canvas c) { c.fillPolygon(reversed, kWhite); }), 2700, 4);
}

TEST("a rounded shape of any size is symmetrical, and a clip changes none of the pixels that it leaves") {
    std::mt19937 random(3);
    for (int round = 0; round < 200; ++round) {
        const Size size{1 + static_cast<int>(random() % 190), 1 + static_cast<int>(random() % 190)};
        const double radius =
            std::min({static_cast<double>(random() % 400) / 4, size.width / 2.0, size.height / 2.0});
        const double thickness = static_cast<double>(1 + random() % 400) / 4;
        const Rect clip = randomRect(random, 200);
        Image whole(size);
        Image clipped(size);
        Canvas(whole).outlineRounded(whole.bounds(), radius, thickness, kWhite);
        Canvas(clipped).clipped(clip).outlineRounded(whole.bounds(), radius, thickness, kWhite);
        int wrong = 0;
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const std::uint32_t pixel = whole.row(y)[x];
                if (pixel != whole.row(size.height - 1 - y)[size.width - 1 - x]) ++wrong;
                if (clipped.row(y)[x] != (clip.contains(x, y) ? pixel : 0)) ++wrong;
            }
        }
        CHECK_EQ(wrong, 0);
        Canvas(whole).fillRounded(whole.bounds(), radius, kWhite);
        CHECK_NEAR(coveredArea(whole), size.width * size.height - (4 - std::numbers::pi) * radius * radius,
                   4 + radius * 2);
    }
}

TEST("gradients run from one colour to the other") {
    Image image({601, 3}, kBlack);
    Canvas(image).horizontalGradient(image.bounds(), test::kRed, test::kBlue);
    CHECK(image.row(1)[0] == test::kRed.argb && image.row(1)[600] == test::kBlue.argb);
    CHECK_EQ(image.row(2)[300], 0xFF800080);
    Canvas(image).verticalGradient(image.bounds(), kWhite, kTransparent);
    CHECK(image.row(0)[0] == kWhite.argb && image.row(2)[0] == test::kRed.argb);
    CHECK_EQ(image.row(1)[0], 0xFFFF8080);
}

TEST("scaling averages, keeps flat colour exact, and covers from the middle") {
    Image stripes({64, 4}, kBlack);
    for (int x = 0; x < 64; x += 2) Canvas(stripes).fill({x, 0, 1, 4}, kWhite);
    CHECK_NEAR(Color{scaled(stripes, {8, 1}).row(0)[4]}.red(), 127.5, 1);
    const Color flat = Color::of(17, 99, 201);
    for (const Size size : {Size{1, 1}, Size{7, 90}, Size{131, 3}})
        CHECK(scaled(Image({37, 23}, flat), size) == Image(size, flat));
    Image wide({30, 10}, test::kRed);
    Canvas(wide).fill({10, 0, 10, 10}, test::kGreen);
    CHECK(scaledToCover(wide, {25, 25}) == Image({25, 25}, test::kGreen));
}

TEST("a sprite draws what blending its image draws") {
    std::mt19937 random(3);
    for (int round = 0; round < 100; ++round) {
        Image shape({61, 17});
        for (const Color color : {test::kRed, test::kGreen.faded(0.4), test::kBlue})
            Canvas(shape).fill(randomRect(random, 70).inset(-9, 0), color);
        if (round % 3 == 0) Canvas(shape).horizontalGradient({5, 2, 50, 9}, test::kRed, kTransparent);
        if (round % 5 == 0) shape = asAddedLight(shape);
        const Color tint = round % 2 == 0 ? kWhite : test::kYellow.faded(0.7);
        const Rect clip = randomRect(random, 40).inset(-15);
        Image expected({70, 30}, Color::rgb(0x345678));
        Image actual = expected;
        Canvas(expected).clipped(clip).blend(shape, -3, 5, tint);
        const Sprite sprite(shape);
        Stamp{&sprite, shape.bounds().moved(-3, 5), tint}.draw(Canvas(actual).clipped(clip));
        CHECK(actual == expected);
    }
}

TEST("the dirty grid covers every marked pixel, and none twice") {
    std::mt19937 random(4);
    DirtyGrid grid({203, 101}, std::array{17, 90, 500});
    for (int round = 0; round < 50; ++round) {
        Image marked({203, 101});
        for (int i = 0; i < 6; ++i) {
            const Rect area = randomRect(random, 200);
            grid.mark(area);
            Canvas(marked).fill(area, test::kRed);
        }
        Image taken(marked.size());
        std::int64_t total = 0;
        for (const Rect& area : grid.take()) {
            Canvas(marked).fill(area, kBlack);
            Canvas(taken).fill(area, kBlack);
            total += area.area();
        }
        CHECK(extentOf(marked, test::kRed).empty());
        CHECK_NEAR(coveredArea(taken), static_cast<double>(total), 0.5);
        CHECK(grid.take().empty());
    }
}

TEST("a back buffer presents what is dirty, and nothing far from it") {
    Image window;
    BackBuffer buffer(std::make_unique<test::MirroredSurface>(Size{800, 600}, window));
    buffer.present();
    CHECK(buffer.dirty().empty());
    buffer.canvas().fill(buffer.bounds(), test::kRed);
    buffer.markDirty({10, 10, 20, 20});
    buffer.markDirty({30, 10, 20, 20});
    buffer.markDirty({790, 590, 50, 50});
    CHECK_EQ(buffer.dirty().size(), 2);
    buffer.present();
    CHECK_EQ(extentOf(Canvas(window).clipped({0, 0, 700, 500}).toImage(), test::kRed), Rect{10, 10, 40, 20});
    CHECK_EQ(window.row(599)[799], test::kRed.argb);
}

}  // namespace koolkey
