#include "app/opener.h"

#include "app/rig/rig.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

// These go by Windows' paths, which ignore letter case.
#ifdef _WIN32
TEST("a folder is a skin if it has a skin.ini and no maps") {
    const ScratchFolder scratch;
    CHECK(!isSkinFolder(standardFiles(), scratch.path()));
    writeAll(scratch / "Skin.ini", "");
    CHECK(isSkinFolder(standardFiles(), scratch.path()));
    writeAll(scratch / "map.OSU", "");
    CHECK(!isSkinFolder(standardFiles(), scratch.path()));
}

TEST("a dropped folder keeps the two slashes that start a network path") {
    Rig game;
    writeAll(game.scratch / "shared" / "map.osu", MapSketch{.title = "Far"}.text());
    // A device path starts like one on the network, and needs no server.
    const std::string folder = R"(\\.\)" + utf8(game.scratch / "shared");
    game.start().drop(pathFromUtf8(folder));
    REQUIRE(game.game().preferences.settings().songFolders == std::set{folder});
    game.waitFor([&] { return game.app().library.songs()->mapCount(folder) == 1; });
}
#endif
