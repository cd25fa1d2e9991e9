#include "chart/stepmania/stepmania.h"

#include "chart/read_text.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const std::string kSmBeats = "1000\n1000\n1000\n1000\n";

std::string smChart(const std::string& notes, const std::string& difficulty = "Hard",
                    const std::string& description = "") {
    return "#NOTES:dance-single:" + description + ':' + difficulty + ":5::\n" + notes + ";\n";
}

std::string sscChart(const std::string& notes, const std::string& tags = "") {
    return "#NOTEDATA:;\n#STEPSTYPE:dance-single;\n" + tags + "#NOTES:\n" + notes + ";\n";
}

// Eight beats of taps in the first lane.
std::string smTimes(const std::string& tags) {
    return lanesOf(chartIn("sm", tags + smChart(kSmBeats + ',' + kSmBeats)));
}

Chart sscBeats(const std::string& tags, const std::string& own = "") {
    return chartIn("ssc", tags + sscChart(kSmBeats + ',' + kSmBeats, own));
}

}  // namespace

TEST("stepmania: each kind of note") {
    const Chart chart =
        chartIn("sm", "#BPMS:0=60;#KEYSOUNDS:a.wav,b.wav;\n" + smChart("1[1]LMF\n24K[0]2\n3301\n0003\n"));
    CHECK_EQ(lanesOf(chart), "0 1000-2000|0 1000-2000|*0|2000");
    const HitSound& hit = chart.hitSounds[chart.timing[0][0].hitSound];
    CHECK(hit.keySound && chart.sounds[hit.slots[0]].file == "b.wav");
    REQUIRE(chart.samples.size() == 1);
    CHECK(chart.samples[0].time == 1000 && chart.sounds[chart.samples[0].sound].file == "a.wav");
    CHECK_CONTAINS(warningsOf(chart), "Line 4: The hold is dropped");
    CHECK_CONTAINS(warningsOf(chart), "Line 6: The end of a hold is ignored");
}

TEST("stepmania: measures have any number of lines, which are rounded to rows") {
    // A row lasts 10 ms.
    const std::string head = "#BPMS:0=125;";
    CHECK_EQ(lanesOf(chartIn("sm", head + smChart("0\n1\n0\n0\n0\n,,\n,01\n"))), "380|3840||");
    CHECK_EQ(lanesOf(chartIn("sm", head + smChart("1\nM\n0\n01\n" + timesOver("0\n", 380)))), "*0|20||");
    CHECK_CONTAINS(warningsOf(chartIn("sm", head + smChart("10000100\n"))), "more than four lanes");
    CHECK_CONTAINS(warningsOf(chartIn("sm", head + smChart("1m00\n"))), "A character is ignored");
}

TEST("stepmania: mines that share a millisecond all count") {
    CHECK_EQ(lanesOf(chartIn("sm", "#BPMS:0=999999;" + smChart("M1\nM\n"))), "*0 *0|0||");
}

TEST("stepmania: stops come after their row and delays before it") {
    CHECK_EQ(smTimes("#OFFSET:0.1;#BPMS:0=120,4=60;#STOPS:1=0.2;#DELAYS:2.01=0.05;"),
             "-100 400 1150 1650 2150 3150 4150 5150|||");
    CHECK_EQ(smTimes("#BPMS:0=1;#BPMS:2=600;#FREEZES:-1=1;#WARPS:1=2;"),
             "1000 1100 1200 1300 1400 1500 1600 1700|||");
}

TEST("stepmania: negative values become warps") {
    CHECK_EQ(smTimes("#BPMS:0=60,2=-60,3=60;"), "0 1000 2000 3000 4000 5000|||");
    CHECK_EQ(smTimes("#BPMS:0=60;#STOPS:1=-2.5;"), "0 1500 2500 3500 4500|||");
    CHECK_EQ(smTimes("#BPMS:0=60;#STOPS:1=-3,3=1.5;"), "0 1000 2500 3500 4500 5500|||");
    CHECK_EQ(smTimes("#BPMS:0=60,3=-1;"), "0 1000 2000|||");
}

TEST("stepmania: warps and fakes drop notes, but not on a pause") {
    CHECK_EQ(lanesOf(sscBeats("#BPMS:0=60;#WARPS:1=3;#STOPS:2=0.5;#FAKES:6=1;")), "0 1000 1500 2500 4500|||");
    CHECK_EQ(lanesOf(sscBeats("#VERSION:0.6;#BPMS:0=60;#WARPS:5=7;", "#BPMS:0=1;")),
             "0 1000 2000 3000 4000 5000|||");
}

TEST("stepmania: a chart with timing of its own inherits only the offset") {
    const std::string song = "#OFFSET:-1;#BPMS:0=600;#STOPS:0=1;";
    CHECK_EQ(sscBeats(song, "#OFFSET:-5;#STOPS:;").lastEnd(), 2700);
    CHECK_EQ(sscBeats(song, "#BPMS:0=300;").lastEnd(), 2400);
    CHECK_EQ(sscBeats(song, "#OFFSET:0;#LABELS:0=Start;").lastEnd(), 7000);
}

TEST("stepmania: scroll, bar lines and colours go by beats") {
    const Chart chart = chartIn(
        "ssc", "#BPMS:0=60,1=240,2=60;#STOPS:1=30,4=0.3;#DELAYS:8=0.2;#WARPS:9=1.5;#SCROLLS:12=2;" +
                   sscChart(kSmBeats + ",1\n0\n1\n0\n0\n0\n0\n0\n,1\n0\n0\n0\n0\n0\n0\n1\n," + kSmBeats));
    CHECK_EQ(chart.info.mainBpm, 60);
    CHECK_EQ(barsOf(chart), "0 33250 37750 40250");
    const std::vector<double> beats{0, 1, 2, 3, 4, 5, 8, 11.5, 12, 14, 16, 18};
    REQUIRE(chart.images[0].size() == beats.size());
    for (std::size_t i = 1; i < beats.size(); ++i) {
        // A stop is a crawl, at a thousandth of the speed.
        CHECK_NEAR(chart.images[0][i].head - chart.images[0][i - 1].head, 1000 * (beats[i] - beats[i - 1]),
                   31);
        CHECK_EQ(chart.images[0][i].division, i == 7 ? 2 : 1);
    }
    CHECK_NEAR(scrolledBetween(sscBeats("#BPMS:0=60;#STOPS:0=1;"), -1000, 0), 1000, 1);
    CHECK_NEAR(scrolledBetween(sscBeats("#BPMS:0=60;#SPEEDS:1=0.5=2=0;"), 1000, 3000), 1500, 1);
    CHECK_EQ(sscBeats("#BPMS:0=60,1=99999,2=0.5,2.5=60;").info.mainBpm, 60);
}

TEST("stepmania: comments, escapes and forgotten semicolons") {
    const Chart chart = chartIn("sm",
                                "// #TITLE:No;\n#title:A\\; B:x #1 // c;\n "
                                "#Artist:C\nD;#BPMS:0=60,\nx,;\n#notes:DANCE-SINGLE:::::1//,\n1");
    CHECK_EQ(chart.info.title, "A; B:x #1");
    CHECK_EQ(chart.info.artist, "C D");
    CHECK_EQ(lanesOf(chart), "0 2000|||");
    CHECK_CONTAINS(warningsOf(chart), "Line 5: It is skipped");
    CHECK_CONTAINS(warningsOf(chartIn("sm", "#OFFSET:0,5;" + smChart("1"))), "What follows the number");
}

TEST("stepmania: text that is not UTF-8 leaves the notes alone") {
    const Chart chart = chartIn("sm", "#TITLE:\x95\\;#BPMS:0=120;" + smChart("1\n1", "Hard", "\x95\\"));
    CHECK_EQ(lanesOf(chart), "0 1000|||");
    CHECK_CONTAINS(warningsOf(chart), "not UTF-8");
    CHECK_EQ(chartIn("sm", "#TITLE:表\\:;" + smChart("1")).info.title, "表:");
}

TEST("stepmania: a song's charts share its names, and each has its own") {
    const std::string text =
        "#TITLE:桜;#TITLETRANSLIT:Sakura;#SUBTITLE:(Mix);#ARTIST:A;#CREDIT:Pack;#SAMPLESTART:1.5;" +
        smChart("1", "heavy", "Ann") + smChart("0", "Easy") + "#NOTES:pump-single:::::1;" +
        smChart("1", "Edit", "X") + smChart("1", "edit", "X") + smChart("1", "Hard", "SManiac") +
        smChart("1", "what");
    std::string names;
    for (const FileChart& each : chartsIn("sm", text)) {
        names += (each.chart ? each.chart->info.version : "-") + ',';
        CHECK(each.chart ? each.chart->info.creator == "Pack" : each.why == Refusal::NoNotes);
    }
    CHECK_EQ(names, "Hard,-,Edit (X),Edit (X) 2,Challenge,Medium,");
    const ChartInfo info = chartIn("sm", text).info;
    CHECK_EQ(info.title + info.titleUnicode + info.tags, "Sakura (Mix)桜 (Mix)Ann");
    CHECK(info.previewTime == 1500 && info.musicStart.mp3 == Mp3Zero::StepMania);
}

TEST("stepmania: a key follows its chart") {
    const std::string song = "#TITLE:A;\n#MUSIC:a.ogg;\n#OFFSET:0.1;\n#BPMS:0=120,\n4=60;\n";
    const std::string mine = smChart("1000\n0100\n");
    const auto keyOf = [](const std::string& text, std::size_t index = 0) {
        return mapKeyText(chartsIn("sm", text).at(index).key);
    };
    const std::string key = keyOf(song + mine);
    CHECK_EQ(key, "3aefb7fc998a3b02");
    for (const std::string& text : savedOtherwise(song + mine)) CHECK_EQ(keyOf(text), key);
    CHECK_EQ(keyOf(song + smChart("0001") + mine, 1), key);
    CHECK_EQ(keyOf(song + "#TITLE:B;#MUSIC:A.mp3;#BPMS:0.000=120.000,4.0=60;" +
                   smChart("1000//\n0000\n0100\n0000", "Hard", "Me")),
             key);
    for (const char* tag :
         {"#OFFSET:0.101;", "#BPMS:0=120;", "#STOPS:0=1;", "#DELAYS:0=1;", "#MUSIC:b.ogg;"}) {
        CHECK(keyOf((song + tag).append(mine)) != key);
    }
    for (const char* notes : {"1000\n0010", "1000\n0100\n0000", "1000\n010M"})
        CHECK(keyOf(song + smChart(notes)) != key);

    const auto sscKey = [](const std::string& text) { return mapKeyText(chartsIn("ssc", text)[0].key); };
    CHECK_EQ(sscKey(song + "#SCROLLS:0=1;" + sscChart("1000\n0100", "#DIFFICULTY:Hard;")), key);
    const std::string split = sscChart("1", "#BPMS:0=90;");
    CHECK_EQ(sscKey("#BPMS:0=1;" + split), sscKey("#BPMS:0=2;" + split));
    CHECK(sscKey("#OFFSET:1;" + split) != sscKey("#OFFSET:2;" + split));
}

TEST("stepmania: refusals name their cause") {
    CHECK_CONTAINS(
        refusalOf("sm", smChart(timesOver(" ,", kMostSimfileMeasures + 1) + '1'), Refusal::TooLarge),
        "measures");
    CHECK_CONTAINS(refusalOf("sm", "#NOTES:dance-double:::::1;#NOTES:pump-single:::::1;", Refusal::OtherMode),
                   "dance-double, pump-single");
    CHECK_CONTAINS(refusalOf("sm", " \n", Refusal::Empty), "empty");
    CHECK_CONTAINS(refusalOf("sm", "words", Refusal::NotAMap), "not a StepMania song");
    CHECK_CONTAINS(refusalOf("sm", "#TITLE:A;", Refusal::NoNotes), "no charts");
    CHECK_CONTAINS(refusalOf("sm", sscChart("1"), Refusal::NotAMap), "line 3");
    CHECK_CONTAINS(refusalOf("ssc", smChart("1"), Refusal::NotAMap), "#NOTEDATA");
    CHECK_CONTAINS(refusalOf("sm", timesOver(smChart("1"), kMostSimfileCharts + 1), Refusal::TooLarge),
                   "256");
    CHECK_CONTAINS(
        refusalOf("sm", "#KEYSOUNDS:" + timesOver("a,", kMostSimfileKeySounds) + "a;" + smChart("1"),
                  Refusal::TooLarge),
        "key sounds");
}
