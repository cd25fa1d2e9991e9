#include <chrono>
#include <latch>

#include "audio/fake_output.h"
#include "audio/mock_codecs.h"
#include "audio/sound_engine.h"
#include "audio/test_signals.h"
#include "audio/track.h"
#include "support/harness.h"
#include "support/waiting.h"

namespace koolkey::test {
namespace {

// What a test shares with the loader threads, which may outlive the engine.
struct DecoderProbe {
    SignalFiles files;
    std::atomic<int> open = 0;
    std::atomic<bool> throws = false;
    std::atomic<bool> blocks = false;
    std::atomic<int> blocked = 0;
    std::latch unblock{1};
};

// Each open MP3 decoder has one of these.
class ProbedCodec final : public BlockCodec {
public:
    explicit ProbedCodec(DecoderProbe& probe) : probe_(probe) { ++probe_.open; }
    ~ProbedCodec() override { --probe_.open; }

    void decode(std::string_view frame, std::vector<std::int16_t>& samples) override {
        if (probe_.throws) throw std::bad_alloc();
        if (probe_.blocks) {
            ++probe_.blocked;
            probe_.unblock.wait();
        }
        codec_.decode(frame, samples);
    }

private:
    DecoderProbe& probe_;
    MockMp3Codec codec_{{}};
};

struct LoaderRig {
    explicit LoaderRig(SoundEngine::Threads threads) {
        SystemCodecs codecs = mockCodecs();
        codecs.open = [shared = probe](std::string_view) { return std::make_unique<ProbedCodec>(*shared); };
        auto made = std::make_unique<FakeOutput>();
        made->takesRealTime = threads == SoundEngine::Threads::Own;
        output = made.get();
        engine.emplace(std::move(made), codecs, DeviceChoice{}, threads);
    }

    void playSongWithHit() {
        engine->load({.music = song, .sounds = {{hit}}, .cues = {{}}});
        engine->play(0);
    }

    void preview() {
        engine->preview({[folder = Folder({hit})] { return folder; }, hit.name, 0});
    }

    void work() {
        for (int turn = 0; turn < 30; ++turn) engine->work();
    }

    bool isSounding() {
        output->takeWritten();
        work();
        return std::ranges::any_of(output->takeWritten(), [](std::int16_t sample) { return sample != 0; });
    }

    std::shared_ptr<DecoderProbe> probe = std::make_shared<DecoderProbe>();
    Folder::File song = probe->files.addBytes("song.mp3", mockMp3(kMpeg1Stereo, 100));
    Folder::File hit = probe->files.addBytes("hit.mp3", mockMp3(kMpeg1Stereo, 20));
    FakeOutput* output = nullptr;
    std::optional<SoundEngine> engine;
};

}  // namespace

TEST("loaders: a paused song stays open until its files are released, and can be played again") {
    LoaderRig rig(SoundEngine::Threads::None);
    rig.playSongWithHit();
    rig.work();
    rig.engine->pause();
    rig.work();
    CHECK_EQ(rig.probe->open.load(), 1);
    CHECK(rig.engine->holdsFiles());

    rig.engine->releaseFiles();
    rig.engine->work();
    CHECK_EQ(rig.probe->open.load(), 0);
    CHECK(!rig.engine->holdsFiles());

    rig.engine->play(1000);
    CHECK(rig.isSounding());
}

TEST("loaders: a preview closes the song played before, and a release closes and ends the preview") {
    LoaderRig rig(SoundEngine::Threads::None);
    rig.playSongWithHit();
    rig.work();
    rig.preview();
    CHECK(rig.isSounding());
    CHECK_EQ(rig.probe->open.load(), 1);

    rig.engine->releaseFiles();
    rig.engine->work();
    CHECK_EQ(rig.probe->open.load(), 0);
    CHECK(!rig.engine->holdsFiles());
    rig.work();
    CHECK(!rig.isSounding());
}

TEST("threads: no call waits for blocked loaders, which hold their files until they return") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.probe->blocks = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.probe->blocked == 2; });
    rig.engine->pause();
    rig.preview();
    rig.engine->stop();
    rig.playSongWithHit();
    rig.engine->releaseFiles();
    CHECK(rig.engine->holdsFiles());

    rig.probe->unblock.count_down();
    waitUntil([&] { return !rig.engine->holdsFiles(); });
    CHECK_EQ(rig.probe->open.load(), 0);
}

TEST("threads: the engine ends within a second though both loaders are blocked, and they clean up later") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.probe->blocks = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.probe->blocked == 2; });
    const auto began = std::chrono::steady_clock::now();
    rig.engine.reset();
    CHECK(std::chrono::steady_clock::now() - began < std::chrono::seconds(1));
    CHECK_EQ(rig.probe->open.load(), 2);

    rig.probe->unblock.count_down();
    waitUntil([&] { return rig.probe.use_count() == 1; });
    CHECK_EQ(rig.probe->open.load(), 0);
}

TEST("threads: an exception in a loader becomes a warning about its file, and the play goes on") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.probe->throws = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.engine->songTimeAt(rig.output->now()) > 0; });
    Warnings warnings = rig.engine->takeWarnings();
    std::ranges::sort(warnings);
    REQUIRE(warnings.size() == 2);
    CHECK_EQ(warnings[0], named("hit.mp3", Error{kDecodingThrew}).message);
    CHECK_EQ(warnings[1], named("song.mp3", Error{kDecodingThrew}).message);
    CHECK_EQ(rig.probe->open.load(), 0);
}

}  // namespace koolkey::test
