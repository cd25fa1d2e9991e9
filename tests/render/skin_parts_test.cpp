#include "render/made_skin.h"

namespace koolkey {
namespace {

using namespace test;

Image twoHalves(Size size, Color upper, Color lower) {
    Image image(size);
    Canvas(image).fill({0, 0, size.width, size.height / 2}, upper);
    Canvas(image).fill({0, size.height / 2, size.width, size.height / 2}, lower);
    return image;
}

}  // namespace

TEST("each lane has its own body style") {
    const Skin skin =
        skinWith("NoteBodyStyle: Stretch\nNoteBodyStyle3: 1\nNoteImage0T: blank\nNoteImage3T: blank",
                 {{"mania-note1L.png", cappedBody(100)}});
    const Image frame = frameOf(skin, plainStyle(), chartWith({{0, 1000, 1600}, {3, 1000, 1600}}), 900);
    CHECK(frame.row(80)[450] == kYellow.argb && frame.row(155)[450] == kGreen.argb);
    CHECK(frame.row(80)[750] == kGreen.argb && frame.row(155)[750] == kYellow.argb);
}

TEST("scrolling up, each part of each lane is flipped or not as skin.ini says") {
    const Image marked = twoHalves({100, 32}, kRed, kBlue);
    const Skin skin = skinWith(
        "UpsideDown: 1\nNoteFlipWhenUpsideDown2: 0\nNoteFlipWhenUpsideDown2L: 0\nNoteFlipWhenUpsideDown2T: "
        "0\n"
        "KeyFlipWhenUpsideDown2: 0\nKeyFlipWhenUpsideDown2D: 1",
        {{"mania-note2.png", marked}, {"mania-note2L.png", marked}, {"mania-key2.png", marked}});
    const Chart chart = chartWith({{1, 1200}, {2, 1200}, {1, 1300, 1600}, {2, 1300, 1600}});
    const Image frame = frameOf(skin, plainStyle(), chart, 1000);
    // Near the top of the key, the note, the head and the body.
    for (const int y : {10, 365, 465, 520}) {
        CHECK_EQ(frame.row(y)[590], kBlue.argb);
        CHECK_EQ(frame.row(y)[690], kRed.argb);
    }
    CHECK(frame.row(765)[590] == kRed.argb && frame.row(765)[690] == kBlue.argb);
    CHECK_EQ(frameOf(skin, plainStyle(), chart, 1000, {{900, 2, true}}).row(10)[690], kBlue.argb);
}

TEST("a body meets its tail and its head without a gap or an overlap, at any size") {
    const Color glass = kGreen.faded(0.5);
    const Skin skin = skinWith("", {{"mania-note1L.png", Image({8, 8}, glass)},
                                    {"mania-note1H.png", twoHalves({64, 64}, kTransparent, glass)}});
    const Chart chart = chartWith({{0, 1000, 1400}});
    for (const int laneWidth : {51, 100, 133}) {
        for (const bool upscroll : {false, true}) {
            PlayfieldStyle style = plainStyle();
            style.laneWidth = laneWidth;
            style.upscroll = upscroll;
            const Image frame = frameOf(skin, style, chart, 900);
            const int x = 640 - 3 * laneWidth / 2;
            int rows = 0;
            for (int y = 4; y < 960; ++y) rows += frame.row(y)[x] == frame.row(480)[x] ? 1 : 0;
            CHECK_EQ(rows, 400 + laneWidth);
        }
    }
}

TEST("only the game's own holds brighten while they are held") {
    const Color dull = Color::rgb(0x305070);
    const Skin skin =
        skinWith("", {{"mania-note1L.png", Image({8, 8}, dull)}, {"mania-note1T.png", Image({8, 8}, dull)}});
    const Chart chart = chartWith({{0, 1000, 1600}, {1, 1000, 1600}});
    const Image coming = frameOf(skin, plainStyle(), chart, 990);
    const Image held = frameOf(skin, plainStyle(), chart, 1010, {{1000, 0, true}, {1000, 1, true}});
    CHECK(held.row(400)[490] == dull.argb && held.row(120)[490] == dull.argb);
    CHECK(Color{held.row(400)[590]}.blue() > Color{coming.row(400)[590]}.blue() + 40);
}

TEST("naming an absent picture hides a part that one can play without") {
    const auto frameNaming = [](const std::string& name) {
        std::string mania;
        for (const char* key : {"StageLeft", "StageRight", "StageHint", "StageLight", "LightingN",
                                "LightingL", "KeyImage0", "KeyImage1", "KeyImage1D"})
            mania += key + (": " + name + "\n");
        return frameOf(skinWith(mania, {{"mania-key2D.png", Image({8, 8}, kRed)}}), {},
                       chartWith({{1, 1000, 2000}}), 1020, {{1000, 1, true}});
    };
    CHECK_EQ(extentOfChange(frameNaming("gone"), frameNaming("blank")), Rect{});
}

TEST("a skin may name one of osu!'s own pictures without holding it") {
    const Skin skin =
        skinWith("StageHint: Mania-Stage-Hint\nKeyImage0: mania-keyS\nNoteImage1: mania-note1", {});
    CHECK(skin.warnings.empty());
    CHECK(skin.stageHint.builtIn() && skin.lanes[0].key.builtIn() && skin.lanes[1].note.builtIn());
}

TEST("lanes overlap, and may change places, within a centred stage") {
    const auto lanesAt = [](const std::string& spacing) {
        const Skin skin = skinWith("Colour1: 255,0,0\nColour4: 0,0,255\nColumnSpacing: " + spacing, {});
        const Image frame = frameOf(skin, plainStyle(), chartWith({{0, 9000}}), 0);
        return std::pair{extentOf(frame, kRed), extentOf(frame, kBlue)};
    };
    CHECK(lanesAt("-10,-10,-10") == std::pair{Rect{470, 4, 80, 956}, Rect{710, 4, 100, 956}});
    CHECK(lanesAt("-100,-100,-100") == std::pair{Rect{740, 4, 100, 956}, Rect{440, 4, 100, 956}});
}

TEST("a skin can move combo and judgement off the screen, but not what the player has turned on") {
    const Skin skin = skinWith("ComboPosition: 700\nScorePosition: -90", {});
    const auto changeByHit = [&](const PlayfieldStyle& style) {
        const auto stageAfter = [&](const std::vector<LaneEdge>& edges) {
            Image frame = frameOf(skin, style, chartWith({{0, 1000}}), 1300, edges);
            return Canvas(frame).clipped({540, 4, 300, 956}).toImage();
        };
        return extentOfChange(stageAfter({}), stageAfter({{1000, 0, true}}));
    };
    CHECK(changeByHit(plainStyle()).empty());
    for (const bool errorBar : {true, false}) {
        PlayfieldStyle style = plainStyle();
        style.hidden[HudPart::ErrorBar] = !errorBar;
        style.ownJudgementWords = !errorBar;
        CHECK(!changeByHit(style).empty());
    }
}

}  // namespace koolkey
