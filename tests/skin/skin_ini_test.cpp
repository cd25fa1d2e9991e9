#include "skin/skin_ini.h"

#include <random>

#include "base/text.h"
#include "skin/skin_ini_bounds.h"
#include "support/harness.h"

namespace koolkey {
namespace {

std::string sampleSkinIni() {
    return test::readAll(test::sourcePath("tests/samples/skin_ini/skin.ini"));
}

}  // namespace

TEST("skin.ini: the four-key section is read") {
    Warnings warnings;
    const SkinIni ini = parseSkinIni(sampleSkinIni(), warnings);
    CHECK(warnings.empty());
    CHECK_EQ(ini.hitPosition, 420.0);
    CHECK_EQ(ini.lanes[1].width, 50.5);
    CHECK(ini.spacing == std::array{1.0, 2.0, 3.0});
    CHECK_EQ(ini.lineWidths[4], 4.0);
    CHECK(!ini.judgementLine && !ini.lanes[2].stretchesBody);
    CHECK(ini.lanes[0].color == Color::of(10, 20, 30));
    CHECK(ini.lanes[3].lightColor == Color::of(40, 50, 60, 70));
    CHECK_EQ(ini.lanes[0].note, "notes/Left");
    CHECK_EQ(ini.lanes[3].body, "notes/body");
    CHECK_EQ(ini.lanes[1].keyDown, "down");
    CHECK_EQ(ini.judgements[0], "best");
    CHECK_EQ(ini.scoreFont.prefix, "fonts\\score");
    CHECK_EQ(ini.scoreFont.overlap, 3.0);
    CHECK_EQ(ini.lightPosition, 413.0);
}

TEST("skin.ini: case, spaces, quotes, line ends, order and a byte order mark do not matter") {
    Warnings warnings;
    const SkinIni ini = parseSkinIni(
        "\xEF\xBB\xBF [ MANIA ]\r\n\thitposition :  410 \rNoteImage2: \"a b\"\r\n\r\ncolour2: 1, 2, "
        "3,\nKEYS:4\n"
        "[Mania]\nKeys: 4\nHitPosition: 300",
        warnings);
    CHECK(warnings.empty());
    CHECK_EQ(ini.hitPosition, 410.0);
    CHECK_EQ(ini.lanes[2].note, "a b");
    CHECK(ini.lanes[1].color == Color::of(1, 2, 3));
}

TEST("skin.ini: a bad value costs only itself, and is named with its line") {
    Warnings warnings;
    const SkinIni ini = parseSkinIni(
        "[Mania]\nKeys: 4\nColumnWidth: 41,wide,43\nHitPosition: 9000\nColour1: 1,2,300\nUpsideDown: maybe\n"
        "ScorePosition = 3\nComboPosition: 77",
        warnings);
    CHECK(ini.lanes[0].width == 41 && ini.lanes[1].width == 30 && ini.lanes[2].width == 43);
    CHECK(ini.hitPosition == 480 && ini.comboPosition == 77 && ini.scorePosition == 300);
    CHECK(ini.lanes[0].color == kBlack && !ini.upsideDown);
    CHECK_EQ(warnings.size(), 5);
    for (const char* part : {"3: ColumnWidth", "4: HitPosition", "5: Colour1", "6: UpsideDown", "7: This"}) {
        CHECK(std::ranges::any_of(warnings,
                                  [&](const Message& text) { return containsText(text.english(), part); }));
    }
}

TEST("skin.ini: hold bodies repeat from version 2.5, unless the style says otherwise") {
    const auto stretches = [](const std::string& version, const std::string& style) {
        Warnings warnings;
        return parseSkinIni("[General]\n" + version + "\n[Mania]\nKeys: 4\n" + style, warnings)
            .lanes[3]
            .stretchesBody;
    };
    CHECK(stretches("", ""));
    CHECK(stretches("Version: 2.4", ""));
    CHECK(!stretches("Version: Latest", ""));
    CHECK(stretches("Version: 2.7", "NoteBodyStyle: 0"));
    CHECK(!stretches("Version: 1", "NoteBodyStyle: 1"));
    CHECK(stretches("Version: 2.7", "NoteBodyStyle: STRETCH"));
    CHECK(!stretches("Version: 1", "NoteBodyStyle: RepeatTopAndBottom"));
    CHECK(!stretches("Version: 1", "NoteBodyStyle3: 2\nNoteBodyStyle: 0"));
    CHECK(stretches("Version: 1", "NoteBodyStyle2: 2"));
}

TEST("skin.ini: a lane's own flip beats that of all lanes, and a part's beats its lane's") {
    Warnings warnings;
    const SkinIni ini = parseSkinIni(
        "[Mania]\nKeys: 4\nNoteFlipWhenUpsideDown1: 1\nNoteFlipWhenUpsideDown: 0\nNoteFlipWhenUpsideDown2H: "
        "1\n"
        "NoteFlipWhenUpsideDownT: 0\nNoteFlipWhenUpsideDown3T: 1\nNoteFlipWhenUpsideDown0L: 0\n"
        "KeyFlipWhenUpsideDown2: 0\nKeyFlipWhenUpsideDown3D: 0",
        warnings);
    CHECK(warnings.empty());
    const auto flipsOf = [&](int lane) {
        const SkinIni::Flips& flips = ini.lanes[lane].flips;
        std::string digits;
        for (const bool flip : {flips.note, flips.head, flips.body, flips.tail, flips.key, flips.keyDown})
            digits += flip ? '1' : '0';
        return digits;
    };
    CHECK_EQ(flipsOf(0), "000011");
    CHECK_EQ(flipsOf(1), "111011");
    CHECK_EQ(flipsOf(2), "011000");
    CHECK_EQ(flipsOf(3), "001110");
}

TEST("skin.ini: a bad style or flip for all lanes is named once") {
    Warnings warnings;
    parseSkinIni("[Mania]\nKeys: 4\nNoteBodyStyle: long\nKeyFlipWhenUpsideDown: 7", warnings);
    CHECK_EQ(warnings.size(), 2);
}

TEST("skin.ini: lanes may overlap, lines be wide and parts leave the screen") {
    Warnings warnings;
    const SkinIni ini = parseSkinIni(
        "[Mania]\nKeys: 4\nColumnSpacing: -15,0,-90\nComboPosition: 9999\nScorePosition: -70\n"
        "LightPosition: 500\nColumnLineWidth: 45\nBarlineHeight: 25",
        warnings);
    CHECK(warnings.empty());
    CHECK(ini.spacing == std::array{-15.0, 0.0, -90.0});
    CHECK(ini.comboPosition == 9999 && ini.scorePosition == -70 && ini.lightPosition == 500);
    CHECK(ini.lineWidths[0] == 45 && ini.barLineHeight == 25);
}

TEST("skin.ini: a skin without four keys says so") {
    Warnings warnings;
    CHECK_EQ(parseSkinIni("[Mania]\nKeys: 7\nHitPosition: 300", warnings).hitPosition, 402.0);
    REQUIRE(warnings.size() == 1);
    CHECK_CONTAINS(warnings[0], "Keys: 4");
}

TEST("skin.ini: a mutated file always gives a usable layout") {
    constexpr std::string_view kLikely = "0123456789e-.,:[]/\n \xFF";
    const std::string sample = sampleSkinIni();
    std::mt19937 random(6);
    for (int round = 0; round < 500; ++round) {
        std::string text = sample;
        for (int i = 0; i < 8; ++i) text[random() % text.size()] = kLikely[random() % kLikely.size()];
        Warnings warnings;
        CHECK(test::canBeLaidOut(parseSkinIni(text, warnings)));
    }
}

}  // namespace koolkey
