#include "chart/malody/malody.h"

#include "chart/json_cursor.h"
#include "chart/read_text.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const std::string kMcText = R"({"note": [
{"beat": [1, 1, 2], "endbeat": [9, 0, 1], "column": 3.0},
{"beat": [0, 0, 0], "column": 0, "sound": "kick.wav", "vol": 30},
{"beat": [2, 0, 1], "sound": "bell.wav"},
{"beat": [0, 0, 1], "column": 1, "type": 1, "sound": "a.ogg", "offset": 100}],
"time": [{"beat": [0, 0, 1], "bpm": 60}, {"beat": [6, 0, 1], "bpm": 120}],
"effect": [{"beat": [1, 0, 1], "scroll": 0.5}, {"beat": [4, 0, 1], "sign": 3}],
"extra": {"a": [true, null, "\"]"]},
"meta": {"mode": 0, "mode_ext": {"column": 4}, "version": "4K", "creator": "C", "preview": 7,
"background": "b\/g.jpg", "song": {"title": "T", "titleorg": "\u685c\ud83c\udfb5", "artist": "A"}}}
)";

}  // namespace

TEST("malody: notes, sounds and names") {
    const Chart chart = chartIn("mc", kMcText);
    CHECK_EQ(lanesOf(chart), "-100|||1400-7400");
    CHECK_EQ(warningsOf(chart), "");
    const ChartInfo& info = chart.info;
    CHECK_EQ(info.title + info.titleUnicode + info.artistUnicode + info.creator + info.version, "T桜🎵AC4K");
    CHECK(info.audioFile == "a.ogg" && info.backgroundFile == "b/g.jpg" && info.previewTime == 7);
    const HitSound& hit = chart.hitSounds[chart.timing[0][0].hitSound];
    CHECK(hit.keySound && hit.volume == 30 && chart.sounds[hit.slots[0]].file == "kick.wav");
    REQUIRE(chart.samples.size() == 1);
    CHECK_EQ(chart.samples[0].time, 1900);
}

TEST("malody: scroll, bar lines and colours") {
    const Chart chart = chartIn("mc", kMcText);
    CHECK_EQ(chart.info.mainBpm, 60);
    CHECK_NEAR(scrolledBetween(chart, -100, 7400), 1000 + 2500 + 3000, 1e-6);
    CHECK_EQ(barsOf(chart), "-100 3900 6400");
    CHECK_EQ(chart.images[3][0].division, 2);
}

TEST("malody: the music starts at its entry's beat") {
    const Chart chart = chartIn("mc", withEvery(kMcText, R"([0, 0, 1], "column": 1)", "[2, 0, 1]"));
    CHECK_EQ(lanesOf(chart), "-2100|||-600-5400");
    CHECK_CONTAINS(warningsOf(chart), "Line 5: The music is not at beat 0");
}

TEST("malody: a later tempo's delay moves all that follows") {
    const Chart later = chartIn("mc", withEvery(kMcText, "120}", R"(120, "delay": 250})"));
    CHECK_EQ(lanesOf(later), "-100|||1400-7650");
    CHECK_CONTAINS(warningsOf(later), "Line 6: The delay is added");
    CHECK_EQ(lanesOf(chartIn("mc", withEvery(kMcText, "120}", R"(120, "delay": -7000})"))), "-100|||1400");
    const Chart first = chartIn("mc", withEvery(kMcText, "60}", R"(60, "delay": 250})"));
    CHECK_EQ(lanesOf(first), "-100|||1400-7400");
    CHECK_CONTAINS(warningsOf(first), "delay is ignored");
    for (const std::string harmless : {"0", "100", "null"})
        CHECK_EQ(warningsOf(chartIn("mc", withEvery(kMcText, "60}", R"(60, "delay": )" + harmless + '}'))),
                 "");
    CHECK_CONTAINS(warningsOf(chartIn("mc", withEvery(kMcText, "sign", "jump"))), "Line 7: The effects jump");
}

TEST("malody: meta.song.file names the music, and otherwise it is the longest sound") {
    const std::string song = silenceOf(9000);
    const std::string clip = silenceOf(300);
    const auto heard = [&](const std::string& text) {
        Folder set({{"a.ogg", {}, song}, {"bell.wav", {}, clip}});
        const Chart chart = *readChartFile({"a.mc", {}, text}, [&] { return set; })[0].chart;
        return chart.info.audioFile + ' ' + std::to_string(chart.firstStart()) +
               (chart.warnings.empty() ? "" : " warned");
    };
    const auto naming = [](const std::string& text, const std::string& file) {
        return withEvery(text, R"("title": "T")", R"("file": ")" + file + '"');
    };
    const std::string two = withEvery(kMcText, "[2, 0, 1],", R"([0, 0, 1], "type": 1,)");
    CHECK_EQ(heard(two), "a.ogg -100 warned");
    CHECK_EQ(heard(naming(two, "a.ogg")), "a.ogg -100");
    CHECK_EQ(heard(naming(kMcText, "original.mp3")), "a.ogg -100");
    const std::string entry = R"("type": 1, "sound": "a.ogg")";
    CHECK_EQ(heard(naming(withEvery(kMcText, entry, R"("vol": 1)"), "a.ogg")), "a.ogg 0");
    CHECK_EQ(heard(naming(withEvery(two, entry, R"("vol": 1)"), "a.ogg")), "a.ogg 0 warned");
    CHECK_EQ(heard(naming(withEvery(kMcText, "a.ogg", "gone.ogg"), "a.ogg")), "a.ogg -100 warned");
}

TEST("malody: a faulty entry costs only itself") {
    for (const char* beat : {"[0, 1, 0]", "[0, 0]", "0", "[0, \"x\", 1]"}) {
        const Chart chart = chartIn("mc", withEvery(kMcText, "[0, 0, 0]", beat));
        CHECK_EQ(lanesOf(chart), "|||1400-7400");
        CHECK_CONTAINS(warningsOf(chart), "Line 3: An entry is skipped");
    }
    CHECK_CONTAINS(warningsOf(chartIn("mc", withEvery(kMcText, "3.0", "4"))), "Line 2: A note is dropped");
}

TEST("malody: a file gives one chart and key however it is saved") {
    CHECK_EQ(mapKeyText(chartsIn("mc", kMcText)[0].key), "be4a187dfbc37918");
    for (const std::string& text : savedOtherwise(kMcText)) {
        CHECK_EQ(lanesOf(chartIn("mc", text)), "-100|||1400-7400");
        CHECK(chartsIn("mc", text)[0].key == chartsIn("mc", kMcText)[0].key);
    }
    CHECK_EQ(
        lanesOf(chartIn("mc", withEvery(withEvery(kMcText, "endbeat", "EndBeat"), "100}", "\"100\",},"))),
        "-100|||1400-7400");
}

TEST("malody: refusals name their cause") {
    const auto changed = [](std::string_view part, std::string_view instead, Refusal why = Refusal::NotAMap) {
        return refusalOf("mc", withEvery(kMcText, part, instead), why);
    };
    CHECK_CONTAINS(changed("\"mode\": 0", "\"mode\": 3", Refusal::OtherMode), "Catch");
    CHECK_CONTAINS(changed("\"column\": 4", "\"column\": 6", Refusal::OtherKeyCount), "6-key");
    CHECK_CONTAINS(changed("time", "tempo"), "no BPM");
    CHECK_CONTAINS(changed("30},", "30}"), "line 4: \",\" is missing");
    CHECK_CONTAINS(changed("}}}", "}"), "cut short");
    CHECK_CONTAINS(changed("true", std::string(kDeepestJsonNesting, '['), Refusal::TooLarge), "nesting");
    CHECK_CONTAINS(refusalOf("mc", "{}", Refusal::NotAMap), "not a Malody chart");
}
