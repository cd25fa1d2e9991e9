#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// "file>fallback " for each sound of the object, then its volume.
std::string soundsOfObject(const std::string& object, const std::string& points = "0,500,4,2,0,60,1,0") {
    const Chart chart = *parseOsu(mapText(object, "[TimingPoints]\n" + points));
    const HitSound& hit = chart.hitSounds[chart.timing[0][0].hitSound];
    std::string listed;
    for (const std::uint32_t sound : hit.sounds()) {
        listed += chart.sounds[sound].file + '>' + chart.sounds[sound].fallback + ' ';
    }
    return listed + std::to_string(hit.volume) + (hit.keySound ? " key" : "");
}

}  // namespace

TEST("additions have no normal sound under them unless it is asked for") {
    CHECK_EQ(soundsOfObject("0,0,9,1,0"), ">soft-hitnormal 60");
    CHECK_EQ(soundsOfObject("0,0,9,1,10"), ">soft-hitwhistle >soft-hitclap 60");
    CHECK_EQ(soundsOfObject("0,0,9,1,5,1:3"), ">normal-hitnormal >drum-hitfinish 60");
}

TEST("the sample index says where to look") {
    CHECK_EQ(soundsOfObject("0,0,9,1,0,0:0:1:2:"), "soft-hitnormal>soft-hitnormal 5");
    CHECK_EQ(soundsOfObject("0,0,9,1,8,3:0:12:90:"), "drum-hitclap12>drum-hitclap 90");
}

TEST("a custom file replaces the normal sound only") {
    CHECK_EQ(soundsOfObject("0,0,9,1,2,0:0:0:0:a b.wav"), "a b.wav>normal-hitnormal >soft-hitwhistle 60 key");
    CHECK_EQ(soundsOfObject("0,0,9,128,0,50:0:0:0:70:\"k/1.ogg\""), "k/1.ogg>normal-hitnormal 70 key");
}

TEST("a note inherits from the timing point 5 ms after its end") {
    const std::string points = "100,500,4,0,0,10,1,0\n1005,-100,4,3,2,20,0,0";
    CHECK_EQ(soundsOfObject("0,0,0,1,0", points), ">normal-hitnormal 10");
    CHECK_EQ(soundsOfObject("0,0,999,1,0", points), ">normal-hitnormal 10");
    CHECK_EQ(soundsOfObject("0,0,200,128,0,1000", points), "drum-hitnormal2>drum-hitnormal 20");
    CHECK_EQ(soundsOfObject("0,0,0,1,0", "0,500\n[General]\nSampleSet: Drum\nSampleVolume: 30"),
             ">drum-hitnormal 30");
}

TEST("each sound is listed once") {
    const Chart chart = *parseOsu(mapText("0,0,1,1,0\n0,0,2,1,3\n0,0,3,1,0\n0,0,4,1,0,0:0:0:9"));
    CHECK_EQ(chart.sounds.size(), 2);
    CHECK_EQ(chart.hitSounds.size(), 3);
}

TEST("the background is its own event, else a video that is a picture, else the first sprite") {
    const auto background = [](const std::string& events) {
        return parseOsu(mapText(tapLine(0, 0), "[Events]\n" + events))->info.backgroundFile;
    };
    CHECK_EQ(background("Sprite,0,0,\"s.png\"\n0,0,b.jpg\nVideo,0,\"v.AVI\""), "b.jpg");
    CHECK_EQ(background("1,0,\"v.png\""), "v.png");
    CHECK_EQ(background("Sprite,Background,Centre,\"s.png\",1,1\n4,0,0,\"t.png\""), "s.png");
}
