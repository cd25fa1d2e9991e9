#include <map>
#include "base/folder.h"
#include "base/text.h"
#include "chart/map_key.h"
#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "editor/random_edits.h"
#include "editor/review.h"
#include "support/harness.h"
#include "support/standard_files.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string everyFeature() {
    return readAll(sourcePath("tests/samples/osu/every-feature.osu"));
}

std::string withPieceReplaced(std::string text, std::string_view old, std::string_view by) {
    REQUIRE(containsText(text, old));
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size()))
        text.replace(at, old.size(), by);
    return text;
}

std::string at120Bpm(const std::string& objects, const std::string& more = "") {
    return mapText(objects, "[TimingPoints]\n0,500,4,1,0,100,1,0\n" + more);
}

std::string problemsOf(const std::string& text) {
    std::string told;
    for (const Problem& problem : findProblems(OsuText(text), nullptr))
        told += std::to_string(problem.span.from) + ' ' + describe(problem).english() + '|';
    return told;
}

}  // namespace

TEST("a file is written back byte for byte, however it was saved") {
    const std::string clean = everyFeature();
    for (const std::string& bytes :
         {clean, "\xEF\xBB\xBF" + withPieceReplaced(clean, "\n", "\r\n"),
          withPieceReplaced(clean, "\n", " \r"), clean.substr(0, clean.size() - 1),
          clean + "// a remark\nnot a note\n\n[Colours]\nCombo1 : 1,2,3\n[HitObjects]\n64,0,7.5,1,0",
          std::string("\xFF\x00 no map", 9), std::string()}) {
        CHECK_EQ(OsuText(bytes).bytes(), bytes);
    }
}

TEST("an edit changes its own line only, and a note keeps its sounds as it moves or becomes a hold") {
    EditSession session(everyFeature());
    session.select({2125, 2125});
    session.move(1, 0);
    session.replace({}, {{1250, 1, 1500, session.noteAt(1, 1250)->source}});
    session.replace({}, {{4000, 1, 4000, session.noteAt(1, 4000)->source}});
    std::string wanted = withPieceReplaced(everyFeature(), "448,192,2125,1,0,0:0:0:45:piano.wav\n", "");
    wanted = withPieceReplaced(wanted, "192,192,4000,132,4,4667:0:0:0:0:",
                               "448,192,2625,1,0,0:0:0:45:piano.wav\n192,192,4000,5,4,0:0:0:0:");
    CHECK_EQ(session.text().bytes(),
             withPieceReplaced(wanted, "1250,1,10,0:1:0:0:", "1250,128,10,1500:0:1:0:0:"));
}

TEST("new lines get the file's line ends, an old format's shift, and any heading that is missing") {
    EditSession session("osu file format v4\r\n[General]\r\nMode: 3\r\n[Difficulty]\r\nCircleSize:4");
    session.replace({}, {{1024, 2}});
    session.edit([](OsuText& text) { return setName(text, MapName::Title, "Two\nlines"), true; });
    CHECK_EQ(session.text().bytes(),
             "osu file format v4\r\n[General]\r\nMode: 3\r\n[Metadata]\r\nTitle:Two "
             "lines\r\n\r\n[Difficulty]\r\nCircleSize:4\r\n"
             "[HitObjects]\r\n320,192,1000,1,0,0:0:0:0:\r\n");
}

TEST("a new note replaces what begins under it, and shortens a hold that runs into it") {
    EditSession session(
        at120Bpm(holdLine(0, 0, 2000) + tapLine(1, 499) + tapLine(1, 1000) + tapLine(1, 1500)));
    session.replace({}, {{1000, 0}, {500, 1, 1000}});
    CHECK(plainNotes(session.notes()) == EditNotes{{0, 0, 875}, {500, 1, 1000}, {1000, 0}, {1500, 1}});
}

TEST(
    "seeded edits: undone they give the first bytes, redone the last, and each state loads without a "
    "repair") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        const std::string first = seed % 3 == 0
                                      ? at120Bpm(tapLine(0, 500) + holdLine(1, 750, 4000) + tapLine(3, 3000))
                                      : everyFeature();
        std::mt19937 random(seed);
        EditSession session(first);
        std::map<int, std::string> states{{0, first}};
        for (int edit = 0; edit < 60; ++edit) {
            if (edit % 13 == 12) session.undo();
            editAtRandom(session, random);
            const std::string bytes = states[session.document().state()] = session.text().bytes();
            const Result<Chart> chart = parseOsu(bytes);
            REQUIRE(chart);
            CHECK_EQ(chart->warnings.size(), 0);
            REQUIRE(notesOfChart(*chart) == plainNotes(session.notes()));
        }
        CHECK(states.size() > 25);
        while (session.document().canRedo()) session.redo();
        const std::string last = session.text().bytes();
        while (session.document().canUndo()) {
            session.undo();
            CHECK_EQ(session.text().bytes(), states.at(session.document().state()));
        }
        CHECK_EQ(session.text().bytes(), first);
        while (session.document().canRedo()) session.redo();
        CHECK_EQ(session.text().bytes(), last);
    }
}

TEST("a gesture is one step, and an edit that changes nothing is none") {
    EditSession session(everyFeature());
    session.replace({}, {*session.noteAt(0, 1000)});
    CHECK(!session.document().canUndo());
    const int gesture = session.newGesture();
    for (int nudge = 0; nudge < 5; ++nudge)
        session.edit([](OsuText& text) { return shiftFrom(text, 0, 1); }, gesture);
    CHECK_EQ(session.notes().front().start, 1005);
    session.undo();
    CHECK_EQ(session.text().bytes(), everyFeature());
}

TEST("steps do not drift in a long song, and stop at each tempo point") {
    const BeatGrid grid({{10.5, 60'000 / 173.0}, {3'000'100, 400, 3}});
    double time = 10.5;
    for (int step = 0; step < 12 * 5000; ++step) time = grid.step(roundToInt(time), 1, 12);
    CHECK_NEAR(time, 10.5 + 5000 * 60'000 / 173.0, 1e-6);
    CHECK_EQ(grid.step(3'000'090, 1, 1), 3'000'100);
    CHECK_EQ(grid.step(3'000'100, 1, kBarSnap), 3'001'300);
    CHECK_EQ(grid.snapOf(3'000'233), 3);
    CHECK_EQ(grid.barAt(3'001'300), grid.barAt(3'000'099 - 10) + 2);
}

TEST("notes, scroll speeds and later points keep their beats under another BPM, and come back exactly") {
    OsuText text(everyFeature());
    REQUIRE(setBpm(text, 0, 240));
    CHECK_CONTAINS(text.bytes(),
                   "1000,250,4,2,0,60,1,0\n1500,-50,4,3,2,80,0,1\n2500,333.333333333333,3,1,1,100,1,8\n");
    CHECK_CONTAINS(text.bytes(), "320,192,1250,128,0,1750:0:0:0:0:\n448,192,1563,1,0,0:0:0:45:piano.wav\n");
    CHECK_CONTAINS(text.bytes(), "192,192,2500,132,4,3167:");
    for (const double bpm : {173.0, 91.3, 120.0}) REQUIRE(setBpm(text, 0, bpm));
    CHECK(text.notes == OsuText(everyFeature()).notes);
    CHECK(!setBpm(text, 0, 0));
}

TEST("a shift takes events, storyboard commands, bookmarks and the preview along") {
    OsuText text(at120Bpm(tapLine(0, 500),
                          "[General]\nPreviewTime: 100\n[Editor]\nBookmarks: 5,9\n[Events]\n0,0,\"a.png\"\n"
                          "Video,20,\"v.avi\"\n2,30,40\nSample,50,0,\"s.wav\"\nSprite,0,0,\"b.png\",1,2\n"
                          " F,0,60,,1\n L,70,2\n  M,0,1,2,3,4\n"));
    REQUIRE(shiftFrom(text, 0, 7));
    CHECK_EQ(
        text.bytes(),
        mapText(tapLine(0, 507),
                "[TimingPoints]\n7,500,4,1,0,100,1,0\n[General]\nPreviewTime: 107\n[Editor]\n"
                "Bookmarks: 12,16\n[Events]\n0,0,\"a.png\"\nVideo,27,\"v.avi\"\n2,37,47\n"
                "Sample,57,0,\"s.wav\"\nSprite,0,0,\"b.png\",1,2\n F,0,67,,1\n L,77,2\n  M,0,1,2,3,4\n"));
}

TEST("a tempo point is added without changing the scroll, and removed with its notes keeping their beats") {
    OsuText text(everyFeature());
    REQUIRE(addTempoPoint(text, 3000));
    CHECK_CONTAINS(text.bytes(),
                   "2000,-50,4,3,2,80,0,1\n3000,500,4,3,2,80,1,1\n3000,-50,4,3,2,80,0,1\n4000,");
    CHECK(!addTempoPoint(text, 3001));

    OsuText two(at120Bpm(tapLine(0, 1000) + tapLine(0, 2250), "2000,250,4,1,0,100,1,0\n"));
    CHECK(!shiftFrom(two, 1, -1250));
    CHECK(!removeTempoPoint(two, 0));
    REQUIRE(removeTempoPoint(two, 1));
    CHECK_EQ(two.bytes(), at120Bpm(tapLine(0, 1000) + tapLine(0, 2500)));
}

TEST("removing a point that only mends the offset moves the later notes by no more than that") {
    for (const int late : {-9, 9}) {
        OsuText text(at120Bpm(tapLine(0, 1000) + tapLine(0, 2500 + late),
                              std::to_string(2000 + late) + ",500,4,1,0,100,1,0\n"));
        REQUIRE(removeTempoPoint(text, 1));
        CHECK_EQ(text.bytes(), at120Bpm(tapLine(0, 1000) + tapLine(0, 2500)));
    }
}

TEST("a tempo point is not moved back past a change of scroll speed") {
    OsuText text(at120Bpm(tapLine(0, 3000), "1990,-50,4,1,0,100,0,0\n2000,250,4,1,0,100,1,0\n"));
    CHECK(!shiftFrom(text, 1, -11));
    CHECK(shiftFrom(text, 1, -10));
}

TEST("fifths, sevenths and ninths keep their beats through many changes of the BPM") {
    std::string lines;
    for (const int snap : {5, 7, 9}) {
        for (int part = 1; part < snap; ++part)
            lines += tapLine(part % 4, 1000 * snap + roundToInt(500.0 * part / snap));
    }
    OsuText text(at120Bpm(lines));
    for (int bpm = 121; bpm <= 240; bpm += 3) REQUIRE(setBpm(text, 0, bpm));
    REQUIRE(setBpm(text, 0, 120));
    CHECK_EQ(text.bytes(), at120Bpm(lines));
}

TEST("uneven taps give their tempo, and a pause starts anew") {
    TempoTaps taps;
    for (int tap = 0; tap < 16; ++tap) taps.tap(400 * tap + (tap % 3 - 1) * 20);
    CHECK_NEAR(*taps.bpm(), 150, 0.5);
    taps.tap(20'000);
    CHECK(!taps.bpm());
}

TEST("a title in one script leaves that in the other") {
    OsuText text(everyFeature());
    setName(text, MapName::Title, "Study");
    CHECK_CONTAINS(text.bytes(), "Title:Study\nTitleUnicode:작은 연습곡\n");
    setName(text, MapName::Title, "연습곡");
    CHECK_CONTAINS(text.bytes(), "Title:Study\nTitleUnicode:연습곡\n");
}

TEST("a UTF-16 map becomes UTF-8 with the same lines and the same key") {
    const std::string clean = mapText(tapLine(0, 1000), "[Metadata]\r\nTitleUnicode:봄날 🎵\r\n");
    std::string wide = "\xFF\xFE";
    for (const char16_t unit : toUtf16(clean))
        wide += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    CHECK_EQ(OsuText(wide).bytes(), clean);
    CHECK(mapKeyOf(wide) == mapKeyOf(clean));
}

TEST("the starter maps have no problems") {
    int maps = 0;
    for (const Folder all = Folder::onDisk(standardFiles(), sourcePath("maps"));
         const Folder::File& file : all.files()) {
        if (!file.name.ends_with(".osu")) continue;
        CHECK_EQ(problemsOf(readAll(file.path)), "");
        ++maps;
    }
    CHECK_EQ(maps, 16);
}

TEST("a difficulty's limits allow one more key beside a hold, and hold only for osu!'s names") {
    const auto named = [](const std::string& name, const std::string& objects) {
        return problemsOf(at120Bpm(objects + tapLine(3, 1250), "[Metadata]\nVersion:" + name + '\n'));
    };
    const std::string tooMany = "1000 Too many keys at once for this difficulty|";
    const std::string jump = tapLine(1, 1000) + tapLine(2, 1000);
    CHECK_EQ(named("Normal", holdLine(0, 500, 1500) + jump), "");
    CHECK_EQ(named("Normal", holdLine(0, 500, 1500) + holdLine(3, 500, 1125) + jump), tooMany);
    for (const char* name : {"Normal", "4K Normal", "Leo137's Normal"})
        CHECK_EQ(named(name, tapLine(0, 1000) + jump), tooMany);
    for (const char* name : {"Normal (16)", "Normal 1.4x", "[Lv.25] Normal"})
        CHECK_EQ(named(name, tapLine(0, 1000) + jump), "");
}

TEST("each kind of problem is found where it is, and a plain map has none") {
    std::string plain;
    for (int note = 0; note < 60; ++note) plain += tapLine(note % 4, 500 * note);
    const auto run = [](int notes, int gapMs) {
        std::string lines;
        for (int note = 0; note < notes; ++note) lines += tapLine(note % 4, 40'000 + note * gapMs);
        return lines;
    };
    const std::string easy = "[Metadata]\nVersion:Kim's Easy\n";
    CHECK_EQ(problemsOf(at120Bpm(plain, easy)), "");
    CHECK_EQ(problemsOf(at120Bpm(plain + tapLine(1, 2015) + tapLine(2, 2515))),
             "2015 2 notes are off the grid|");
    CHECK_EQ(problemsOf(at120Bpm(plain + tapLine(0, 2000))), "2000 A note is on top of another|");
    CHECK_CONTAINS(problemsOf(at120Bpm(plain + holdLine(1, 2000, 2015))),
                   "2000 A hold is too short to hold|");
    CHECK_EQ(problemsOf(at120Bpm(tapLine(0, 0) + tapLine(1, 0) + tapLine(3, 0))), "0 Lane 3 has no notes|");
    CHECK_CONTAINS(problemsOf(at120Bpm(plain + run(13, 50))), "40000 Much harder than the rest of the map|");
    CHECK_EQ(problemsOf(at120Bpm(plain + run(4, 0), easy)),
             "40000 Too many keys at once for this difficulty|");
    CHECK_CONTAINS(problemsOf(at120Bpm(plain + run(5, 50), easy)), "Too fast for this difficulty|");
    CHECK_CONTAINS(problemsOf(at120Bpm(plain + run(20, 125), easy)), "Too long a run for this difficulty|");
    CHECK_EQ(problemsOf(at120Bpm(plain + holdLine(1, 2000, 2125), easy)),
             "2000 Too short a hold for this difficulty|");
    CHECK_CONTAINS(problemsOf(at120Bpm(plain, easy + "[Difficulty]\nHPDrainRate:9\n")),
                   "OD or HP is too high");
}
