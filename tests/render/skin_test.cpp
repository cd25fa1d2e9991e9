#include "render/made_skin.h"

namespace koolkey {

using namespace test;

TEST("lanes have the widths, spacing, colours and lines that skin.ini asks for") {
    const Skin skin = skinWith(
        "ColumnWidth: 20,30,40,50\nColumnSpacing: 0,10,0\nColour2: 255,0,0\nColour3: 0,255,0\n"
        "ColumnLineWidth: 8,0,0,0,0\nColourColumnLine: 0,0,255\n"
        "JudgementLine: 1\nColourJudgementLine: 255,255,0",
        {});
    CHECK(skin.warnings.empty());
    const Image frame = frameOf(skin, plainStyle(), chartWith({{0, 9000}}), 0);
    CHECK_EQ(extentOf(frame, kRed), Rect::between(530, 4, 590, 960));
    CHECK_EQ(extentOf(frame, kGreen), Rect::between(610, 4, 690, 960));
    CHECK_EQ(extentOf(frame, kBlue), Rect::between(485, 4, 495, 800));
    CHECK_EQ(extentOf(frame, kYellow), Rect{490, 800, 300, 1});
}

TEST("a note's lower edge reaches the hit position at its time, whatever the player has set") {
    const Skin skin = skinWith("NoteImage2: NOTES\\Red", {{"notes/red.PNG", redNote()}});
    const Chart chart = chartWith({{2, 1000}});
    const auto noteAt = [&](Millis time, auto change) {
        PlayfieldStyle style = plainStyle();
        change(style);
        return extentOf(frameOf(skin, style, chart, time), kRed);
    };
    CHECK_EQ(noteAt(1000, [](PlayfieldStyle&) {}), Rect{640, 780, 100, 20});
    CHECK_EQ(noteAt(210, [](PlayfieldStyle&) {}), Rect{640, 4, 100, 6});
    CHECK_EQ(noteAt(900, [](PlayfieldStyle& s) { s.scrollSpeed *= 2; }), Rect{640, 580, 100, 20});
    CHECK_EQ(noteAt(900, [](PlayfieldStyle& s) { s.upscroll = true; }), Rect{640, 260, 100, 20});
    CHECK_EQ(noteAt(1000, [](PlayfieldStyle& s) { s.hitPosition = -50; }), Rect{640, 680, 100, 20});
    CHECK_EQ(noteAt(1000, [](PlayfieldStyle& s) { s.laneWidth = 150; }), Rect{640, 770, 150, 30});
    CHECK_EQ(noteAt(605, [](PlayfieldStyle& s) { s.laneCover = 50; }), Rect{640, 400, 100, 5});
}

TEST("notes follow scroll changes") {
    Chart chart = chartWith({{0, 5000}});
    chart.scroll.addSpeed(0, 0.1);
    chart.scroll.addSpeed(4900, 2);
    chart.placeImages();
    const Image frame = frameOf(skinWith("", {{"mania-note1.png", redNote()}}), plainStyle(), chart, 900);
    CHECK_EQ(extentOf(frame, kRed).bottom(), 800 - 400 - 200);
}

TEST("a hold has a head, a body and a flipped tail, and changes when held or dropped") {
    Image tail({100, 20});
    Canvas(tail).fill({0, 15, 100, 5}, kBlue);
    const Color body = Color::rgb(0x008000);
    const Skin skin = skinWith("", {{"mania-note1H.png", redNote()},
                                    {"mania-note1L.png", Image({8, 8}, body)},
                                    {"mania-note1T.png", tail}});
    const Chart chart = chartWith({{0, 1000, 1600}});
    PlayfieldStyle style = plainStyle();
    const Image coming = frameOf(skin, style, chart, 900);
    CHECK_EQ(extentOf(coming, kRed), Rect{440, 680, 100, 20});
    CHECK_EQ(extentOf(coming, body), Rect::between(440, 90, 540, 680));
    CHECK_EQ(extentOf(coming, kBlue), Rect{440, 80, 100, 5});

    const Image held = frameOf(skin, style, chart, 1200, {{1000, 0, true}});
    const Image dropped = frameOf(skin, style, chart, 1200, {{1000, 0, true}, {1100, 0, false}});
    CHECK_EQ(extentOf(held, kRed), Rect{440, 780, 100, 20});
    CHECK_EQ(held.row(700)[450], body.argb);
    CHECK_NEAR(Color{dropped.row(700)[450]}.green(), 46, 2);

    style.tailShorteningMs = 100;
    CHECK_EQ(extentOf(frameOf(skin, style, chart, 900), kBlue).y, 180);
}

TEST("a hold does not hide the note after it") {
    const Skin skin = skinWith("", {{"mania-note1.png", redNote()},
                                    {"mania-note1H.png", Image({50, 10}, kGreen)},
                                    {"mania-note1T.png", Image({50, 50}, kBlue)}});
    const Image frame = frameOf(skin, plainStyle(), chartWith({{0, 1000, 1400}, {0, 1430}}), 900);
    CHECK_EQ(extentOf(frame, kBlue), Rect{440, 200, 100, 100});
    CHECK_EQ(extentOf(frame, kRed), Rect{440, 250, 100, 20});
}

TEST("the stage has its sides, hint, bottom and bar lines where the skin puts them") {
    const Color hint = Color::rgb(0x123456);
    const Skin skin = skinWith("StageHint: hint\nBarlineHeight: 2\nColourBarline: 255,255,0",
                               {{"mania-stage-left.png", Image({16, 8}, kRed)},
                                {"mania-stage-right.png", Image({32, 8}, kGreen)},
                                {"mania-stage-bottom.png", Image({30, 10}, kBlue)},
                                {"hint.png", Image({8, 10}, hint)}});
    Chart chart = chartWith({{0, 9000}});
    chart.barLines = {{.time = 300}};
    chart.placeImages();
    const Image frame = frameOf(skin, plainStyle(), chart, 0);
    CHECK_EQ(extentOf(frame, kRed), Rect::between(420, 4, 440, 960));
    CHECK_EQ(extentOf(frame, kGreen), Rect::between(840, 4, 880, 960));
    CHECK_EQ(extentOf(frame, kBlue), Rect{610, 940, 60, 20});
    CHECK_EQ(extentOf(frame, hint), Rect{440, 791, 400, 18});
    CHECK_EQ(extentOf(frame, kYellow), Rect{440, 496, 400, 4});
}

TEST("a lane with a clear colour shows the background, row for row") {
    Image background(kStageSize, kGreen);
    Canvas(background).fill({550, 500, 10, 3}, kRed);
    BackBuffer buffer(kStageSize);
    Playfield playfield(test::graphics(), buffer.bounds(), skinWith("Colour2: 0,0,0,0", {}),
                        {.backgroundDim = 0});
    playfield.setBackground(shared(background));
    const Chart chart = chartWith({{0, 9000}});
    playfield.draw(buffer, Performance(chart), 0);
    CHECK_EQ(extentOf(buffer.canvas().toImage(), kRed), Rect{550, 500, 10, 3});
}

TEST("a hold body stretches, repeats or, if very tall, is cropped") {
    const auto capOf = [](const std::string& style, int height) {
        const Skin skin =
            skinWith(style + "\nNoteImage0T: blank", {{"mania-note1L.png", cappedBody(height)}});
        CHECK(skin.lanes[0].body.first().height() <= 4096);
        Image frame = frameOf(skin, plainStyle(), chartWith({{0, 1000, 1600}}), 900);
        CHECK_EQ(frame.row(630)[450], kGreen.argb);
        return extentOf(frame, kYellow);
    };
    CHECK_NEAR(capOf("NoteBodyStyle: 0", 100).height, 63, 2);
    CHECK_EQ(capOf("NoteBodyStyle: 1", 100).height, 610);
    CHECK_EQ(capOf("NoteBodyStyle: 1", 40'000), Rect{440, 50, 100, 10});
}

TEST("keys stand on the bottom edge, prefer @2x, and lie over or under notes") {
    const std::map<std::string, Image> pictures{{"mania-key1.png", Image({4, 4}, kYellow)},
                                                {"mania-key1@2x.png", Image({4, 320}, kGreen)},
                                                {"mania-key1D.png", Image({4, 80}, kBlue)},
                                                {"mania-note1.png", redNote()}};
    const Chart chart = chartWith({{0, 1000}});
    const Image frame = frameOf(skinWith("", pictures), plainStyle(), chart, 1000, {{990, 3, true}});
    CHECK_EQ(extentOf(frame, kGreen), Rect{440, 760, 100, 200});
    CHECK_EQ(extentOf(frame, kBlue), Rect{740, 860, 100, 100});
    CHECK(extentOf(frame, kRed).empty());
    CHECK(
        !extentOf(frameOf(skinWith("KeysUnderNotes: 1", pictures), plainStyle(), chart, 1000), kRed).empty());
}

TEST("judgement pictures animate at the score position, unless the player keeps the game's words") {
    const Skin skin =
        skinWith("ScorePosition: 200\nHit100: good", {{"mania-hit300g.png", Image({80, 16}, kBlue)},
                                                      {"mania-hit300g-0.png", Image({80, 16}, kRed)},
                                                      {"mania-hit300g-1.png", Image({80, 16}, kGreen)},
                                                      {"good.png", Image({80, 16}, kYellow)}});
    const Chart chart = chartWith({{0, 1000}});
    PlayfieldStyle style = plainStyle();
    CHECK(!extentOf(frameOf(skin, style, chart, 1020, {{1000, 0, true}}), kRed).empty());
    CHECK_EQ(extentOf(frameOf(skin, style, chart, 1200, {{1000, 0, true}}), kGreen), Rect{590, 390, 100, 20});
    CHECK_EQ(extentOf(frameOf(skin, style, chart, 1200, {{1060, 0, true}}), kYellow),
             Rect{590, 390, 100, 20});
    style.ownJudgementWords = true;
    CHECK(extentOf(frameOf(skin, style, chart, 1200, {{1000, 0, true}}), kGreen).empty());
}

TEST("the combo is written in the skin's font at the combo position") {
    std::map<std::string, Image> digits;
    for (int digit = 0; digit < 10; ++digit)
        digits["n-" + std::to_string(digit) + ".png"] = Image({16, 32}, digit == 2 ? kRed : kBlue);
    const Skin skin = skinWith("ComboPosition: 100\n[Fonts]\nComboPrefix: n", digits);
    const Image frame = frameOf(skin, plainStyle(), chartWith({{0, 1000}, {1, 1000}}), 1000,
                                {{1000, 0, true}, {1000, 1, true}});
    CHECK_EQ(extentOf(frame, kRed), Rect{630, 180, 20, 40});
}

TEST("lights take their lane's colour, and flashes can be turned off") {
    const Skin skin =
        skinWith("StageLight: light\nLightPosition: 390\nColourLight2: 0,255,0\nLightingNWidth: 30,30,30,30",
                 {{"light.png", Image({4, 160}, kWhite)}, {"lightingN.png", Image({16, 16}, kRed)}});
    const Chart chart = chartWith({{1, 1000}});
    PlayfieldStyle style = plainStyle();
    const Image calm = frameOf(skin, style, chart, 1000, {{1000, 1, true}});
    CHECK_EQ(extentOf(calm, kGreen), Rect{540, 580, 100, 200});
    CHECK(extentOf(calm, kRed).empty());
    style.flashes = true;
    const Rect flash = extentOf(frameOf(skin, style, chart, 1000, {{1000, 1, true}}), kRed);
    CHECK(flash.x == 580 && flash.y == 790 && flash.width == 20);
}

TEST("a hold's light shines only while it is held") {
    const Skin skin =
        skinWith("LightingLWidth: 30,30,30,30\nLightingN: blank\nNoteImage0: blank\nNoteImage0L: blank",
                 {{"lightingL.png", Image({16, 16}, kRed)}});
    const Chart chart = chartWith({{0, 1000, 2000}});
    PlayfieldStyle style = plainStyle();
    style.flashes = true;
    CHECK_EQ(extentOf(frameOf(skin, style, chart, 1500, {{1000, 0, true}}), kRed).x, 480);
    CHECK(extentOf(frameOf(skin, style, chart, 1500, {{1000, 0, true}, {1400, 0, false}}), kRed).empty());
}

TEST("notes can be coloured by their beat") {
    PlayfieldStyle style = plainStyle();
    style.colourByBeat = true;
    const Chart chart = chartWith({{0, 1000, 0, 1}, {1, 1000, 0, 1}, {2, 1000, 0, 2}});
    for (const Skin& skin :
         {builtInSkin(test::graphics(), "bars"),
          skinWith("", {{"mania-note1.png", redNote()}, {"mania-note2.png", Image({50, 10}, kWhite)}})}) {
        const Image frame = frameOf(skin, style, chart, 900);
        const Color whole{frame.row(690)[490]};
        const Color half{frame.row(690)[690]};
        CHECK_EQ(frame.row(690)[590], whole.argb);
        CHECK(whole.red() > 2 * whole.blue() && half.blue() > 2 * half.red());
    }
}

TEST("a damaged or missing picture costs only itself") {
    const Skin skin = skinWith("NoteImage3: gone", {{"mania-note1.png", {}}, {"mania-note2.png", redNote()}});
    REQUIRE(skin.warnings.size() == 2);
    CHECK_CONTAINS(skin.warnings[0], "mania-note1.png: This picture is damaged");
    CHECK_CONTAINS(skin.warnings[1], "\"gone\"");
    CHECK(skin.lanes[0].note.builtIn() && skin.lanes[3].note.builtIn() && !skin.lanes[1].note.builtIn());
    CHECK(skin.lanes[1].tail.frames == skin.lanes[1].note.frames);
}

TEST("a skin reads nothing outside its folder, and a missing folder is an error") {
    const ScratchFolder scratch;
    writeAll(scratch / "outside.png", pngOf(redNote()));
    writeAll(scratch / "skin/skin.ini",
             "[Mania]\nKeys: 4\nNoteImage0: ../outside\nNoteImage1: " + utf8(scratch / "outside"));
    const Result<Skin> skin = loadSkin(test::graphics(), test::standardFiles(), utf8(scratch / "skin"));
    REQUIRE(skin);
    CHECK(skin->lanes[0].note.builtIn() && skin->lanes[1].note.builtIn());
    CHECK_EQ(skin->warnings.size(), 2);
    const Result<Skin> missing = loadSkin(test::graphics(), test::standardFiles(), utf8(scratch / "nowhere"));
    REQUIRE(!missing);
    CHECK_CONTAINS(missing.error().message, "nowhere");
}

}  // namespace koolkey
