#include "chart/quaver/quaver.h"

#include "base/text.h"
#include "chart/read_text.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const std::string kQuaNotes =
    "Mode: Keys4\nHitObjects:\n- Lane: 1\n- StartTime: 1000\n  Lane: 2\n  EndTime: 4000\n";

std::string quaTitle(const std::string& value) {
    return chartIn("qua", "Title: " + value + '\n' + kQuaNotes).info.title;
}

}  // namespace

TEST("quaver: notes, mines and sounds") {
    const Chart chart = chartIn("qua", R"(---
Mode: 1
AudioFile: a.mp3
SongPreviewTime: 250
Unknown:
- Mode: Keys7
HitObjects:
  - KeySounds:
    - Sample: 2
      Volume: 40
    Lane: 1
    HitSound: Normal, Clap
  - Lane: 4 # a comment
    StartTime: -20
    EndTime: 30
    KeySounds: []
  -
    Type: Mine
    StartTime: 5
    Lane: 3
  - {}
  - Lane: 2
    StartTime: soon
CustomAudioSamples:
- Path: a.wav
- Path: b.wav
SoundEffects:
- Sample: 1
)");
    CHECK_EQ(lanesOf(chart), "0||*5|-20-30");
    CHECK(chart.info.audioFile == "a.mp3" && chart.info.previewTime == 250 &&
          chart.info.musicStart.mp3 == Mp3Zero::Quaver);
    const HitSound& hit = chart.hitSounds[chart.timing[0][0].hitSound];
    REQUIRE(hit.count == 2 && chart.samples.size() == 1);
    CHECK(hit.keySound && hit.volume == 40);
    CHECK_EQ(chart.sounds[hit.slots[0]].file + chart.sounds[hit.slots[1]].fallback, "b.wavnormal-hitclap");
    CHECK(chart.sounds[chart.samples[0].sound].file == "a.wav" && chart.samples[0].volume == 100);
    CHECK_CONTAINS(warningsOf(chart), "Line 21: The note is dropped");
    CHECK_CONTAINS(warningsOf(chart), "Line 22: The item is skipped");
}

TEST("quaver: each way to write text") {
    CHECK_EQ(quaTitle("A#1: 'b' [c] # d"), "A#1: 'b' [c]");
    CHECK_EQ(quaTitle("'It''s # \\n'"), "It's # \\n");
    CHECK_EQ(quaTitle(R"("\"\\\x41\u685C\U0001F3B5\uD83C\uDFB5\nb")"), "\"\\A桜🎵🎵 b");
    CHECK_EQ(quaTitle(">-\n  One\n\n  - Lane: 9"), "One - Lane: 9");
    CHECK_EQ(quaTitle("One\n  two"), "One two");
    CHECK_EQ(quaTitle("'One\n  # two'"), "One # two");
    CHECK_EQ(quaTitle("null"), "");
    CHECK_CONTAINS(warningsOf(chartIn("qua", "Title: Caf\xE9\n" + kQuaNotes)), "not UTF-8");
    // A line break would make it a name in the folder above.
    CHECK_EQ(chartIn("qua", "AudioFile: \"..\\n/a\"\n" + kQuaNotes).info.audioFile, ".. /a");
}

TEST("quaver: scroll with and without the BPM") {
    const std::string timing =
        "TimingPoints:\n- StartTime: 3000\n  Bpm: 240\n  Hidden: true\n- Bpm: 120\n  Signature: Triple\n"
        "SliderVelocities:\n- StartTime: 1000\n- StartTime: 2000\n  Multiplier: 3\n" +
        kQuaNotes;
    const Chart withBpm = chartIn("qua", timing);
    CHECK_EQ(withBpm.info.mainBpm, 120);
    CHECK_EQ(barsOf(withBpm), "0 1500");
    CHECK_NEAR(scrolledBetween(withBpm, 0, 4000), 1000 + 0 + 3000 + 2000, 2);
    const std::string alone = "BPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 0.5\n" + timing;
    CHECK_NEAR(scrolledBetween(chartIn("qua", alone), 0, 4000), 500 + 0 + 6000, 2);
    const std::string groups =
        "TimingGroups:\n  A: !ScrollGroup\n    ScrollVelocities:\n    - Multiplier: 9\n"
        "  $Global: !ScrollGroup\n    ScrollVelocities:\n    - StartTime: 3000\n      Multiplier: 1\n"
        "ScrollSpeedFactors:\n- StartTime: 3500\n  Multiplier: 2\n";
    CHECK_NEAR(scrolledBetween(chartIn("qua", alone + groups), 0, 4000), 500 + 0 + 3000 + 500 + 1000, 2);
}

TEST("quaver: notes keep their distances where the scroll runs backwards") {
    const Chart chart = chartIn("qua",
                                "SliderVelocities:\n- Multiplier: 1\n- StartTime: 500\n  Multiplier: 5000\n- "
                                "StartTime: 501\n  Multiplier: -4998\n"
                                "- StartTime: 502\n  Multiplier: 1\n- StartTime: 1000\n  Multiplier: -2\n" +
                                    kQuaNotes);
    CHECK_NEAR(scrolledBetween(chart, 0, 1000), 1000, 1e-6);
    CHECK_NEAR(scrolledBetween(chart, 1000, 4000), 6000, 1e-6);
}

TEST("quaver: a file gives one chart and key however it is saved") {
    CHECK_EQ(mapKeyText(chartsIn("qua", kQuaNotes)[0].key), "f78313f26e473c52");
    for (const std::string& text : savedOtherwise(kQuaNotes)) {
        CHECK_EQ(lanesOf(chartIn("qua", text)), "0|1000-4000||");
        CHECK(chartsIn("qua", text)[0].key == chartsIn("qua", kQuaNotes)[0].key);
    }
    CHECK_EQ(lanesOf(chartIn("qua", foldCase(kQuaNotes))), "0|1000-4000||");
}

TEST("quaver: refusals name their cause") {
    const auto changed = [](std::string_view part, std::string_view instead, Refusal why = Refusal::NotAMap) {
        return refusalOf("qua", withEvery(kQuaNotes, part, instead), why);
    };
    CHECK_CONTAINS(changed("Keys4", "Keys7", Refusal::OtherKeyCount), "7-key");
    CHECK_CONTAINS(changed("Keys4", "Keys4\nHasScratchKey: true", Refusal::OtherKeyCount), "scratch");
    CHECK_CONTAINS(changed("Keys4", "Drums", Refusal::OtherMode), "Drums");
    CHECK_CONTAINS(changed("Keys4", "Keys4\nQuaVersion: 2"), "QuaVersion");
    CHECK_CONTAINS(changed("Keys4", "'Keys4"), "Line 1 has a quote");
    CHECK_CONTAINS(changed("Lane: ", "Lane: 1", Refusal::NoNotes), "not 1 to 4");
    CHECK_CONTAINS(changed("  Lane", "\tLane"), "Line 5 is indented with a tab");
    for (const char* indent : {"", " ", "   "})
        CHECK_CONTAINS(changed("  End", indent + std::string("End")), "Line 6");
    CHECK_CONTAINS(changed("- Lane: 1", "- {Lane: 1}"), "Line 3");
    CHECK_CONTAINS(changed("Mode", " Mode"), "Line 2");
    CHECK_CONTAINS(changed("  End", std::string(kDeepestQuaIndent + 1, ' '), Refusal::TooLarge), "200");
    CHECK_CONTAINS(refusalOf("qua", "a: b", Refusal::NotAMap), "not a Quaver map");
}

TEST("quaver: what is played only in part is warned of") {
    CHECK_CONTAINS(warningsOf(chartIn("qua", kQuaNotes + "- Lane: 3\n  Type: Mine\n  EndTime: 500\n")),
                   "The long mine counts only at its start");
    CHECK_CONTAINS(warningsOf(chartIn("qua", kQuaNotes + "- Lane: 3\n  TimingGroup: slow\n")),
                   "The timing groups of notes are ignored");
    CHECK_EQ(warningsOf(chartIn("qua", kQuaNotes)), "");
}
