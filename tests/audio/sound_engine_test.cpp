#include "audio/sound_engine.h"

#include <chrono>
#include <random>

#include "audio/fake_output.h"
#include "audio/latest.h"
#include "audio/metronome.h"
#include "audio/sample_bank.h"
#include "audio/test_signals.h"
#include "support/harness.h"

namespace koolkey::test {
namespace {

struct EngineRig {
    std::unique_ptr<SoundOutput> makeOutput() {
        auto made = std::make_unique<FakeOutput>();
        made->takesRealTime = true;
        output = made.get();
        return made;
    }

    void runUntil(double songMs) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
        while (engine.songTimeAt(output->now()) < songMs) {
            REQUIRE(std::chrono::steady_clock::now() < deadline);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }

    SignalFiles files;
    FakeOutput* output = nullptr;
    SoundEngine engine{makeOutput(), {}, {}};
};

}  // namespace

TEST("threads: the engine plays from the exact sample, and a pause holds the clock") {
    EngineRig rig;
    rig.engine.load({.music = rig.files.add("music", rampSignal, kMixRate)});
    rig.engine.play(msAt(5000));
    rig.runUntil(300);
    rig.engine.pause();
    const double pausedMs = rig.engine.songTimeAt(rig.output->now());
    CHECK_EQ(rig.engine.songTimeAt(rig.output->now() + 1000), pausedMs);

    const std::vector<std::int16_t> heard = rig.output->takeWritten();
    const auto first = std::ranges::find_if(heard, [](std::int16_t sample) { return sample != 0; });
    REQUIRE(heard.end() - first > 8000);
    for (int i = 0; i < 8000; ++i) REQUIRE(first[i] == toPcm(rampSignal(5000 + i)));
}

TEST("threads: after a storm of commands and presses the metronome still clicks on time") {
    EngineRig rig;
    Folder folder({rig.files.add("music.wav", rampSignal, 20000)});
    SoundSchedule schedule{.music = folder.files()[0],
                           .sounds = {{rig.files.add("hit", rampSignal, 2000), false}}};
    for (int i = 0; i < 40; ++i) schedule.cues.push_back({i * 25.0, 0, 1, i % 4});
    std::atomic<bool> storming = true;
    std::thread window([&] {
        for (int press = 0; storming; ++press) {
            rig.engine.pressLane(press % 4);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
    std::mt19937 random(1);
    for (int command = 0; command < 300; ++command) {
        schedule.tempo = {Rate{}.stepped(static_cast<int>(random() % 5)), random() % 2 == 0};
        switch (random() % 9) {
            case 0: rig.engine.load(schedule); break;
            case 1: rig.engine.pause(); break;
            case 2: rig.engine.preview({[folder] { return folder; }, "music.wav"}); break;
            case 3: rig.engine.chooseDevice({"", 20 + static_cast<int>(random() % 80)}); break;
            case 4: rig.engine.setVolumes({.music = static_cast<float>(random() % 2)}); break;
            case 5: rig.output->connected = random() % 4 != 0; break;
            default: rig.engine.play(static_cast<double>(random() % 400));
        }
        rig.engine.songTimeAt(rig.output->now());
        rig.engine.pollEvent();
        std::this_thread::sleep_for(std::chrono::milliseconds(random() % 4));
    }
    storming = false;
    window.join();
    rig.engine.stop();

    rig.output->connected = true;
    rig.engine.setVolumes({});
    rig.engine.chooseDevice({"Headphones"});
    while (rig.engine.deviceStatus().name != "Headphones") std::this_thread::yield();
    rig.output->takeWritten();
    rig.engine.load(metronomeSchedule(100, 2));
    rig.engine.play(-50);
    rig.runUntil(200);
    const std::vector<std::int16_t> heard = rig.output->takeWritten();
    const auto sounds = [](std::int16_t sample) { return sample != 0; };
    const auto first = std::ranges::find_if(heard, sounds);
    REQUIRE(heard.end() - first > framesIn(150));
    CHECK_EQ(std::find_if(first + framesIn(60), heard.end(), sounds) - first, framesIn(100));
}

TEST("threads: a sample that is unloaded while it is mixed is whole or silent") {
    SignalFiles files;
    Sample sample(files.add("hit", steadySignal(0.5F), kBlockFrames), {});
    std::atomic<bool> loading = true;
    std::thread loader([&] {
        for (int round = 0; round < 500; ++round) {
            sample.tryUnload();
            if (!sample.loaded()) sample.load(*sample.open({}));
            std::this_thread::yield();
        }
        loading = false;
    });
    MixBlock block{};
    for (bool last = false; !last;) {
        last = !loading;
        block = {};
        sample.addTo(block, 0, 1);
        CHECK_EQ(block.front(), block.back());
        std::this_thread::yield();
    }
    loader.join();
    CHECK_EQ(block.back(), 0.5F);
}

TEST("threads: the latest value arrives whole and in order") {
    constexpr int kLast = 20000;
    Latest<std::array<int, 8>> latest;
    std::thread writer([&] {
        for (int value = 1; value <= kLast; ++value) latest.publish({value, 0, 0, 0, 0, 0, 0, value});
    });
    for (int seen = 0; seen < kLast;) {
        const std::array<int, 8>& value = latest.read();
        CHECK(value.front() == value.back() && value.front() >= seen);
        seen = value.front();
    }
    writer.join();
}

}  // namespace koolkey::test
