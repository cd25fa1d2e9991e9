#include "audio/playback.h"
#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

// A playback whose loading threads always keep up.
struct MixerRun {
    MixerRun(SoundSchedule schedule, double fromMs,
             HitSoundTiming timing = HitSoundTiming::OnPressExceptKeySounds)
        : MixerRun(std::make_shared<LoadedSchedule>(std::move(schedule), nullptr), fromMs, timing) {}
    MixerRun(std::shared_ptr<LoadedSchedule> what, double fromMs, HitSoundTiming timing)
        : loaded(std::move(what)), playback(loaded, 1, fromMs, timing) {}

    std::vector<float> left(int blocks, Volumes volumes = {}) {
        std::vector<float> heard;
        while (blocks-- > 0) {
            while (playback.decodeMusic({}) || playback.loadSamples({})) continue;
            MixBlock mix;
            CHECK_EQ(playback.mixer().render(mix, volumes), 0);
            for (std::size_t i = 0; i < mix.size(); i += 2) heard.push_back(mix[i]);
        }
        return heard;
    }

    float afterPress(int lane, double heardMs) {
        left(1);
        playback.mixer().press(lane, heardMs);
        return left(1)[0];
    }

    std::shared_ptr<LoadedSchedule> loaded;
    Playback playback;
};

// Lane 0 has hit sounds of level 1/8 at 1000 ms, 2/8 at 1050 and 3/8 at 2000; lane 1 a key sound at 1000.
SoundSchedule pressSchedule(SignalFiles& files) {
    const Folder::File tick = files.add("tick", steadySignal(0.125F), 100);
    return {.sounds = {{tick, false}, {tick, true}},
            .cues = {{1000, 0, 1, 0}, {1000, 1, 4, 1}, {1050, 0, 2, 0}, {2000, 0, 3, 0}}};
}

}  // namespace

TEST("music is silent before 0 and after its end, and untouched between, even at full scale") {
    SignalFiles files;
    const Signal square = [](std::int64_t frame) { return frame % 7 < 3 ? -1 : 32767 / kPcmFullScale; };
    const std::vector<float> heard =
        MixerRun({.music = files.add("music", square, 1000)}, msAt(-500)).left(4);
    for (int i = 0; i < std::ssize(heard); ++i)
        REQUIRE(heard[i] == (i >= 500 && i < 1500 ? square(i - 500) : 0));
}

TEST("a cue starts on its sample, and goes on from the right place after a seek") {
    SignalFiles files;
    const SoundSchedule schedule{.sounds = {{files.add("ramp", rampSignal, 3000), true}},
                                 .cues = {{.ms = msAt(1234)}}};
    for (const int from : {-100, 1234, 1235, 3000, 4233, 4234}) {
        const std::vector<float> heard = MixerRun(schedule, msAt(from)).left(11);
        for (int i = 0; i < std::ssize(heard); ++i) {
            const int inSound = from + i - 1234;
            REQUIRE(heard[i] == (inSound >= 0 && inSound < 3000 ? rampSignal(inSound) : 0));
        }
    }
}

TEST("music that is decoded too late is skipped, and the rest is in step") {
    MusicRing ring(1000);
    SignalDecoder track(rampSignal, 1'000'000);
    track.seek(ring.written());
    MixBlock block;
    for (int i = 0; i < 200; ++i) CHECK_EQ(ring.read(1000 + i * kBlockFrames, block), kBlockFrames);
    while (ring.hasRoom()) ring.write(&track);
    CHECK_EQ(ring.read(1000 + 200 * kBlockFrames, block), 0);
    CHECK_EQ(block[0], rampSignal(1000 + 200 * kBlockFrames));
}

TEST("a press plays the next note if it is near, otherwise the previous") {
    SignalFiles files;
    MixerRun run(pressSchedule(files), -5000);
    CHECK_EQ(run.afterPress(0, -2000), 0.125F);
    CHECK_EQ(run.afterPress(0, 1030), 0.125F);
    CHECK_EQ(run.afterPress(0, 1060), 0.25F);
    CHECK_EQ(run.afterPress(0, 1500), 0.25F);
    CHECK_EQ(run.afterPress(0, 1800), 0.375F);
    CHECK_EQ(run.afterPress(0, 9000), 0.375F);
    CHECK_EQ(run.afterPress(2, 1000), 0);
}

TEST("each note sounds either on its press or at its time, as the setting says") {
    SignalFiles files;
    const auto hear = [&](HitSoundTiming timing) {
        MixerRun run(pressSchedule(files), 1000, timing);
        return std::array{run.left(1)[0], run.afterPress(0, 1000), run.afterPress(1, 1000)};
    };
    CHECK(hear(HitSoundTiming::OnPressExceptKeySounds) == std::array{0.5F, 0.125F, 0.0F});
    CHECK(hear(HitSoundTiming::OnPress) == std::array{0.0F, 0.125F, 0.5F});
    CHECK(hear(HitSoundTiming::AtNoteTimes) == std::array{0.625F, 0.0F, 0.0F});
}

TEST("key sounds take the music's volume, and hit sounds the effects'") {
    SignalFiles files;
    SoundSchedule schedule = pressSchedule(files);
    schedule.music = files.add("music", steadySignal(0.25F), 50000);
    const auto hear = [&](Volumes volumes) {
        return MixerRun(schedule, 1000, HitSoundTiming::AtNoteTimes).left(1, volumes)[0];
    };
    CHECK_EQ(hear({.music = 0}), 0.125F);
    CHECK_EQ(hear({.effects = 0}), 0.75F);
    CHECK_EQ(hear({.master = 0.5F}), 0.4375F);
}

TEST("a loud chord is turned down without delay or distortion, and the level comes back") {
    SignalFiles files;
    const Signal tone = sineSignal(200, 0.8F);
    const SoundSchedule schedule{.music = files.add("music", sineSignal(200, 0.1F), 60000),
                                 .sounds = {{files.add("tone", tone, 8820), true}},
                                 .cues = std::vector<Cue>(4)};
    const std::vector<float> heard = MixerRun(schedule, 0).left(100);
    CHECK(std::ranges::all_of(heard, [](float sample) { return std::abs(sample) < 1; }));
    for (int i = 441; i < 8820; ++i) REQUIRE(std::abs(heard[i] - tone(i) * 0.99F / 0.8F) < 0.02F);
    CHECK_EQ(toPcm(heard[44000]), toPcm(sineSignal(200, 0.1F)(44000)));
}

TEST("more sounds than voices do not cut off a long one") {
    SignalFiles files;
    SoundSchedule schedule{.sounds = {{files.add("long", steadySignal(0.5F), 5000), true},
                                      {files.add("short", steadySignal(0), 500), true}},
                           .cues = {{0, 0}}};
    schedule.cues.resize(500, {1, 1});
    CHECK_EQ(MixerRun(schedule, 0).left(10)[4000], 0.5F);
}

TEST("files that cannot be played are named once, and the rest still sounds") {
    SignalFiles files;
    const Folder::File junk = files.addBytes("clap.wav", std::string(5000, 'x'));
    MixerRun run({.music = files.addBytes("song.mp3", std::string(5000, 'x')),
                  .sounds = {{junk, true}, {junk, false}, {files.add("good", steadySignal(0.5F), 10), true}},
                  .cues = {{0, 0}, {0, 1}, {0, 2}}},
                 0);
    CHECK_EQ(run.left(2)[0], 0.5F);
    const Warnings warnings = run.loaded->takeWarnings();
    REQUIRE(warnings.size() == 2);
    CHECK_CONTAINS(warnings[0], "song.mp3: ");
    CHECK_CONTAINS(warnings[1], "clap.wav: ");
    CHECK(run.loaded->takeWarnings().empty());
}

TEST("a preview fades in from its time or from 40%, and loops") {
    SignalFiles files;
    Folder folder({files.add("Audio.wav", rampSignal, 2 * kMixRate)});
    for (const auto& [previewMs, first] : {std::pair{1000, 44100}, {-1, 35280}, {9000, 35280}}) {
        const auto loaded =
            std::make_shared<LoadedSchedule>(Preview{[&] { return folder; }, "audio.mp3", previewMs});
        const std::vector<float> heard = MixerRun(loaded, 0, HitSoundTiming::AtNoteTimes).left(180);
        const int loop = 2 * kMixRate - first;
        CHECK_EQ(heard[0], 0);
        CHECK_NEAR(heard[loop - 1], 0, 0.001);
        CHECK_EQ(heard[20000], rampSignal(first + 20000));
        CHECK_EQ(heard[loop + 20000], heard[20000]);
    }
}

}  // namespace koolkey::test
