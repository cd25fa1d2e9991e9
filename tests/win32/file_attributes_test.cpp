#include <windows.h>

#include "support/harness.h"
#include "win32/windows_files.h"

namespace koolkey::test {
namespace {

TEST(
    "files: only a folder that is both hidden and the system's is told apart, and a free one moves at once") {
    const ScratchFolder scratch;
    const FileSystem& files = windowsFiles();
    REQUIRE(files.createFolder(scratch / "a/b"));
    CHECK(*files.tryMoveFolder(scratch / "a", scratch / "c") && files.isFolder(scratch / "c/b"));
    CHECK(files.tryMoveFolder(scratch / "a", scratch / "d").error().notFound);
    for (const DWORD system : {0, FILE_ATTRIBUTE_SYSTEM}) {
        REQUIRE(SetFileAttributesW((scratch / "c").c_str(), FILE_ATTRIBUTE_HIDDEN | system));
        const FolderEntry entry = files.list(scratch.path())->at(0);
        CHECK(entry.hiddenBySystem == (system != 0) && !entry.onlineOnly);
    }
}

}  // namespace
}  // namespace koolkey::test
