#include "render/made_skin.h"

namespace koolkey {
namespace {

using namespace test;

constexpr Size kHudWindow{640, 360};

// With something to show in every part.
Image hudFrame(const Skin& skin, const PlayfieldStyle& style, Size size = kHudWindow) {
    const Chart chart = chartWith({{0, 100}, {1, 9000}});
    Performance performance(chart, {.lifeGauge = true});
    performance.apply({125, 0, true});
    performance.advanceTo(250);
    BackBuffer buffer(size);
    Playfield(test::graphics(), buffer.bounds(), skin, style)
        .draw(buffer, performance, 250, {.title = "Title", .pace = 1.0});
    return buffer.canvas().toImage();
}

Rect inkOfPart(const Skin& skin, PlayfieldStyle style, HudPart part, Size size = kHudWindow) {
    const Image with = hudFrame(skin, style, size);
    style.hidden[part] = true;
    return extentOfChange(with, hudFrame(skin, style, size));
}

HudLayout hudOf(const Skin& skin, const PlayfieldStyle& style, Size size = kHudWindow) {
    return {StageLayout(size, skin.ini, style), skin, style};
}

}  // namespace

TEST("display: each part can be hidden, moved and resized, and is drawn inside its frame") {
    const Skin skin = builtInSkin(test::graphics(), "bars");
    for (const HudPart part : kHudParts) {
        PlayfieldStyle style;
        const Rect standard = inkOfPart(skin, style, part);
        REQUIRE(!standard.empty());
        if (part == HudPart::ErrorBar) continue;
        const int down = standard.centerY() < 180 ? 100 : -100;
        style.hud[part].y = down;
        const Rect moved = inkOfPart(skin, style, part);
        // The faint edge of a rim shows on some backgrounds only.
        CHECK_NEAR(moved.x, standard.x, 1);
        CHECK_NEAR(moved.y, standard.y + down * 0.36, 1);
        CHECK_NEAR(moved.width, standard.width, 1);
        style.hud[part] = {4000, -4000, 180};
        const Rect large = inkOfPart(skin, style, part);
        const Rect frame = hudOf(skin, style)[part].area;
        CHECK_NEAR(large.height, 1.8 * standard.height, 5);
        CHECK_EQ(large.intersection(frame.inset(-2)), large);
        CHECK(frame.right() == kHudWindow.width && frame.y == 0);
    }
}

TEST("display: a place means the same in a window of any size, and turns over with the stage") {
    const Skin skin = builtInSkin(test::graphics(), "bars");
    PlayfieldStyle style;
    for (const HudPart part : {HudPart::Score, HudPart::Combo}) {
        style.hud[part] = hudOf(skin, style).placeAt(part, 200, 90);
        CHECK_NEAR(hudOf(skin, style, {1920, 1080})[part].x, 600, 3);
        CHECK_NEAR(hudOf(skin, style, {1920, 1080})[part].y, 270, 3);
    }
    style.upscroll = true;
    CHECK_EQ(hudOf(skin, style)[HudPart::Combo].y, 270);
    CHECK_EQ(hudOf(skin, style)[HudPart::Score].y, 90);
}

TEST(
    "display: the hit-error bar is on the deck, unless a stored layout has moved it from under the "
    "judgement") {
    const Skin skin = builtInSkin(test::graphics(), "bars");
    constexpr Size kWide{960, 480};
    PlayfieldStyle style;
    const auto barOf = [&] { return hudOf(skin, style, kWide)[HudPart::ErrorBar]; };
    CHECK_EQ(barOf().y, 466);
    style.hud[HudPart::ErrorBar] = {50, 100, 150};
    CHECK(barOf().x == 480 + 24 && barOf().y == 260 + 48);
    const Rect ink = inkOfPart(skin, style, HudPart::ErrorBar, kWide);
    CHECK(!ink.empty() && ink.intersection(barOf().area.inset(-2)) == ink);
    for (const int y : {260, 100, 466}) {
        style.hud[HudPart::ErrorBar] = hudOf(skin, style, kWide).placeAt(HudPart::ErrorBar, 480, y);
        CHECK_NEAR(barOf().y, y, 1);
    }
    // It goes beside the stage when the receptors take its room.
    style = {.hitPosition = 70};
    CHECK(barOf().area.right() < 480 - 124);
}

TEST("display: the judgement keeps off the receptors, wherever they are and whichever way notes go") {
    for (const std::string_view look : kBuiltInSkins) {
        const Skin skin = builtInSkin(test::graphics(), look);
        for (int variant = 0; variant < 12; ++variant) {
            const PlayfieldStyle style{.upscroll = variant % 2 == 1,
                                       .hitPosition = std::array{-160, -120, 0}[variant % 3],
                                       .laneWidth = variant < 6 ? 100 : 160,
                                       .noteSize = variant < 6 ? 100 : 130};
            const StageLayout stage(kHudWindow, skin.ini, style);
            const Rect note = extentOfChange(frameOf(skin, style, chartWith({{1, 9000}}), 0, {}, kHudWindow),
                                             frameOf(skin, style, chartWith({{1, 0}}), 0, {}, kHudWindow));
            const Rect receptors = stage.oriented(Rect::between(0, stage.oriented(note).y, 640, 360));
            const HudLayout hud(stage, skin, style);
            for (const HudPart part : {HudPart::Judgement, HudPart::Combo})
                CHECK(!hud[part].area.overlaps(receptors));
            CHECK(!hud[HudPart::ErrorBar].area.overlaps({0, note.y, 640, note.height}));
        }
    }
    const Skin low = skinWith("ScorePosition: 395", {});
    CHECK(inkOfPart(low, {.upscroll = true}, HudPart::Judgement).y > 60);
}

TEST("note size: a round note keeps its middle, and a bar its lower edge and width") {
    for (const std::string_view look : {"bars", "circles"}) {
        const Skin skin = builtInSkin(test::graphics(), look);
        const auto noteAt = [&](int size) {
            PlayfieldStyle style = plainStyle();
            style.noteSize = size;
            return extentOfChange(frameOf(skin, style, chartWith({{1, 9000}}), 0),
                                  frameOf(skin, style, chartWith({{1, 300}}), 0));
        };
        const Rect standard = noteAt(100);
        for (const int size : {50, 150}) {
            const Rect note = noteAt(size);
            CHECK_NEAR(note.height, standard.height * size / 100.0, 2);
            CHECK_NEAR(note.width, standard.width * (look == "bars" ? 1 : size / 100.0), 2);
            CHECK_NEAR(note.centerX(), standard.centerX(), 1);
            CHECK_NEAR(
                look == "bars" ? note.bottom() - standard.bottom() : note.centerY() - standard.centerY(), 0,
                1);
        }
    }
}

}  // namespace koolkey
