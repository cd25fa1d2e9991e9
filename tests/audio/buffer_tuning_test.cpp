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
    LearntBuffer learnt() const { return engine.deviceStatus().learnt.at("Speakers"); }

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
            CHECK(rig.learnt().longestFailedMs <= lateMs + bunchMs + 10);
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
    CHECK(rig.learnt() == LearntBuffer{});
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
    CHECK(rig.learnt() == LearntBuffer{});
}

TEST("tuning: no change of length moves the clock against the sound, or touches the stream") {
    TuningRig rig;
    rig.output->stepMs = 0.1;
    rig.output->lateMs = 5;
    for (const std::optional<int> length : {std::optional(500), {20}, {}, {130}}) {
        rig.engine.chooseDevice({"", length, rig.engine.deviceStatus().learnt});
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
    const LearntBuffers stored{{"Headphones", {200, 150}}, {"Speakers", {60, 0}}};
    TuningRig rig({.learnt = stored});
    rig.output->lateMs = 55;
    rig.run(2000);
    CHECK(rig.learnt() == (LearntBuffer{70, 60}));
    rig.engine.chooseDevice({.learnt = stored});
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
    Folder folder({rig.files.add("music.wav", steadySignal(0.5F), kMixRate)});
    rig.engine.preview({[&folder] { return folder; }, "music.wav"});
    rig.run(21'000);
    CHECK_EQ(rig.bufferMs(), 70);
}

TEST("tuning: a preview shows a length that is too short") {
    TuningRig rig;
    Folder folder({rig.files.add("music.wav", steadySignal(0.5F), kMixRate)});
    rig.engine.preview({[&folder] { return folder; }, "music.wav"});
    rig.run(4000);
    rig.output->lateMs = 100;
    rig.run(8000);
    CHECK(rig.bufferMs() > 100);
}

TEST("tuning: shortening ends at 40 ms, or above a length that has failed") {
    for (const int failedMs : {0, 60}) {
        BufferTuner tuner({80, failedMs});
        for (int minute = 0; minute < 10; ++minute) tuner.ranInMenus(60'000);
        CHECK_EQ(tuner.learnt().lengthMs, failedMs == 0 ? 40 : 70);
    }
}

TEST("tuning: stored values are brought within the limits") {
    constexpr int kHuge = std::numeric_limits<int>::max();
    CHECK(BufferTuner({-5, -5}).learnt() == (LearntBuffer{40, 0}));
    CHECK(BufferTuner({kHuge, kHuge}).learnt() == (LearntBuffer{500, 500}));
    CHECK(BufferTuner({55, 95}).learnt() == (LearntBuffer{100, 90}));
}

TEST("tuning: a stall of the machine is not held against the length, and a sleep changes nothing") {
    TuningRig rig;
    for (const double stallMs : {200, 60'000}) {
        rig.run(1000);
        rig.output->pass(stallMs);
        rig.run(1000);
        CHECK(rig.learnt() == (LearntBuffer{90, 0}));
    }
    CHECK_EQ(rig.underruns, 2);
}

TEST("tuning: a stream stuck at 80% of its speed is reset, and nothing is learnt from it") {
    TuningRig rig;
    rig.run(1000);
    rig.output->speed = 0.8;
    rig.run(7000);
    CHECK_EQ(rig.output->resets, 1);
    CHECK(rig.underruns > 0 && rig.learnt() == LearntBuffer{});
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
