#include "app/rig/select_steps.h"
#include "base/text.h"
#include "library/zip_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::filesystem::path importedPack(const Rig& game, const std::vector<PackedFile>& files) {
    writeAll(game.scratch / "Pack.osz", zipOf(files));
    return Importer(game.environment.data).import(game.scratch / "Pack.osz")->folder;
}

void deleteSong(Rig& game, const std::string& title) {
    pickItem(rightClick(game, title).click("Delete"), 1).wait(100);
}

}  // namespace

TEST("delete: what the player added or changed stays, with the music that their map needs") {
    Rig game;
    const std::filesystem::path folder = importedPack(
        game, {{"easy.osu", MapSketch{.title = "Ant"}.text()}, {"song.ogg"}, {"readme.txt"}, {"video.avi"}});
    writeAll(folder / "mine.osu", MapSketch{.title = "Ant", .version = "Mine"}.text());
    writeAll(folder / "my backup/easy.txt", "mine");
    writeAll(folder / "readme.txt", "y");
    deleteSong(game.start().type("band"), "Ant");
    CHECK_EQ(filesBelow(folder), "mine.osu|my backup/easy.txt|readme.txt|song.ogg|");
    CHECK_CONTAINS(game.screen(), "|Mine|");
}

TEST(
    "delete: it is not offered for the player's own song in a pack, and leaves music that another song "
    "uses") {
    Rig game;
    const std::filesystem::path folder = importedPack(game, {{"a.osu", MapSketch{.title = "Ant"}.text()},
                                                             {"b.osu", MapSketch{.title = "Bee"}.text()},
                                                             {"song.ogg"}});
    writeAll(folder / "own/c.osu", MapSketch{.title = "Cat"}.text());
    CHECK(rightClick(game.start().type("band"), "Cat").shows("Show in Explorer") && !game.shows("Delete"));
    deleteSong(game.press(Key::Escape), "Ant");
    CHECK_EQ(filesBelow(folder), "b.osu|own/c.osu|song.ogg|");
    deleteSong(game, "Bee");
    CHECK_EQ(filesBelow(folder), "own/c.osu|");
}

TEST("delete: one song after another goes from a pack that an earlier release imported") {
    Rig game;
    const std::filesystem::path folder = importedPack(
        game, {{"a/a.osu", MapSketch{.title = "Ant"}.text()}, {"b/b.osu", MapSketch{.title = "Bee"}.text()}});
    std::filesystem::remove_all(game.dataFile("manifests"));
    deleteSong(game.start().type("band"), "Ant");
    deleteSong(game, "Bee");
    CHECK_EQ(filesBelow(folder), "");
}

TEST("delete: an earlier release's import goes only while it is as it was imported") {
    for (const bool touched : {false, true}) {
        Rig game;
        const std::filesystem::path folder =
            importedPack(game, {{"a.osu", MapSketch{.title = "Ant"}.text()}, {"song.ogg"}});
        std::filesystem::remove_all(game.dataFile("manifests"));
        if (touched) writeAll(folder / "notes.txt", "mine");
        deleteSong(game.start().type("band"), "Ant");
        CHECK_EQ(std::filesystem::exists(folder / "a.osu"), touched);
        CHECK_EQ(containsText(game.warnings(), "Nothing was deleted"), touched);
    }
}
