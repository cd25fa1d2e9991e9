#include <chrono>
#include <latch>

#include "audio/fake_output.h"
#include "audio/sound_engine.h"
#include "audio/test_signals.h"
#include "audio/track.h"
#include "support/fake_files.h"
#include "support/harness.h"
#include "support/waiting.h"

namespace koolkey::test {
namespace {

// Serves one WAV file under every path, counts how many are open, and can make reads block or throw.
struct ProbedDisk final : FakeFileSystem {
    class Source final : public ByteSource {
    public:
        explicit Source(const ProbedDisk& disk) : disk_(disk) { ++disk_.openFiles; }
        ~Source() override { --disk_.openFiles; }

        std::uint64_t size() const override { return disk_.wav.size(); }
        std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
            if (disk_.throws) throw std::bad_alloc();
            if (disk_.blocks) {
                ++disk_.blocked;
                disk_.unblock.wait();
            }
            return viewBytes(disk_.wav)->readAt(offset, into);
        }

    private:
        const ProbedDisk& disk_;
    };

    Result<std::unique_ptr<ByteSource>> open(const Path& /*file*/) const override {
        return std::make_unique<Source>(*this);
    }

    const std::string wav{SignalFiles().add("", rampSignal, 2 * kMixRate).bytes};
    bool throws = false;
    bool blocks = false;
    mutable std::atomic<int> openFiles = 0;
    mutable std::atomic<int> blocked = 0;
    std::latch unblock{1};
};

struct LoaderRig {
    explicit LoaderRig(SoundEngine::Threads threads) {
        auto made = std::make_unique<FakeOutput>();
        made->takesRealTime = threads == SoundEngine::Threads::Own;
        output = made.get();
        engine.emplace(std::move(made), SystemCodecs{}, DeviceChoice{}, threads);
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

    ProbedDisk disk;
    Folder::File song{.name = "song.wav", .path = "song.wav", .disk = &disk};
    Folder::File hit{.name = "hit.wav", .path = "hit.wav", .disk = &disk};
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
    CHECK_EQ(rig.disk.openFiles.load(), 1);
    CHECK(rig.engine->holdsFiles());

    rig.engine->releaseFiles();
    rig.engine->work();
    CHECK_EQ(rig.disk.openFiles.load(), 0);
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
    CHECK_EQ(rig.disk.openFiles.load(), 1);

    rig.engine->releaseFiles();
    rig.engine->work();
    CHECK_EQ(rig.disk.openFiles.load(), 0);
    CHECK(!rig.engine->holdsFiles());
    rig.work();
    CHECK(!rig.isSounding());
}

TEST("threads: no call waits for blocked loaders, which hold their files until they return") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.disk.blocks = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.disk.blocked == 2; });
    rig.engine->pause();
    rig.preview();
    rig.engine->stop();
    rig.playSongWithHit();
    rig.engine->releaseFiles();
    CHECK(rig.engine->holdsFiles());

    rig.disk.unblock.count_down();
    waitUntil([&] { return !rig.engine->holdsFiles(); });
    CHECK_EQ(rig.disk.openFiles.load(), 0);
}

TEST("threads: the engine ends within a second though both loaders are blocked, and they clean up later") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.disk.blocks = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.disk.blocked == 2; });
    const auto began = std::chrono::steady_clock::now();
    rig.engine.reset();
    CHECK(std::chrono::steady_clock::now() - began < std::chrono::seconds(1));
    CHECK_EQ(rig.disk.openFiles.load(), 2);

    rig.disk.unblock.count_down();
    waitUntil([&] { return rig.disk.openFiles == 0; });
}

TEST("threads: an exception in a loader becomes a warning about its file, and the play goes on") {
    LoaderRig rig(SoundEngine::Threads::Own);
    rig.disk.throws = true;
    rig.playSongWithHit();
    waitUntil([&] { return rig.engine->songTimeAt(rig.output->now()) > 0; });
    Warnings warnings = rig.engine->takeWarnings();
    std::ranges::sort(warnings, {}, &Message::english);
    REQUIRE(warnings.size() == 2);
    CHECK_EQ(warnings[0], named("hit.wav", msg(kDecodingThrew)));
    CHECK_EQ(warnings[1], named("song.wav", msg(kDecodingThrew)));
    CHECK_EQ(rig.disk.openFiles.load(), 0);
}

}  // namespace koolkey::test
