#include "app/stage/map_sound.h"

#include "chart/parse_osu.h"
#include "play/mods.h"
#include "support/harness.h"
#include "support/system.h"

namespace koolkey {
namespace {

Chart soundingChart(const std::string& audio, const std::string& events, const std::string& notes) {
    Result<Chart> chart = parseOsu("osu file format v14\n[General]\nMode: 3\nAudioFilename: " + audio +
                                   "\n[Difficulty]\nCircleSize:4\n[Events]\n" + events +
                                   "\n[TimingPoints]\n0,500,4,2,0,50,1,0\n[HitObjects]\n" + notes);
    REQUIRE(chart);
    return std::move(*chart);
}

// Each file holds the name of its folder.
Folder labelledFolder(std::string_view label, const std::vector<std::string>& names) {
    std::vector<Folder::File> files;
    files.reserve(names.size());
    for (const std::string& name : names) files.push_back({.name = name, .bytes = label});
    return Folder(std::move(files));
}

std::string cueSource(const SoundSchedule& schedule, std::size_t cue) {
    const ScheduledSound& sound = schedule.sounds[schedule.cues.at(cue).sound];
    const std::string folder(sound.file.bytes.starts_with("OggS") ? "built-in" : sound.file.bytes);
    return folder + "/" + sound.file.name + (sound.musical ? " (key sound)" : "");
}

}  // namespace

TEST("a hit sound comes from the set, then the skin, then the game") {
    const Chart chart = soundingChart("virtual", "",
                                      "64,0,100,1,8,0:0:1:0:\n64,0,200,1,8,0:0:0:0:\n64,0,300,1,8,0:0:2:0:\n"
                                      "64,0,400,1,2,0:0:1:0:\n448,0,500,1,0,0:0:0:80:Piano\\C4.wav\n"
                                      "64,0,600,1,0,0:0:0:0:gone.wav\n");
    Warnings warnings;
    const SoundSchedule schedule = mapSchedule(
        chart, {}, labelledFolder("set", {"Soft-HitClap.wav", "piano/c4.ogg"}),
        labelledFolder("skin", {"soft-hitclap.mp3"}), test::embedded().folder("resources/sounds"), warnings);
    CHECK_EQ(schedule.cues.size(), 6);
    CHECK_EQ(cueSource(schedule, 0), "set/Soft-HitClap.wav");
    CHECK_EQ(cueSource(schedule, 1), "skin/soft-hitclap.mp3");
    CHECK_EQ(cueSource(schedule, 2), "skin/soft-hitclap.mp3");
    CHECK_EQ(cueSource(schedule, 3), "built-in/soft-hitwhistle.ogg");
    CHECK_EQ(cueSource(schedule, 4), "set/piano/c4.ogg (key sound)");
    CHECK_EQ(cueSource(schedule, 5), "built-in/normal-hitnormal.ogg");
    CHECK_EQ(schedule.cues[0].gain, 0.5F);
    CHECK_EQ(schedule.cues[4].gain, 0.8F);
    CHECK_EQ(schedule.cues[4].lane, 3);
    CHECK(!schedule.music && warnings.empty());
}

TEST("a hit sound without a sample set in its name is a folder's last choice") {
    const Chart chart = soundingChart("virtual", "",
                                      "64,0,100,1,0,0:0:0:0:\n64,0,200,1,8,0:0:0:0:\n64,0,300,1,4,0:0:0:0:\n"
                                      "64,0,400,1,4,0:0:3:0:\n64,0,500,1,0,0:0:0:0:gone.wav\n64,0,600,1,2\n");
    Warnings warnings;
    const SoundSchedule schedule = mapSchedule(
        chart, {}, labelledFolder("set", {"hitfinish.wav"}),
        labelledFolder("skin", {"HitNormal.wav", "hitclap.wav", "soft-hitclap.ogg", "soft-hitfinish.wav"}),
        test::embedded().folder("resources/sounds"), warnings);
    CHECK_EQ(cueSource(schedule, 0), "skin/HitNormal.wav");
    CHECK_EQ(cueSource(schedule, 1), "skin/soft-hitclap.ogg");
    CHECK_EQ(cueSource(schedule, 2), "skin/soft-hitfinish.wav");
    CHECK_EQ(cueSource(schedule, 3), "set/hitfinish.wav");
    CHECK_EQ(cueSource(schedule, 4), "skin/HitNormal.wav");
    CHECK_EQ(cueSource(schedule, 5), "built-in/soft-hitwhistle.ogg");
}

TEST("cues follow rate and mirror, and missing files are named") {
    const Chart map =
        soundingChart("song.mp3", "Sample,1001,0,\"bell\",70\nSample,5,0,\"lost.wav\"", "64,0,900,1,0");
    const Mods mods{.rate = {200}, .mirror = true};
    Warnings warnings;
    const SoundSchedule schedule =
        mapSchedule(applyMods(map, mods), {mods.rate}, labelledFolder("set", {"bell.wav"}), {},
                    test::embedded().folder("resources/sounds"), warnings);
    REQUIRE(schedule.cues.size() == 2 && warnings.size() == 2);
    CHECK_EQ(schedule.cues[0].ms, 450);
    CHECK_EQ(schedule.cues[0].lane, 3);
    CHECK_EQ(schedule.cues[1].ms, 500.5);
    CHECK_EQ(schedule.cues[1].lane, Cue::kNoLane);
    CHECK_CONTAINS(warnings[0], "song.mp3: The audio file is missing");
    CHECK_CONTAINS(warnings[1], "lost.wav: ");
}

TEST("a map that picks scores of its own samples by index is key-sounded") {
    std::string notes;
    std::vector<std::string> names;
    for (int index = 2; index < 60; ++index) {
        notes += "64,0," + std::to_string(index * 100) + ",1,8,0:0:" + std::to_string(index) + ":0:\n";
        names.push_back("soft-hitclap" + std::to_string(index) + ".wav");
    }
    Warnings warnings;
    const SoundSchedule schedule =
        mapSchedule(soundingChart("virtual", "", notes), {}, labelledFolder("set", names), {},
                    test::embedded().folder("resources/sounds"), warnings);
    CHECK_EQ(cueSource(schedule, 0), "set/soft-hitclap2.wav (key sound)");
}

}  // namespace koolkey
