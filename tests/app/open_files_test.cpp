#include "app/rig/select_steps.h"
#include "audio/mixdown.h"
#include "base/text.h"
#include "library/import.h"
#include "library/zip_sketch.h"

namespace koolkey::test {
namespace {

// Like Windows, it refuses to move a folder while a file in it is open. Not thread-safe.
class OpenFileTracker final : public FakeFileSystem {
public:
    using FakeFileSystem::FakeFileSystem;

    bool holdsFileIn(const Path& folder) const {
        return std::ranges::any_of(open_, [&](const Path& file) { return file.parent_path() == folder; });
    }

    Result<std::unique_ptr<ByteSource>> open(const Path& file) const override {
        auto source = FakeFileSystem::open(file);
        if (!source) return source;
        return std::make_unique<Source>(std::move(*source), file, open_);
    }

    Status move(const Path& from, const Path& to) const override {
        return holdsFileIn(from) ? Error{Message::verbatim("Another program may be using it.")}
                                 : FakeFileSystem::move(from, to);
    }

private:
    struct Source final : ByteSource {
        Source(std::unique_ptr<ByteSource> source, const Path& file, std::multiset<Path>& files)
            : real(std::move(source)), open(files), entry(files.insert(file)) {}
        ~Source() override { open.erase(entry); }
        std::uint64_t size() const override { return real->size(); }
        std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
            return real->readAt(offset, into);
        }

        std::unique_ptr<ByteSource> real;
        std::multiset<Path>& open;
        std::multiset<Path>::iterator entry;
    };

    mutable std::multiset<Path> open_;
};

// A game with an imported song, Ant, whose music goes on for some seconds after its last note.
struct GameWithAnt {
    static constexpr int kMusicMs = 12'000;

    GameWithAnt() {
        game.environment.data = {game.scratch / "data", portablePlatform(disk)};

        const std::string music =
            mixWavHeader(framesIn(kMusicMs)) + std::string(4 * framesIn(kMusicMs), '\0');
        writeAll(game.scratch / "Ant.osz", zipOf({{"map.osu", ant.text()}, {"song.ogg", music}}));
        folder = Importer(game.environment.data).import(game.scratch / "Ant.osz")->folder;
        game.start().type("band");
    }

    bool holdsAnt() {
        game.wait(400);
        return disk.holdsFileIn(folder);
    }
    void minimise(bool minimised = true) { game.machine().events.minimised = minimised; }
    Rig& deleteAnt() { return pickItem(rightClick(game, "Ant").click("Delete"), 1); }

    const MapSketch ant{.title = "Ant", .notes = 4};
    std::filesystem::path folder;
    OpenFileTracker disk;
    Rig game;
};

}  // namespace

TEST("open files: the song that was played last can be deleted") {
    GameWithAnt rig;
    rig.game.press(Key::Enter).playToScreen("Results");
    REQUIRE(rig.holdsAnt());
    rig.game.press(Key::Enter);
    CHECK(rig.deleteAnt().wait(200).shows("The song is in the Recycle Bin"));
    CHECK(!std::filesystem::exists(rig.folder));
    CHECK_EQ(rig.game.warnings(), "");
}

TEST("open files: deleting waits a few seconds for another program to let go, and then says so") {
    for (const bool letsGo : {true, false}) {
        GameWithAnt rig;
        auto scanner = std::move(*rig.disk.open(rig.folder / "song.ogg"));
        rig.deleteAnt().wait(1500);
        if (letsGo) scanner.reset();
        rig.game.wait(2500);
        CHECK_EQ(std::filesystem::exists(rig.folder), !letsGo);
        CHECK_EQ(containsText(rig.game.warnings(), "Another program may be using it."), !letsGo);
        CHECK_EQ(listedTitles(rig.game), letsGo ? "" : "Ant|");
    }
}

TEST("open files: song select lets go of the song played last, and of a preview when minimised") {
    GameWithAnt rig;
    rig.game.press(Key::Enter).playUntil(300).press(Key::Escape).click("Quit");
    REQUIRE(rig.holdsAnt());
    rig.minimise();
    CHECK(!rig.holdsAnt());
    rig.minimise(false);
    rig.game.press(Key::Enter).playUntil(300).press(Key::Escape).click("Quit");
    rig.game.press(Key::Escape).type("afterglow");
    CHECK(!rig.holdsAnt());
}

TEST("open files: the results let go of the music once it is over") {
    GameWithAnt rig;
    rig.game.press(Key::Enter).playToScreen("Results").wait(GameWithAnt::kMusicMs);
    CHECK(!rig.holdsAnt());
    rig.game.game().preferences.mods().suddenDeath = true;
    rig.game.press(Key::Enter).press(Key::Enter).playToScreen("Results");
    CHECK(!rig.holdsAnt());
}

TEST("open files: a play, its results and the settings let go of the music when minimised") {
    GameWithAnt rig;
    const auto checkMinimised = [&] {
        REQUIRE(rig.holdsAnt());
        rig.minimise();
        CHECK(!rig.holdsAnt());
        rig.minimise(false);
        rig.game.wait(100);
    };
    rig.game.press(Key::F10);
    checkMinimised();
    rig.game.press(Key::Escape).press(Key::Enter).playUntil(0);
    checkMinimised();
    rig.game.click("Resume").playToScreen("Results");
    checkMinimised();
}

}  // namespace koolkey::test
