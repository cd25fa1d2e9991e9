#include "archive/zip.h"
#include "base/folder_walk.h"
#include "chart/set_sounds.h"
#include "library/import.h"
#include "support/decode_files.h"
#include "workshop/add_song.h"
#include "workshop/made_songs.h"
#include "workshop/new_files.h"
#include "workshop/osz.h"
#include "workshop/recipe_book.h"

namespace koolkey::test {
namespace {

namespace fs = std::filesystem;

struct SongBench : ScratchData {
    fs::path song(const std::string& name, const std::string& bytes = drumSong()) const {
        writeAll(scratch / name, bytes);
        return scratch / name;
    }

    Result<SongSetFiles> make(const fs::path& file, const std::string& folder,
                              const Progress& watch = alwaysGoOn) const {
        const Result<Song> read = readSong(standardFiles(), file, {}, watch);
        return read ? makeSongSet(*read, {}, scratch / folder, {}, data.files(), watch) : read.error();
    }

    AddedSong add(const fs::path& file, const std::optional<Remake>& remake = {}) const {
        Result<AddedSong> added = addSong(data, file, remake, {}, alwaysGoOn);
        CHECK_EQ(added ? "" : added.error().message.english(), "");
        REQUIRE(added);
        return std::move(*added);
    }
};

std::vector<std::string> osuFilesIn(const fs::path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".osu") names.push_back(utf8(entry.path().filename()));
    }
    return names;
}

}  // namespace

TEST("song set: tags stay text, the music keeps its true type, and the same song gives the same bytes") {
    const SongBench bench;
    const std::string title = "../..\\<봄>: \"x\"\r\n[HitObjects]";
    const std::string frame = "TIT2" + FlacBits().put(std::ssize(title) + 1, 32).put(3, 24).bytes() + title;
    const std::string tag =
        "ID3" + FlacBits().put(3, 8).put(0, 16).put(std::ssize(frame), 32).bytes() + frame;
    const std::string bytes = tag + asFlac(drumSong());
    const fs::path song = bench.song("01 - Band - Name.mp3", bytes);
    const Result<SongSetFiles> set = bench.make(song, "a/b");
    REQUIRE(set && bench.make(song, "again") && set->maps.size() == 4);
    CHECK_EQ(filesBelow(bench.scratch / "a/b"), filesBelow(bench.scratch / "again"));
    CHECK(readAll(bench.scratch / "a/b/audio.flac") == bytes && readAll(song) == bytes);
    for (const ComposedMap& map : set->maps) {
        CHECK(readAll(bench.scratch / ("again/" + map.fileName)) == map.text);
        const Result<SharedMap> loaded =
            loadMap(chartAtPath(standardFiles(), bench.scratch / ("a/b/" + map.fileName)));
        REQUIRE(loaded);
        CHECK_EQ((*loaded)->chart.info.titleUnicode, "../..\\<봄>: \"x\" [HitObjects]");
        CHECK_EQ((*loaded)->chart.info.artist, "Band");
        CHECK_EQ((*loaded)->chart.noteCount(), map.notes);
    }
}

TEST("song set: no file in the folder is changed, and making it twice adds nothing") {
    const SongBench bench;
    const fs::path song = bench.song("out/Song.wav");
    writeAll(bench.scratch / "out/audio.wav", "mine");
    const Result<SongSetFiles> first = bench.make(song, "out");
    REQUIRE(first);
    CHECK_EQ(first->music, "audio (2).wav");
    CHECK_CONTAINS(first->maps[0].text, "audio (2).wav");
    const fs::path edited = bench.scratch / ("out/" + first->maps[0].fileName);
    writeAll(edited, "edited");
    for (int again = 0; again < 2; ++again) {
        REQUIRE(bench.make(song, "out"));
        CHECK_EQ(osuFilesIn(bench.scratch / "out").size(), 5);
    }
    CHECK_EQ(readAll(edited) + readAll(bench.scratch / "out/audio.wav"), "editedmine");
    CHECK(readAll(song) == drumSong());
}

TEST("song set: what is refused or stopped leaves nothing") {
    const SongBench bench;
    const auto refusalOf = [&](const fs::path& song, const Progress& watch = alwaysGoOn) {
        const Result<SongSetFiles> set = bench.make(song, "new/out", watch);
        CHECK(!fs::exists(bench.scratch / "new"));
        return set ? "(made)" : set.error().message.english();
    };
    CHECK_CONTAINS(refusalOf(bench.scratch / "gone.mp3"), "does not exist");
    CHECK_CONTAINS(refusalOf(bench.song("empty.mp3", "")), "empty");
    CHECK_CONTAINS(refusalOf(bench.song("a.mp3", "....ftypM4A ")), "This is AAC");
    CHECK_CONTAINS(refusalOf(bench.song("a.WMA", "anything")), "This is WMA");
    CHECK_CONTAINS(refusalOf(bench.song("silence.wav", silentSong())), "too few sounds");
    CHECK_CONTAINS(refusalOf(bench.song("clip.wav", drumSong(1))), "only 1.5 s");
    CHECK_CONTAINS(refusalOf(bench.song("cut.wav", drumSong().substr(0, 9000))), "cut short");
    for (const WorkStep last :
         {WorkStep::Reading, WorkStep::Listening, WorkStep::Composing, WorkStep::Writing}) {
        const auto stopThere = [last](double share) {
            const WorkStep step = workStepAt(share);
            return step < last || (step == WorkStep::Writing && share < 0.96);
        };
        CHECK(refusalOf(bench.song("song.wav"), stopThere) != "(made)");
    }
}

TEST("new files: if one cannot be put in place, the others go again") {
    const ScratchFolder scratch;
    writeAll(scratch / "mine.txt", "mine");
    FakeFileSystem disk;
    disk.before = [](FileOp op, const fs::path& to) {
        return op == FileOp::Move && to.filename() == "b.txt" ? Error{Message::verbatim("No.")} : Status();
    };
    {
        NewFiles files(scratch.path(), disk);
        REQUIRE(files.open());
        for (const std::string name : {"mine.txt", "a.txt", "b.txt", "c.txt"}) files.add(name, "mine");
        CHECK(!files.write());
    }
    CHECK_EQ(filesBelow(scratch.path()), "mine.txt|");
}

TEST("add song: a remake replaces only what it may, and what is unchanged") {
    const SongBench bench;
    const AddedSong first = bench.add(bench.song("Band - Song.wav"));
    const AddedSong twice = bench.add(bench.song("Renamed.wav"));
    CHECK(!twice.made && twice.folder == first.folder && twice.title == "Song");
    CHECK(std::ranges::is_permutation(twice.maps, first.maps));

    const std::string editedText = first.made->maps[1].text + "64,192,99000,1,0\n";
    writeAll(first.folder / pathFromUtf8(first.made->maps[1].fileName), editedText);
    const Recipe recipe{2, TempoChoice::Half, Pattern::Jack};
    const AddedSong second =
        bench.add(first.folder / "audio.wav",
                  Remake{recipe, "Song", "Band", {mapKeyOf(editedText), first.maps[2], first.maps[3]}});
    CHECK(second.folder == first.folder);
    CHECK_EQ(osuFilesIn(first.folder).size(), 6);
    CHECK(fs::exists(first.folder / pathFromUtf8(first.made->maps[0].fileName)));
    CHECK(loadRecipeBook(standardFiles(), first.folder).at(second.maps[0]) == recipe);
}

TEST(
    "add song: a remake leaves the player's copies, also in a set of an earlier release, and clears old "
    "temporaries") {
    for (const bool earlierRelease : {false, true}) {
        const SongBench bench;
        const AddedSong first = bench.add(bench.song("Band - Song.wav"));
        if (earlierRelease) fs::remove_all(bench.data.root() / "manifests");
        const ComposedMap& map = first.made->maps[0];
        const std::vector<fs::path> copies{first.folder / "mine.osu",
                                           first.folder / "my backup" / pathFromUtf8(map.fileName)};
        for (const fs::path& copy : copies) writeAll(copy, map.text);
        fs::copy_file(first.folder / "audio.wav", first.folder / "my backup/audio.wav");
        const fs::path temporary = first.folder / temporaryName();
        writeAll(temporary, "left by a kill");
        fs::last_write_time(temporary, fs::last_write_time(temporary) - std::chrono::hours(48));
        bench.add(first.folder / "audio.wav",
                  Remake{{2}, "Song", "Band", first.maps, folderText(first.folder)});
        for (const fs::path& copy : copies) CHECK_EQ(readAll(copy), map.text);
        CHECK_EQ(osuFilesIn(first.folder).size(), 5);
        CHECK(!fs::exists(temporary));
    }
}

TEST("add song: a generated set that came as a .osz is remade in its own folder") {
    const SongBench maker;
    const AddedSong made = maker.add(maker.song("Band - Song.wav"));
    REQUIRE(saveOsz(Folder::onDisk(standardFiles(), made.folder), osuFilesIn(made.folder),
                    maker.scratch / "set.osz", {}, maker.data.files(), alwaysGoOn));
    const SongBench bench;
    const Imported imported = *Importer(bench.data).import(maker.scratch / "set.osz");
    const AddedSong remade =
        bench.add(imported.folder / "audio.wav",
                  Remake{{2}, "Song", "Band", imported.maps, folderText(imported.folder)});
    CHECK(remade.folder == imported.folder);
    CHECK_EQ(osuFilesIn(imported.folder).size(), 4);
    CHECK_EQ(std::distance(fs::directory_iterator(bench.data.songs()), {}), 1);
    REQUIRE(Importer(bench.data).import(maker.scratch / "set.osz"));
    CHECK(loadManifest(bench.data, imported.folder)->files.contains(remade.made->maps[0].fileName));
}

TEST("recipe book: version 2 opens, and an impossible rating is damage") {
    const RecipeBook book{{MapKey{1}, {.beginner = true, .shortCut = true}},
                          {MapKey{2}, {.lean = Pattern::Jack, .rating = 12.5, .bpm = 78, .noHolds = true}}};
    CHECK(parseRecipeBook(readAll(sourcePath("tests/samples/recipes/version-2.dat"))) == book);
    CHECK(parseRecipeBook(recipeBookBytes(book)) == book);
    CHECK(parseRecipeBook(recipeBookBytes({{MapKey{1}, {.rating = 21}}})).empty());
}

TEST("recipe book: damage costs only the recipes that it hits") {
    std::string bytes = recipeBookBytes({{MapKey{1}, {}}, {MapKey{2}, {7}}, {MapKey{3}, {}}});
    bytes.replace(0, 30, 30, '\0').resize(bytes.size() - 10);
    CHECK(parseRecipeBook(bytes) == RecipeBook{{MapKey{2}, {7}}});
}

TEST("recipe book: version 1 opens") {
    const RecipeBook book{{MapKey{1}, {}}, {MapKey{2}, {7, TempoChoice::Double, Pattern::Chordjack}}};
    CHECK(parseRecipeBook(readAll(sourcePath("tests/samples/recipes/version-1.dat"))) == book);
    CHECK(parseRecipeBook(recipeBookBytes(book)) == book);
    CHECK(parseRecipeBook(recipeBookBytes({{MapKey{1}, {-1}}})).empty());
}

TEST("osz: a set comes back by an import, a FLAC as WAV, and a stopped save keeps the old archive") {
    const SongBench bench;
    for (const bool flac : {false, true}) {
        const AddedSong added =
            bench.add(bench.song("밴드 - 노래.wav", flac ? asFlac(drumSong()) : drumSong()));
        const fs::path archive = bench.song("saved/set.osz", "old");
        const auto save = [&](const Progress& watch) {
            return saveOsz(Folder::onDisk(standardFiles(), added.folder), osuFilesIn(added.folder), archive,
                           {}, bench.data.files(), watch);
        };
        CHECK(!save([](double) { return false; }));
        CHECK_EQ(filesBelow(archive.parent_path()) + readAll(archive), "set.osz|old");
        const Result<SavedOsz> saved = save(alwaysGoOn);
        const Result<Imported> imported = Importer(bench.data).import(archive);
        REQUIRE(saved && imported && imported->maps.size() == 4);
        CHECK_EQ(saved->musicBecameWav, flac);
        CHECK_EQ(std::ranges::is_permutation(imported->maps, added.maps), !flac);
        CHECK_CONTAINS(readAll(imported->folder / pathFromUtf8(added.made->maps[0].fileName)),
                       "AudioFilename: audio.wav\r\n");
        const auto music = openAudio(std::move(*standardFiles().open(imported->folder / "audio.wav")), {});
        REQUIRE(music);
        CHECK_NEAR(static_cast<double>((*music)->length()) / (*music)->sampleRate(), 16.5, 0.001);
        CHECK(std::ranges::max(readFrames(**music, 20'000)) > 0.2F);
    }
}

}  // namespace koolkey::test
