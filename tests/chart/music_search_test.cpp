#include "base/text.h"
#include "chart/read_text.h"
#include "chart/set_sounds.h"
#include "chart/sound_length.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// Each chart's last note is at 2,000 ms.
std::string chartNaming(const std::string& format, const std::string& music) {
    if (format == "sm") return "#MUSIC:" + music + ";#BPMS:0=60;#NOTES:dance-single:::::1000\n0100;";
    if (format == "ssc")
        return "#BPMS:0=60;#NOTEDATA:;#STEPSTYPE:dance-single;#MUSIC:" + music + ";#NOTES:1000\n0100;";
    if (format == "qua")
        return "AudioFile: " + music +
               "\nMode: Keys4\nTimingPoints:\n- Bpm: 60\nHitObjects:\n- StartTime: 2000\n  Lane: 1\n";
    if (format == "osu") {
        return "osu file format v14\n[General]\nAudioFilename: " + music +
               "\nMode: 3\n[Difficulty]\nCircleSize: "
               "4\n[TimingPoints]\n0,1000,4,1,0,100,1,0\n[HitObjects]\n64,0,2000,1,0\n";
    }
    return R"({"meta": {"mode": 0, "mode_ext": {"column": 4}}, "time": [{"beat": [0, 0, 1], "bpm": 60}],
        "note": [{"beat": [2, 0, 1], "column": 0}, {"beat": [0, 0, 1], "type": 1, "sound": ")" +
           music + "\"}]}";
}

// Returns the file that is played, and what the warnings say of the music.
std::string musicAmong(const std::string& format, const std::string& written,
                       const std::vector<std::string>& songs, const std::vector<std::string>& clips = {}) {
    const std::string song = silenceOf(2000);
    const std::string clip = silenceOf(1999);
    std::vector<Folder::File> files;
    files.reserve(songs.size() + clips.size());
    for (const std::string& name : songs) files.push_back({name, {}, song});
    for (const std::string& name : clips) files.push_back({name, {}, clip});
    Folder set(files);
    const std::string text = chartNaming(format, written);
    const std::vector<FileChart> charts = readChartFile({"a." + format, {}, text}, [&] { return set; });
    REQUIRE(charts[0].chart);
    CHECK(charts[0].key == chartsIn(format, text)[0].key);
    const Folder::File* music = findMusic(set, charts[0].chart->info);
    const std::string warnings = warningsOf(*charts[0].chart);
    return (music ? music->name : "none") + (containsText(warnings, "in its place") ? " guessed" : "") +
           (containsText(warnings, "too short") ? " short" : "");
}

constexpr const char* kEveryFormat[] = {"osu", "sm", "ssc", "qua", "mc"};

}  // namespace

TEST("music: another extension is taken, unless that file is shorter than the chart") {
    for (const char* format : kEveryFormat) {
        CHECK_EQ(musicAmong(format, "song.mp3", {"a.ogg", "Song.ogg"}, {"preview.ogg"}), "Song.ogg");
        CHECK_EQ(musicAmong(format, "song", {"song.oga"}), "song.oga");
        CHECK_EQ(musicAmong(format, "song.mp3", {"song.flac"}, {"song.ogg"}), "song.flac");
        CHECK_EQ(musicAmong(format, "song.mp3", {}, {"song.ogg"}), "none short");
        CHECK_EQ(musicAmong(format, "song.mp3", {"song.ogg"}, {"song.mp3"}), "song.mp3");
    }
}

TEST("music: a garbled name finds the likeliest sound that is long enough") {
    for (const char* format : kEveryFormat) {
        CHECK_EQ(musicAmong(format, "na\xEFve.ogg", {"naïve.ogg"}, {"clap.ogg"}), "naïve.ogg guessed");
        CHECK_EQ(musicAmong(format, "na\xEFve.ogg", {"années.ogg", "naïve.ogg"}), "naïve.ogg guessed");
        CHECK_EQ(musicAmong(format, "노래.ogg", {"bonus.ogg", "│δ╖í.ogg"}), "│δ╖í.ogg guessed");
        CHECK_EQ(musicAmong(format, "곡/a.ogg", {"░ε/a.ogg", "░ε/b.ogg"}), "░ε/a.ogg guessed");
        CHECK_EQ(musicAmong(format, "노래.ogg", {}, {"clap.ogg"}), "none short");
    }
    CHECK_EQ(musicAmong("osu", "노래.ogg", {"│δ.ogg", "╖í.ogg"}), "none");
}

TEST("music: a key sound is not taken for a garbled name, in a play or in the list") {
    const std::string sound = silenceOf(3000);
    const std::string text = chartNaming("osu", "노래.ogg") + "192,0,2000,1,0,0:0:0:0:╖í.ogg\n";
    const auto set = [&] { return Folder({{"│δ.ogg", {}, sound}, {"╖í.ogg", {}, sound}}); };
    for (const ChartDetail detail : {ChartDetail::Whole, ChartDetail::ForListing}) {
        const std::vector<FileChart> charts = readChartFile({"a.osu", {}, text}, set, {}, detail);
        REQUIRE(charts[0].chart);
        CHECK_EQ(charts[0].chart->info.audioFile, "│δ.ogg");
    }
}

TEST("music: only a simfile takes any sound for a plain name") {
    for (const char* written : {"gone.ogg", ""}) {
        CHECK_EQ(musicAmong("sm", written, {"intro.ogg", "z.ogg"}, {"a.ogg"}), "z.ogg guessed");
        for (const char* format : {"osu", "qua", "mc"})
            CHECK_EQ(musicAmong(format, written, {"z.ogg"}), "none");
    }
    CHECK_EQ(musicAmong("osu", "virtual", {"z.ogg"}), "none");
}

TEST("music: each kind of sound file tells its length") {
    using namespace std::string_literals;
    const auto lengthOf = [](const std::string& bytes) {
        return declaredSoundMs({"a", {}, bytes}).value_or(-1);
    };
    const std::string tag = "ID3\3\0\0\0\0\0\4\xFF\xFB\x10\0"s;
    const std::string frame = "\xFF\xFB\x94\0"s + std::string(32, '\0');  // 128 kbit/s at 48 kHz.
    CHECK_EQ(lengthOf(silenceOf(1500)), 1500);
    CHECK_EQ(lengthOf(tag + tag + frame + std::string(32'000 - frame.size(), '\0')), 2000);
    CHECK_EQ(lengthOf(frame + "Xing\0\0\0\1\0\0\0\x7D"s), 3000);
    CHECK_EQ(lengthOf(frame + "VBRI..........\0\0\0\x7D"s), 3000);
    CHECK_EQ(lengthOf("fLaC" + std::string(14, '\0') + "\x01\xF4\x00\xF0\0\0\x0F\xA0"s), 500);
    FieldWriter ogg;
    ogg.raw("OggS..\1vorbis.....").count(8000).raw("OggS..").number(std::int64_t{2000});
    CHECK_EQ(lengthOf(ogg.bytes()), 250);
    CHECK_EQ(lengthOf(""), 0);
    for (const char* other : {"text", "OggS", "RIFF", "fLaC", "\xFF"}) CHECK_EQ(lengthOf(other), -1);
}
