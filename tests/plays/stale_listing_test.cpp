#include "plays/test_history.h"

namespace koolkey::test {
namespace {

// NTFS need not bring a folder's time up to date in the listing of its parent.
struct DiskWithStaleTimes final : FakeFileSystem {
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        Result<std::vector<FolderEntry>> entries = FakeFileSystem::list(folder);
        if (!entries) return entries;
        for (FolderEntry& entry : *entries) entry.modified = entry.isFolder ? 1 : entry.modified;
        return entries;
    }
};

TEST("scores: another copy's play of a map already played is found, though the folder's time is stale") {
    const ScratchFolder scratch;
    const DiskWithStaleTimes disk;
    const DataFolder data(scratch.path(), portablePlatform(disk));
    TestHistory run(data);
    for (const int plays : {1, 2}) {
        REQUIRE(savePlay(data, unsavedPlay(data, {{.map = {7}, .playedAt = plays}, {}})));
        CHECK_EQ(run.refresh().all().size(), plays);
    }
}

}  // namespace
}  // namespace koolkey::test
