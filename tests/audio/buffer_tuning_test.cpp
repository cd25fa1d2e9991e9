#include "audio/buffer_tuner.h"
#include "audio/late_output.h"
#include "audio/sound_engine.h"
#include "audio/starvation_watch.h"
#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

struct TuningRig {
    explicit TuningRig(DeviceChoice choice = {})
        : engine(makeOutput(), {}, std::move(choice), SoundEngine::Threads::None) {
        engine.play(0);
    }

    std::unique_ptr<SoundOutput> makeOutput() {
        auto made = std::make_unique<LateOutput>();
        output = made.get();
        return made;
    }

    void run(double ms) {
        for (const Instant end = output->now() + ms; output->now() < end;) {
            engine.work();
            while (const std::optional<SoundEvent> event = engine.pollEvent()) {
                const bool underrun = event->kind == SoundEvent::Kind::Underrun;
                ++(underrun ? underruns : otherEvents);
                if (underrun) reportedMs += event->sizeMs;
            }
        }
    }

    double clockErrorMs() { return engine.songTimeAt(output->now()) - output->heardMs(); }
    int bufferMs() const { return engine.deviceStatus().bufferMs; }
    int tunedMs() const { return engine.deviceStatus().tuned.at("Speakers"); }

    void preview() {
        Folder folder({files.add("music.wav", steadySignal(0.5F), kMixRate)});
        engine.preview({[folder] { return folder; }, "music.wav"});
    }

    SignalFiles files;
    LateOutput* output = nullptr;
    SoundEngine engine;
    int underruns = 0;
    int otherEvents = 0;
    double reportedMs = 0;
};

}  // namespace

TEST("tuning: with blocks 20 to 200 ms late, the gaps are reported and soon end") {
    for (const int lateMs : {20, 40, 75, 120, 200}) {
        for (const int bunchMs : {0, 30}) {
            TuningRig rig;
            rig.output->lateMs = lateMs;
            rig.output->bunchMs = bunchMs;
            rig.output->wakeJitterMs = 0.4;
            rig.run(4500);
            const int gaps = rig.output->gaps;
            CHECK_EQ(rig.underruns > 0, gaps > 0);
            CHECK_EQ(gaps > 0, lateMs > 70);
            rig.run(1500);
            CHECK_EQ(rig.output->gaps, gaps);
            CHECK(rig.bufferMs() <= std::max(80, lateMs + bunchMs + 60));

            CHECK_NEAR(rig.clockErrorMs(), -5, 6);
            CHECK_EQ(rig.output->opens + rig.output->resets, 1);
        }
    }
}

TEST("tuning: the player's length stays in force, and its many tiny gaps are reported") {
    TuningRig rig({"", 50});
    rig.output->lateMs = 40.2;
    rig.run(12'000);
    CHECK(rig.output->gaps > 200);
    CHECK(rig.underruns >= 2);
    CHECK_NEAR(rig.reportedMs, rig.output->silentMs, 20);
    CHECK_EQ(rig.bufferMs(), 50);
    CHECK_EQ(rig.tunedMs(), 80);
}

TEST("tuning: a healthy device raises no alarm, whatever its drift, steps and wake-ups") {
    for (const double speed : {0.9997, 1.0003}) {
        for (const double jitterMs : {0, 9}) {
            for (const bool signals : {false, true}) {
                LateOutput output;
                output.speed = speed;
                output.wakeJitterMs = jitterMs;
                output.signals = signals;
                output.lateMs = signals ? 20 : 0;
                output.bunchMs = jitterMs > 0 ? 30 : 0;
                StarvationWatch watch;
                int written = 0;
                // Long enough for the drift to pass a whole step.
                for (; output.now().ms < 45'000; output.wait(20)) {
                    const SoundOutput::Progress progress = *output.progress();
                    const double handedBackMs = 10.0 * (written - progress.queuedBlocks);
                    REQUIRE(!watch.observe(output.now(), msAt(progress.playedFrames), handedBackMs));
                    for (int queued = progress.queuedBlocks; queued < 8; ++queued, ++written)
                        output.write({});
                }
                CHECK_EQ(output.gaps, 0);
            }
        }
    }
}

TEST("tuning: a position that starts with a rush is no starvation") {
    TuningRig rig;
    rig.output->rushMs = 100;
    rig.run(1500);
    CHECK_EQ(rig.underruns, 0);
    CHECK_EQ(rig.tunedMs(), 80);
}

TEST("tuning: no change of length moves the clock against the sound, or touches the stream") {
    TuningRig rig;
    rig.output->stepMs = 0.1;
    rig.output->lateMs = 5;
    for (const std::optional<int> length : {std::optional(500), {20}, {}, {130}}) {
        rig.engine.chooseDevice({"", length});
        for (int look = 0; look < 10; ++look) {
            rig.run(100);
            CHECK_NEAR(rig.clockErrorMs(), 0, 0.2);
        }
        CHECK_EQ(rig.bufferMs(), length.value_or(80));
    }
    CHECK_EQ(rig.output->gaps + rig.output->resets + rig.underruns + rig.otherEvents, 0);
    CHECK_EQ(rig.output->opens, 1);
}

TEST("tuning: each device has its own length, and old news of it changes nothing") {
    const BufferLengths stored{{"Headphones", 200}, {"Speakers", 60}};
    TuningRig rig({.tuneFrom = stored});
    rig.output->lateMs = 55;
    rig.run(2000);
    CHECK_EQ(rig.tunedMs(), 70);
    rig.engine.chooseDevice({.tuneFrom = stored});
    rig.run(50);
    CHECK_EQ(rig.output->opens, 1);
    for (const std::string name : {"Headphones", "Television", "Speakers"}) {
        rig.engine.chooseDevice({name, {}, stored});
        rig.run(50);
        CHECK_EQ(rig.bufferMs(), name == "Headphones" ? 200 : (name == "Speakers" ? 70 : 80));
    }
}

TEST("tuning: the buffer is shortened during previews, and never during a play") {
    TuningRig rig;
    rig.run(21'000);
    CHECK_EQ(rig.bufferMs(), 80);
    rig.preview();
    rig.run(21'000);
    CHECK_EQ(rig.bufferMs(), 70);
}

TEST("tuning: a preview shows a length that is too short") {
    TuningRig rig;
    rig.preview();
    rig.run(4000);
    rig.output->lateMs = 100;
    rig.run(8000);
    CHECK(rig.bufferMs() > 100);
}

TEST("tuning: shortening ends at 40 ms") {
    BufferTuner tuner;
    for (int minute = 0; minute < 10; ++minute) tuner.ranCalmly(60'000, 100, true);
    CHECK_EQ(tuner.lengthMs(), 40);
}

TEST("tuning: stored values are brought within the limits") {
    CHECK_EQ(BufferTuner(-5).lengthMs(), 40);
    CHECK_EQ(BufferTuner(std::numeric_limits<int>::max()).lengthMs(), 500);
    CHECK_EQ(BufferTuner(95).lengthMs(), 90);
}

TEST("tuning: after a storm, a calm device comes down in a preview or with the next play, without a gap") {
    for (const bool previews : {false, true}) {
        TuningRig rig;
        rig.output->lateMs = 230;
        rig.run(6000);
        const int stormyMs = rig.bufferMs();
        CHECK(stormyMs > 230);
        rig.output->lateMs = 0;
        const int gaps = rig.output->gaps;
        if (previews) rig.preview();
        rig.run(42'000);
        if (!previews) {
            CHECK_EQ(rig.bufferMs(), stormyMs);
            rig.engine.play(0);
        }
        rig.run(2000);
        CHECK_EQ(rig.bufferMs(), 80);
        CHECK_EQ(rig.output->gaps, gaps);
        if (!previews) CHECK_NEAR(rig.clockErrorMs(), -5, 6);
    }
}

TEST("tuning: a device that is always slow keeps what it needs, and has no more gaps") {
    TuningRig rig;
    rig.output->lateMs = 150;
    rig.preview();
    rig.run(6000);
    const int gaps = rig.output->gaps;
    rig.run(65'000);
    CHECK_EQ(rig.output->gaps, gaps);
    CHECK(rig.bufferMs() > 150 && rig.bufferMs() <= 200);
}

TEST("tuning: where a long delay passes for spare sound, a shorter length is soon undone and seldom tried") {
    TuningRig rig({.tuneFrom = {{"Speakers", 170}}});
    rig.output->lateMs = 150;
    rig.output->delayMs = 200;
    rig.preview();
    rig.run(23'000);
    CHECK(rig.output->gaps > 0);
    const int gaps = rig.output->gaps;
    rig.run(65'000);
    CHECK_EQ(rig.output->gaps, gaps);
    CHECK_EQ(rig.bufferMs(), 170);
}

TEST("tuning: waits that end on Windows' 15.6 ms tick leave no gap in a preview at the shortest length") {
    for (const bool signals : {false, true}) {
        TuningRig rig({.tuneFrom = {{"Speakers", 40}}});
        rig.output->tickMs = 15.625;
        rig.output->signals = signals;
        rig.preview();
        rig.run(10'000);
        CHECK_EQ(rig.output->gaps, 0);
        CHECK_EQ(rig.bufferMs(), 40);
    }
}

TEST("tuning: a stall of the machine adds one step, and a sleep changes nothing") {
    TuningRig rig;
    for (const double stallMs : {200, 60'000}) {
        rig.run(1000);
        rig.output->pass(stallMs);
        rig.run(1000);
        CHECK_EQ(rig.tunedMs(), 90);
    }
    CHECK_EQ(rig.underruns, 2);
}

TEST("tuning: a stream stuck at 80% of its speed is reset, and nothing is learnt from it") {
    TuningRig rig;
    rig.run(1000);
    rig.output->speed = 0.8;
    rig.run(7000);
    CHECK_EQ(rig.output->resets, 1);
    CHECK(rig.underruns > 0 && rig.tunedMs() == 80);
    const double before = rig.engine.songTimeAt(rig.output->now());
    rig.run(1000);
    CHECK_NEAR(rig.engine.songTimeAt(rig.output->now()) - before, 1000, 10);
}

TEST("tuning: a device that no length satisfies is reset once, and stays at 500 ms") {
    TuningRig rig;
    rig.output->speed = rig.output->speedAfterReset = 0.8;
    rig.run(14'000);
    CHECK_EQ(rig.output->resets, 1);
    CHECK_EQ(rig.bufferMs(), 500);
}

}  // namespace koolkey::test
