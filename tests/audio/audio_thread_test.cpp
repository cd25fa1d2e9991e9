#include <chrono>

#include "audio/audio_thread.h"

#include "audio/fake_output.h"
#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

// All of the engine's threads, taking turns on one, in the fake card's time.
struct AudioThreadRig {
    void play(double fromMs) {
        output.takeWritten();
        playbacks.emplace_back(loaded, playbacks.size() + 1, fromMs, HitSoundTiming::OnPress);
        audioThread.play(playbacks.back());
        clock.start(playbacks.size(), fromMs);
    }

    void run(int ms) {
        for (; ms > 0; ms -= 10) {
            while (loading && (playbacks.back().decodeMusic({}) || playbacks.back().loadSamples({})))
                continue;
            audioThread.turn();
            songMs();
        }
    }

    double songMs() {
        clock.follow(audioThread.clockLine());
        return clock.timeAt(output.now());
    }

    SoundEvent onlyEvent(SoundEvent::Kind kind) {
        const std::optional<SoundEvent> event = audioThread.pollEvent();
        REQUIRE(event && event->kind == kind);
        CHECK(!audioThread.pollEvent());
        return *event;
    }

    // The last sample given to the card must be the one due when its queue has played out.
    void checkInStep(double queuedMs = 40) {
        const std::int64_t last = frameAt(songMs() + queuedMs) - 1;
        CHECK_EQ(output.takeWritten().back(), toPcm(rampSignal(last)));
    }

    SignalFiles files;
    std::shared_ptr<LoadedSchedule> loaded = std::make_shared<LoadedSchedule>(
        SoundSchedule{.music = files.add("music", rampSignal, 3 * kMixRate),
                      .sounds = {{files.add("hit", steadySignal(0.5F), 10), false}},
                      .cues = {{-900, 0, 1, 2}, {-700, 0, 0.5F, 2}}},
        nullptr);
    FakeOutput output;
    AudioThread audioThread{output, {"", 50}};
    SongClock clock;
    std::deque<Playback> playbacks;
    bool loading = true;
};

}  // namespace

TEST("the clock waits for loading, then runs before, with and after the music") {
    AudioThreadRig rig;
    rig.loading = false;
    rig.play(-500);
    rig.run(300);
    CHECK_EQ(rig.songMs(), -500);
    rig.loading = true;
    rig.run(1000);
    CHECK_NEAR(rig.songMs(), 500, 0.01);
    rig.checkInStep();
    rig.run(4000);
    CHECK_NEAR(rig.songMs(), 4500, 0.01);
    CHECK(!rig.audioThread.pollEvent());
}

TEST("each of 100 seeks lands on the exact sample, on a stream that is reset but not reopened") {
    AudioThreadRig rig;
    for (int seek = 0; seek < 100; ++seek) {
        rig.play(msAt(110'000 + seek * 7919 % 10'000));
        rig.run(100);
        rig.checkInStep();
    }
    CHECK_EQ(rig.output.opens.load(), 1);
    CHECK_EQ(rig.output.resets.load(), 99);
    CHECK_EQ(std::ranges::count(rig.playbacks, false, [](Playback& one) { return one.released.load(); }), 1);
}

TEST("an underrun is reported at its time, and the clock waits for the sound") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(1000);
    rig.output.passBlocks(24);
    CHECK_NEAR(rig.songMs(), 1040, 0.01);
    rig.run(30);
    const SoundEvent event = rig.onlyEvent(SoundEvent::Kind::Underrun);
    CHECK_NEAR(event.songMs, 1040, 0.01);
    CHECK_NEAR(event.sizeMs, 200, 0.01);
    rig.checkInStep();
}

TEST("an underrun is reported though the driver stalled with the game") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(1000);
    rig.output.frozen = true;
    rig.output.passBlocks(24);
    rig.output.frozen = false;
    rig.run(500);
    const SoundEvent event = rig.onlyEvent(SoundEvent::Kind::Underrun);
    CHECK_NEAR(event.songMs, 1040, 0.01);
    CHECK_NEAR(event.sizeMs, 200, 0.01);
    rig.checkInStep();
}

TEST("a stall shorter than the queue is no underrun") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(500);
    rig.output.passBlocks(3);
    rig.run(500);
    CHECK(!rig.audioThread.pollEvent());
    CHECK_NEAR(rig.songMs(), 1030, 0.01);
}

TEST("a card that halts by itself brings one underrun, and the clock waits") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(1000);
    rig.output.frozen = true;
    rig.run(100);
    rig.output.frozen = false;
    rig.run(400);
    const SoundEvent event = rig.onlyEvent(SoundEvent::Kind::Underrun);
    CHECK_NEAR(event.songMs, 1000, 10.01);
    CHECK_NEAR(event.sizeMs, 100, 0.01);
    rig.checkInStep();
}

TEST("a stalled decoder is reported, and the music comes back in step") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(10);
    rig.loading = false;
    rig.run(2000);
    rig.loading = true;
    rig.run(100);
    const SoundEvent event = rig.onlyEvent(SoundEvent::Kind::MusicLate);
    CHECK_NEAR(event.songMs, 1486, 1);
    CHECK_NEAR(event.songMs + event.sizeMs, 2050, 0.01);
    rig.checkInStep();
}

TEST("a device that vanishes is reported and reopened, and play resumes in step") {
    for (const bool silently : {false, true}) {
        AudioThreadRig rig;
        rig.play(0);
        rig.run(1000);
        rig.output.connected = silently;
        rig.output.frozen = silently;
        rig.run(2500);
        CHECK_NEAR(rig.onlyEvent(SoundEvent::Kind::DeviceLost).songMs, silently ? 1050 : 1000, 0.01);
        CHECK(!rig.audioThread.device().status().problem.empty());

        rig.output.connected = true;
        rig.output.frozen = false;
        rig.run(1100);
        CHECK_EQ(rig.audioThread.device().status().name, "Speakers");
        CHECK_EQ(rig.audioThread.device().status().problem, "");
        rig.play(1000);
        rig.run(200);
        rig.checkInStep();
    }
}

TEST("a device that opens but plays nothing is lost once, and later plays run in silence") {
    AudioThreadRig rig;
    rig.output.frozen = true;
    rig.play(0);
    rig.run(2100);
    rig.onlyEvent(SoundEvent::Kind::DeviceLost);
    for (int play = 0; play < 10; ++play) {
        rig.play(0);
        rig.run(700);
        CHECK(rig.songMs() > 450);
        CHECK(!rig.audioThread.device().status().problem.empty());
    }
    CHECK(!rig.audioThread.pollEvent());
}

TEST("a play lets what was sounding fade and be heard before it resets the stream") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(500);
    rig.play(0);
    rig.run(50);
    CHECK_EQ(rig.output.resets.load(), 0);
    CHECK_EQ(rig.output.takeWritten().back(), 0);
    rig.run(10);
    CHECK_EQ(rig.output.resets.load(), 1);
}

TEST("without a sound card the problem is stated and the clock runs on the counter") {
    AudioThreadRig rig;
    rig.output.connected = false;
    rig.play(-2000);
    rig.run(10);
    rig.output.passBlocks(499);
    CHECK_NEAR(rig.songMs(), 3000, 0.01);
    CHECK_EQ(rig.audioThread.device().status().problem, "No sound device.");
    CHECK(!rig.audioThread.pollEvent());
}

TEST("play goes on in step on another device with another buffer") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(500);
    rig.audioThread.device().choose({"Headphones", 100});
    rig.run(500);
    CHECK_EQ(rig.audioThread.device().status().name, "Headphones");
    rig.checkInStep(90);
}

TEST("a press is in the very next block, with the sound of the note that the player hears") {
    AudioThreadRig rig;
    rig.audioThread.setPressOffset(200);
    rig.play(-1000);
    rig.run(300);
    rig.output.takeWritten();
    rig.audioThread.pressLane(2);
    rig.run(10);
    CHECK_EQ(rig.output.takeWritten().front(), toPcm(0.5F));
}

TEST("a pause fades out, and the device is closed once it has been silent a while") {
    AudioThreadRig rig;
    rig.play(0);
    rig.run(200);
    const std::int16_t before = rig.output.takeWritten().back();
    rig.playbacks.back().cancelled = true;
    rig.run(1000);
    const std::vector<std::int16_t> after = rig.output.takeWritten();
    CHECK_NEAR(after[0], before, 50);
    CHECK_EQ(after[kBlockFrames], 0);
    CHECK(rig.playbacks.back().released && rig.output.isOpen);
    rig.run(2500);
    CHECK(!rig.output.isOpen);
    CHECK_EQ(rig.audioThread.device().status().name, "Speakers");
}

}  // namespace koolkey::test
