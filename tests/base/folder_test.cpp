#include "base/folder.h"

#include "support/harness.h"

using namespace koolkey;

TEST("a name matches in any case, with either slash and any extension") {
    const test::ScratchFolder scratch;
    test::writeAll(scratch / "set/Drums/Kick.OGG", "kick");
    const Folder folder = Folder::onDisk(test::standardFiles(), scratch / "set");
    for (const char* name : {"drums\\kick.ogg", "./DRUMS//kick", "Drums\\\\Kick.wav"}) {
        const Folder::File* file = folder.find(name, {".wav", ".ogg"});
        REQUIRE(file);
        CHECK_EQ(*file->read(kMegabyte), "kick");
    }
    CHECK(!folder.find("kick.ogg"));
}

TEST("a name cannot reach outside the folder") {
    const test::ScratchFolder scratch;
    test::writeAll(scratch / "secret.wav", "x");
    test::writeAll(scratch / "set/a.wav", "x");
    const Folder folder = Folder::onDisk(test::standardFiles(), scratch / "set");
    CHECK(folder.find("a.wav"));
    CHECK(!folder.find("../secret.wav"));
    CHECK(!folder.find(utf8(scratch / "secret.wav")));
}

TEST("a name that is marked for it reaches the pack, and no further") {
    const test::ScratchFolder scratch;
    test::writeAll(scratch / "secret.wav", "x");
    test::writeAll(scratch / "pack/Banner.png", "banner");
    test::writeAll(scratch / "pack/Other/Sub/Music.ogg", "music");
    test::writeAll(scratch / "pack/Song/sub/a.wav", "x");
    for (const char* path : {"pack/Song", "pack/Song/", "pack/Song/.", "pack/Song/sub/.."}) {
        const Folder folder = Folder::onDisk(test::standardFiles(), scratch / path);
        CHECK_EQ(folder.name(), "Song");
        const Folder::File* banner = folder.find(Folder::nameAbove("banner.PNG"));
        const Folder::File* music = folder.find(Folder::nameAbove("other\\sub/music.mp3"), {".ogg"});
        REQUIRE(banner && music);
        CHECK_EQ(*banner->read(kMegabyte) + *music->read(kMegabyte), "bannermusic");
        CHECK(!folder.find("../Banner.png"));
        CHECK(!folder.find(Folder::nameAbove("../secret.wav")));
        CHECK(!folder.find(Folder::nameAbove("Other/../../secret.wav")));
        CHECK(!folder.find(Folder::nameAbove(Folder::nameAbove("secret.wav"))));
    }
    CHECK(!Folder().find(Folder::nameAbove("Banner.png")));
}

TEST("reading a file names the cause of a refusal") {
    const test::ScratchFolder scratch;
    test::writeAll(scratch / "곡.osu", std::string(kMegabyte + 1, 'x'));
    test::writeAll(scratch / "empty", "");
    CHECK_EQ(test::standardFiles().read(scratch / "곡.osu", 2 * kMegabyte)->size(), kMegabyte + 1);
    CHECK_EQ(*test::standardFiles().read(scratch / "empty", kMegabyte), "");
    CHECK_CONTAINS(test::standardFiles().read(scratch / "곡.osu", kMegabyte).error().message,
                   "limit of 1 MB");
    CHECK_CONTAINS(test::standardFiles().read(scratch / "absent", kMegabyte).error().message,
                   "does not exist");
    CHECK_CONTAINS(test::standardFiles().read(scratch.path(), kMegabyte).error().message, "folder");
}

TEST("folder: a name from a Mac finds the composed one and the other way round, and keeps its spelling") {
    const Folder folder({{"\u1112\u1161\u11AB.mp3", {}, "mac"}, {"é.png", {}, "windows"}});
    CHECK_EQ(folder.find("한.mp3")->name, "\u1112\u1161\u11AB.mp3");
    CHECK_EQ(folder.find("E\u0301.png")->name, "é.png");
}
