#include "audio/mixdown.h"

#include "audio/decoded.h"
#include "audio/mock_codecs.h"
#include "audio/test_signals.h"
#include "audio/track.h"
#include "support/harness.h"

namespace koolkey::test {

TEST("a mixdown of music at the mixer's rate is that music, byte for byte") {
    const ScratchFolder scratch;
    SignalFiles files;
    const Folder::File music = files.add("music", rampSignal, 100'000);
    Warnings warnings;
    CHECK(mixDown({.music = music}, 9000, {}, standardFiles(), scratch / "out.wav", warnings));
    CHECK(readAll(scratch / "out.wav") == music.bytes);
    CHECK(warnings.empty());
}

TEST("music starts later by whole frames of its own, or after silence, and seeks stay exact") {
    const std::string ogg = audioSample("vorbis/tones.ogg");
    const std::vector<float> whole = decodeWholeFile(ogg).stereo;
    for (const auto& [laterMs, frames] : {std::pair{19.0, 419}, {-100, -2205}, {0.01, 0}, {5000, 44100}}) {
        std::vector<float> expected(whole.begin() + 2 * std::max(frames, 0), whole.end());
        expected.insert(expected.begin(), 2 * std::max(-frames, 0), 0.0F);
        const auto music = openSound({.bytes = ogg}, {}, {.laterMs = laterMs});
        REQUIRE(music);
        CHECK_EQ(2 * (*music)->length(), expected.size());
        CHECK(readToEnd(**music) == expected);
        CHECK_EQ(worstSeekError(**music, expected, 8), 0.0);
    }
    const auto cut = openSound({.bytes = std::string_view(ogg).substr(0, 5000)}, {}, {.laterMs = 5});
    readToEnd(**cut);
    CHECK_CONTAINS((*cut)->warning(), "cut short");
}

TEST("a mixdown moves the music's start before it changes the rate") {
    const ScratchFolder scratch;
    const std::string mp3 = mockMp3(kMpeg1Stereo, 6);
    const SoundSchedule schedule{.music = Folder::File{.bytes = mp3},
                                 .tempo = {Rate{150}, false},
                                 .musicStart = {Mp3Zero::Quaver, -20}};
    Warnings warnings;
    REQUIRE(mixDown(schedule, 0, mockCodecs(), standardFiles(), scratch / "out.wav", warnings));
    const std::vector<float> mix = decodeWholeFile(readAll(scratch / "out.wav")).stereo;
    const auto loudest = (std::ranges::max_element(mix) - mix.begin()) / 2;
    CHECK_NEAR(msAt(loudest), ((kMp3ClipClick - 529) / 48.0 + 20) / 1.5, 0.03);
}

TEST("without music a mixdown lasts for the silent track or its last sound") {
    const ScratchFolder scratch;
    SignalFiles files;
    const SoundSchedule schedule{.sounds = {{files.add("key", rampSignal, 4410), true}},
                                 .cues = {{.ms = 400}}};
    for (const auto& [silentMs, lengthMs] : {std::pair{1000, 1000}, {100, 500}}) {
        Warnings warnings;
        CHECK(mixDown(schedule, silentMs, {}, standardFiles(), scratch / "out.wav", warnings));
        CHECK_EQ(readAll(scratch / "out.wav").size(), mixWavHeader(0).size() + 4 * framesIn(lengthMs));
    }
}

TEST("a mixdown refuses a path that cannot be written, or that it would read") {
    const ScratchFolder scratch;
    writeAll(scratch / "song.wav", mixWavHeader(0));
    const SoundSchedule schedule{.music = Folder::onDisk(standardFiles(), scratch.path()).files()[0]};
    Warnings warnings;
    const Status unwritable = mixDown(schedule, 0, {}, standardFiles(), scratch / "absent/out.wav", warnings);
    REQUIRE(!unwritable);
    CHECK_CONTAINS(unwritable.error().message, "out.wav: The file cannot be written.");
    CHECK(!mixDown(schedule, 100, {}, standardFiles(), scratch / "song.wav", warnings));
    CHECK_EQ(readAll(scratch / "song.wav"), mixWavHeader(0));
}

TEST("a mixdown of music that cannot be played is refused, and writes nothing") {
    const ScratchFolder scratch;
    Warnings warnings;
    const SoundSchedule schedule{.music = Folder::File{.name = "song.mp3", .bytes = "MThd and so on"}};
    const Status status = mixDown(schedule, 1000, {}, standardFiles(), scratch / "out.wav", warnings);
    REQUIRE(!status);
    CHECK_CONTAINS(status.error().message, "song.mp3: This is MIDI");
    CHECK(!std::filesystem::exists(scratch / "out.wav"));
}

}  // namespace koolkey::test
