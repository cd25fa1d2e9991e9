#include "base/storable_name.h"
#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

// "time:file:volume " for each sample, then the warnings.
std::string listedSamples(const Chart& chart) {
    std::string listed;
    for (const SampleEvent& sample : chart.samples) {
        listed += std::to_string(std::llround(sample.time)) + ':' + chart.sounds[sample.sound].file + ':' +
                  std::to_string(sample.volume) + ' ';
    }
    for (const Message& warning : chart.warnings) listed += warning.english();
    return listed;
}

std::string samplesOfStoryboard(const std::string& text) {
    Chart chart;
    addStoryboardSamples(chart, text);
    return listedSamples(chart);
}

// The storyboards play a sample at 0, 1, 2...
std::string samplesOfSet(const std::string& metadata, const std::vector<std::string>& storyboards) {
    std::vector<std::string> texts(storyboards.size());
    std::vector<Folder::File> files(storyboards.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        texts[i] = "[Events]\nSample," + std::to_string(i) + ",0,a";
        files[i] = {.name = storyboards[i], .bytes = texts[i]};
    }
    Chart chart =
        *parseOsu(mapText(tapLine(0, 1), "[General]\nAudioFilename: song.v2.mp3\n[Metadata]\n" + metadata));
    addSetStoryboard(chart, Folder(std::move(files)));
    return listedSamples(chart);
}

TEST("storyboard: every layer sounds but Fail, by word or by number, in a map too") {
    const std::string events =
        "[Events]\nSample,1,0,a\nSample,2,1,a\n5,3,Fail,a\nSample,4, fail ,a\nSample,5,2,a\nSample,6,Pass,a\n"
        "Sample,7,Foreground,a\nSample,8,4,a,50\n";
    const std::string heard = "1:a:100 5:a:100 6:a:100 7:a:100 8:a:50 ";
    CHECK_EQ(samplesOfStoryboard(events), heard);
    CHECK_EQ(listedSamples(*parseOsu(mapText(tapLine(0, 1), events))), heard);
}

TEST("storyboard: a sample's file is found however it is written") {
    const Folder set(std::vector<Folder::File>{{.name = "SB/Bell, big.ogg"}, {.name = "sb/tap.wav"}});
    for (const char* name :
         {R"("sb\bell, big.wav")", R"(sb\\TAP)", R"( "sb//tap.wav" )", R"(""./sb/tap"")"}) {
        Chart chart;
        addStoryboardSamples(chart, std::string("[Events]\nSample,1,0,") + name + ",70");
        REQUIRE(chart.samples.size() == 1);
        CHECK_EQ(chart.samples[0].volume, 70);
        CHECK(set.find(chart.sounds[0].file, {".wav", ".ogg"}));
    }
    CHECK_CONTAINS(samplesOfStoryboard("[Events]\nSample,1,0,\"\",70"), "not a valid sample");
}

TEST("storyboard: variables stand for any part of a sample") {
    const std::string text =
        "[Variables]\n$s=Sample\n$s1=\"a.wav\"\n$s10 = \"b.wav\" // the "
        "second\n$dir=sb\\\n$c=\"$dirc.wav\",60\n"
        "$f=Fail\n$all=5,4,0,d\n$fade= "
        "F,0\n[Events]\nSample,1,0,$s1\n$s,2,0,\"$s10\",30\nSample,3,0,$c\n$all\n"
        "Sample,5,$f,$s1\nSample,6,0,\"ke$ha.wav\"\n$fade,1,2\n";
    const std::string heard = "1:a.wav:100 2:b.wav:30 3:sb\\c.wav:60 4:d:100 6:ke$ha.wav:100 ";
    CHECK_EQ(samplesOfStoryboard(text), heard);
    CHECK_EQ(listedSamples(*parseOsu(mapText(tapLine(0, 1), text))), heard);
}

TEST("storyboard: variables without end cost only their line") {
    for (const std::string& value : {std::string("$a"), std::string("$a$a"), std::string(5000, 'x')}) {
        CHECK_CONTAINS(
            samplesOfStoryboard("[Variables]\n$a=" + value + "\n$b=b\n[Events]\n5,1,0,$a\n5,2,0,$b"),
            "2:b:100 Storyboard line 5: It is skipped, because its variables");
    }
}

TEST("storyboard: only the file that is named after the map is read") {
    const std::string plain = "Artist:A\nTitle:T\nCreator:C";
    CHECK_EQ(samplesOfSet(plain, {"A - Old (C).osb", "a - t (c).OSB", "sub/A - T (C).osb"}), "1:a:100 ");
    CHECK_EQ(samplesOfSet("Artist:A\nTitle:T", {"A - T ().osb", "A - T.osb"}), "1:a:100 ");
    CHECK_EQ(samplesOfSet("Title:T\nCreator:C", {" - T (C).osb", "song.v2 (C).osb"}), "1:a:100 ");
    CHECK_EQ(samplesOfSet("Artist:A/B\nTitle:Re:\"T\"?\nCreator:C*", {"A.osb", "AB - ReT (C).osb"}),
             "1:a:100 ");
    // An import renames files whose names are forbidden or long.
    for (const std::string& title : {std::string("Why?"), std::string(150, 'o')}) {
        CHECK_EQ(samplesOfSet("Artist:A\nTitle:" + title, {"A.osb", storableName("A - " + title + ".osb")}),
                 "1:a:100 ");
    }
    CHECK_EQ(samplesOfSet(plain, {"Old.osb"}),
             "The storyboard's sounds are left out. As in osu!, it must be named \"A - T (C).osb\", not "
             "\"Old.osb\".");
    CHECK_EQ(samplesOfSet(plain, {}), "");
}

}  // namespace
}  // namespace koolkey::test
