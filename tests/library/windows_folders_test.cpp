#include "library/import.h"
#include "song_place.h"

namespace koolkey::test {
namespace {

using namespace std::chrono_literals;

// As on Windows, a folder cannot be moved while a virus scanner has one of its files open.
struct VirusScannedDisk final : FakeFileSystem {
    struct CountedLock final : FileLock {
        std::shared_ptr<int> counted;
    };

    Result<bool> tryMoveFolder(const Path& from, const Path& to) const override {
        CHECK_EQ(locks.use_count(), 2);
        return waited < scanTakes ? Result<bool>(false) : FakeFileSystem::tryMoveFolder(from, to);
    }
    void pause(std::chrono::milliseconds time) const override {
        CHECK_EQ(locks.use_count(), 1);
        waited += time;
    }
    Result<std::unique_ptr<FileLock>> lock(const Path& /*file*/) const override {
        auto held = std::make_unique<CountedLock>();
        held->counted = locks;
        return held;
    }

    Result<Imported> importMap(const Progress& watch = nullptr) const {
        writeAll(scratch / "map.osu", MapSketch{}.text());
        return Importer(data).import(scratch / "map.osu", watch);
    }

    ScratchFolder scratch;
    DataFolder data{scratch / "data", portablePlatform(*this)};
    std::chrono::milliseconds scanTakes = 1h;
    mutable std::chrono::milliseconds waited{0};
    std::shared_ptr<int> locks = std::make_shared<int>();
};

TEST("import: waits for a slow virus scanner, without the data lock") {
    VirusScannedDisk disk;
    disk.scanTakes = 28s;
    const Result<Imported> imported = disk.importMap();
    REQUIRE(imported);
    CHECK(disk.waited == 28s && imported->maps.size() == 1);
}

TEST("import: gives up on a virus scanner after half a minute, or when it is stopped, and leaves nothing") {
    const VirusScannedDisk disk;
    CHECK_CONTAINS(disk.importMap().error().message, "virus scanner");
    CHECK(std::exchange(disk.waited, 0s) == 30s);
    CHECK_CONTAINS(disk.importMap([&](double) { return disk.waited < 2s; }).error().message, "stopped");
    CHECK(disk.waited == 2s && disk.list(disk.data.songs())->empty());
}

// Gives entries the attributes that Windows would.
struct AttributedDisk final : FakeFileSystem {
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        Result<std::vector<FolderEntry>> entries = FakeFileSystem::list(folder);
        if (entries) std::ranges::for_each(*entries, mark);
        return entries;
    }

    std::function<void(FolderEntry&)> mark;
};

TEST("library: a scan does not enter hidden system folders") {
    AttributedDisk disk;
    disk.mark = [](FolderEntry& entry) { entry.hiddenBySystem = entry.name == "$RECYCLE.BIN"; };
    SongPlace place;
    place.sources = {folderSource(place.scratch / "Songs", disk)};
    place.put("Kept/a.osu", {.title = "Kept", .version = "A"});
    place.put("$RECYCLE.BIN/S-1/Gone/a.osu", {.title = "Gone"});
    CHECK_EQ(found(*place.scan()), "Kept:A");
}

TEST("library: a scan downloads nothing from the cloud, says so, and keeps what it has read before") {
    AttributedDisk disk;
    bool inCloud = true;
    disk.mark = [&](FolderEntry& entry) { entry.onlineOnly = inCloud && !entry.isFolder; };
    disk.before = [&](FileOp op, const std::filesystem::path&) {
        CHECK(op != FileOp::Open || !inCloud);
        return Status();
    };
    SongPlace place;
    place.sources = {folderSource(place.scratch / "Songs", disk)};
    place.put("Far/a.osu", {.title = "Far", .version = "A"});
    writeAll(place.scratch / "Songs/Pack.ini", "");
    const auto songs = place.scan();
    REQUIRE(songs->sets().empty() && songs->skipped().size() == 1);
    CHECK_CONTAINS(songs->skipped()[0].reason, "cloud");
    for (const bool later : {false, true}) {
        inCloud = later;
        CHECK_EQ(found(*place.scan()), "Far:A");
    }
}

}  // namespace
}  // namespace koolkey::test
