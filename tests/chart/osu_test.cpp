#include "chart/parse_osu.h"

#include <random>

#include "base/text.h"
#include "chart/map_text.h"
#include "chart/stars.h"
#include "chart/well_formed.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string sampleMap() {
    return readAll(sourcePath("tests/samples/osu/every-feature.osu"));
}

// "lane:start" or "lane:start-end" for each note, lane by lane.
std::string notesIn(const std::string& text) {
    const Result<Chart> chart = parseOsu(text);
    if (!chart) return chart.error().message.english();
    std::string listed;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const Note& note : chart->timing[lane]) {
            listed += std::to_string(lane) + ':' + std::to_string(note.start);
            listed += note.hold ? '-' + std::to_string(note.end) + ' ' : " ";
        }
    }
    for (const Message& warning : chart->warnings)
        listed += '[' + warning.english().substr(0, warning.english().find(':')) + "] ";
    return std::string(trim(listed));
}

std::string replacedIn(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != text.npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

void checkRefusal(const std::string& text, Refusal kind, std::string_view sentence) {
    const FileChart read = formatToTry(".osu").read(text).front();
    const Result<Chart>& chart = read.chart;
    REQUIRE(!chart);
    CHECK_EQ(read.why, kind);
    CHECK_CONTAINS(chart.error().message, sentence);
}

}  // namespace

TEST("a map's information is read") {
    const Result<Chart> chart = parseOsu(sampleMap());
    REQUIRE(chart);
    const ChartInfo& info = chart->info;
    CHECK_EQ(info.title + '|' + info.titleUnicode + '|' + info.artistUnicode,
             "Little Study|작은 연습곡|Koolkey");
    CHECK_EQ(info.version + '|' + info.source + '|' + info.tags, "Every feature|Tests|sample small");
    CHECK_EQ(info.audioFile + '|' + info.backgroundFile, "song.ogg|back, ground.png");
    CHECK_EQ(info.leadIn, 500);
    CHECK_EQ(info.previewTime, 1500);
    CHECK_NEAR(info.mainBpm, 120, 1e-9);
    CHECK(chart->breaks == std::vector<TimeSpan>{{3200, 3900}});
    CHECK(chart->warnings.empty());
}

TEST("a map reads the same however it was saved") {
    const std::string clean = sampleMap();
    std::string utf16 = "\xFF\xFE";
    for (std::string_view rest = clean; !rest.empty();) {
        const char32_t unit = takeCharacter(rest);
        utf16 += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    }
    const std::size_t objects = clean.find("[HitObjects]");
    for (const std::string& text :
         {replacedIn(clean, "\n", "\r\n"), replacedIn(clean, "\n", "\r"),
          replacedIn(clean, "\n", " \t\n\n  "), replacedIn(clean, "\n", " // note\n"),
          replacedIn(replacedIn(clean, ",", " , "), ":", " : "), foldCase(clean), "\xEF\xBB\xBF" + clean,
          utf16, std::string(trim(clean)), clean.substr(clean.find('[')),
          clean.substr(objects) + clean.substr(clean.find('['), objects - clean.find('['))}) {
        CHECK_EQ(notesIn(text), notesIn(clean));
    }
}

TEST("metadata keeps slashes, colons and brackets, and virtual audio is none") {
    const auto chart =
        parseOsu(mapText(tapLine(0, 0), "[Metadata]\nTitle: a // b: [c]\n[General]\nAudioFilename: virtual"));
    CHECK_EQ(chart->info.title, "a // b: [c]");
    CHECK_EQ(chart->info.audioFile, "");
}

TEST("the lane comes from x and the kind from the type's bits") {
    CHECK_EQ(notesIn(mapText(
                 "-9,0,1,1,0\n127.9,0,2,5,0\n128,0,3,21,0\n383,0,4,1,0\n384,0,5,132,0,9\n900,0,10,1,0")),
             "0:1 0:2 1:3 2:4 3:5-9 3:10");
}

TEST("of several type bits the first counts: note, slider, spinner, hold") {
    CHECK_EQ(notesIn(mapText("0,0,1,129,0,900:0:0:0:0:\n0,0,2,3,0\n0,0,3,9,0\n0,0,4,139,0\n"
                             "0,0,1000,138,0,L|9:9,1,140",
                             "[TimingPoints]\n0,500")),
             "0:1 0:2 0:3 0:4 0:1000-1500");
    CHECK_EQ(notesIn(mapText("0,0,700,136,0,750")), notesIn(mapText("0,0,700,8,0,750")));
}

TEST("times are rounded, halves upwards, and put in order") {
    CHECK_EQ(notesIn(mapText("0,0,1e3,1,0\n0,0,10.5,1,0\n0,0,20.49,1,0\n0,0,-10.5,1,0\n0,0,-20.6,1,0")),
             "0:-21 0:-10 0:11 0:20 0:1000");
}

TEST("a slider is a hold of its duration, and a spinner one from 100 ms") {
    const std::string points = "[TimingPoints]\n0,500\n2000,-50,4,1,0,100,0,0";
    CHECK_EQ(notesIn(mapText("0,0,0,2,0,L|9:9,2,140\n0,0,2000,2,0,L|9:9,1,140", points)),
             "0:0-1000 0:2000-2250");
    CHECK_EQ(notesIn(mapText("0,0,1000,8,0,1100")).substr(1), ":1000-1100");
    CHECK_EQ(notesIn(mapText("0,0,1000,8,0,1099")).substr(1), ":1000");
}

TEST("files before version 5 are 24 ms later") {
    const std::string old = replacedIn(sampleMap(), "v14", "v4");
    const auto chart = parseOsu(old);
    CHECK_EQ(chart->timing[2][0].start, 1524);
    CHECK_EQ(chart->timing[2][0].end, 2524);
    CHECK_EQ(chart->info.previewTime, 1524);
    CHECK_EQ(chart->breaks[0].from, 3224);
    CHECK_EQ(chart->barLines[0].time, 1024.0);
    CHECK_EQ(parseOsu(replacedIn(old, "v4", "v5"))->firstStart(), 1000);
}

TEST("each repair is made, and warned of with its line") {
    CHECK_EQ(notesIn(mapText(holdLine(0, 100, 100) + holdLine(1, 100, 50) + "320,0,100,128,0,100.4")),
             "0:100 1:100 2:100 [Line 7] [Line 8] [Line 9]");
    CHECK_EQ(notesIn(mapText(tapLine(0, 100) + holdLine(0, 100, 300) + holdLine(0, 100, 200))),
             "0:100-300 [Line 7] [Line 9]");
    CHECK_EQ(notesIn(mapText(tapLine(0, 200) + holdLine(0, 100, 201))), "0:100-200 0:200 [Line 8]");
    CHECK_EQ(notesIn(mapText(holdLine(0, 100, 200) + tapLine(0, 200))), "0:100-200 0:200");
}

TEST("notes outside -1 to 180 minutes are dropped") {
    CHECK_EQ(notesIn(mapText(tapLine(0, -60'001) + tapLine(0, -60'000) + tapLine(0, 10'800'000) +
                             tapLine(0, 10'800'001) + holdLine(1, 0, 10'800'001))),
             "0:-60000 0:10800000 [Line 7] [Line 10] [Line 11]");
}

TEST("a bad line costs only itself, with any line ends") {
    for (const char* bad :
         {"x", "0,0,5,1", "0,0,NaN,1,0", "0,0,5,1.5,0", "0,0,5,4,0", "0,0,5x,1,0", "0,0,99999999999,1,0",
          "131073,0,5,1,0", "0,0,5,128,0,end:0", "0,0,5,1,0,a:b", "0,0,,1,0"}) {
        for (const char* lineEnd : {"\n", "\r\n", "\r"}) {
            const std::string text = mapText(tapLine(0, 1) + bad + '\n' + tapLine(1, 2));
            CHECK_EQ(notesIn(replacedIn(text, "\n", lineEnd)), "0:1 1:2 [Line 8]");
        }
    }
    CHECK_EQ(notesIn(mapText(tapLine(0, 1),
                             "[General]\nPreviewTime: soon\nwhat\n[TimingPoints]\n5\n[Events]\n2,a")),
             "0:1 [Line 10] [Line 11] [Line 13] [Line 15]");
}

TEST("only the first hundred warnings are listed") {
    std::string objects = tapLine(0, 1);
    for (int i = 0; i < 1334; ++i) objects += "bad\n";
    const auto chart = parseOsu(mapText(objects));
    CHECK_EQ(chart->warnings.size(), 101);
    CHECK_EQ(chart->warnings.back(), "Warnings not listed: 1,234.");
}

TEST("a refusal gives its cause") {
    const std::string map = mapText(tapLine(0, 1));
    checkRefusal("", Refusal::Empty, "The file is empty.");
    checkRefusal("\xEF\xBB\xBF \r\n", Refusal::Empty, "The file is empty.");
    checkRefusal("<html>\n[link]", Refusal::NotAMap, "not an osu! map");
    checkRefusal(replacedIn(map, "Mode: 3", "Mode: 1"), Refusal::OtherMode, "osu!taiko");
    checkRefusal(replacedIn(map, "Mode: 3", ""), Refusal::OtherMode, "osu!standard");
    checkRefusal(replacedIn(map, "Size:4", "Size:7"), Refusal::OtherKeyCount,
                 "This is a 7-key map; Koolkey plays 4-key maps.");
    checkRefusal(replacedIn(map, "Size:4", "Size:8"), Refusal::OtherKeyCount, "an 8-key");
    checkRefusal(mapText(""), Refusal::NoNotes, "no notes");
    checkRefusal("osu file format v14\n", Refusal::NoNotes, "no notes");
    checkRefusal(mapText("64;192;1;1;0"), Refusal::NoNotes, "line 7");
    checkRefusal(replacedIn(map, "Mode: 3", "Mode: mania"), Refusal::NotAMap, "line 3");
    checkRefusal(replacedIn(map, "Size:4", "Size:4,0"), Refusal::NotAMap, "line 5");
    checkRefusal(map.substr(0, map.find("[Diff")), Refusal::NoNotes, "no notes");
    checkRefusal(replacedIn(map, "CircleSize:4", ""), Refusal::OtherKeyCount, "CircleSize");
    CHECK(parseOsu(replacedIn(map, "Size:4", "Size:4.5")));
}

TEST("the limits are 500,000 notes and 32 MB") {
    std::string objects;
    for (int i = 0; i < kMostNotes; ++i) objects.append("0,0,1,1,0\n");
    CHECK(parseOsu(mapText(objects)));
    checkRefusal(mapText(objects + tapLine(1, 1)), Refusal::TooLarge, "500,000");
    const std::string huge(kLargestMapBytes + 1, ' ');
    const std::vector<FileChart> read = readChartFile({"huge.osu", {}, huge}, nullptr);
    CHECK_EQ(read.at(0).why, Refusal::TooLarge);
    CHECK_CONTAINS(read.at(0).chart.error().message, "32 MB");
}

TEST("a map loads from a path or a folder, with the storyboard's samples") {
    const ScratchFolder scratch;
    writeAll(scratch / "한 map.osu", sampleMap());
    writeAll(scratch / "Koolkey - Little Study (Koolkey).OSB",
             "[Events]\nSprite,0,0,\"a.png\"\n F,0,1,2\n5,100,0,\"bell.wav\"\nSample,x\n");
    CHECK_EQ(parseOsu(sampleMap())->samples.size(), 1);
    const Folder set = Folder::onDisk(standardFiles(), scratch.path());
    for (const auto& chart : {chartOf(chartAtPath(standardFiles(), scratch / "한 map.osu")),
                              chartOf(chartInSet(set, "한 MAP.osu"))}) {
        REQUIRE(chart && chart->samples.size() == 2 && chart->warnings.size() == 1);
        CHECK_EQ(chart->samples[0].time, 100.0);
        CHECK_EQ(chart->samples[0].sound, chart->samples[1].sound);
        CHECK_CONTAINS(chart->warnings[0], "Storyboard line 5");
    }
    CHECK_CONTAINS(chartOf(chartAtPath(standardFiles(), scratch / "none.osu")).error().message,
                   "none.osu: The file does not exist.");
    CHECK_CONTAINS(chartOf(chartInSet(set, "한 map.osu", 1)).error().message, "There is no chart 1");
    CHECK(!chartOf(chartInSet(set, "../none.osu")));
}

TEST("a map of 30,000 notes and timing points loads whole") {
    const auto chart = parseOsu(busyMapText(30'000));
    CHECK_EQ(chart->noteCount(), 30'000);
    CHECK(chart->scroll.points().size() > 29'000);
    CHECK(wellFormed(*chart));
}

TEST("a mutated map is refused or well formed") {
    const std::string clean = sampleMap();
    constexpr std::string_view kBytes = "0123456789,,::-.e\n\r[]\"/ \xFF";
    std::mt19937 random(1);
    int loaded = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text = clean.substr(0, clean.size() - random() % 60);
        for (int i = 0; i < 8; ++i) {
            const std::size_t at = random() % text.size();
            const std::size_t removed = random() % 3;
            text.replace(at, removed, 1, kBytes[random() % kBytes.size()]);
        }
        const Result<Chart> chart = parseOsu(text);
        if (!chart) continue;
        ++loaded;
        CHECK(wellFormed(*chart) && std::isfinite(starRating(*chart)));
    }
    CHECK(loaded > 500);
}
