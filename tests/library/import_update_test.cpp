#include "library/manifest.h"
#include "library/zip_sketch.h"
#include "song_place.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

struct UpdatedSet : SongPlace {
    Imported import(const std::vector<MapSketch>& maps, const std::string& music) const {
        std::vector<PackedFile> packed{{"song.ogg", music}};
        for (const MapSketch& map : maps) packed.push_back({map.version + ".osu", map.text()});
        writeAll(scratch / "Set.osz", zipOf(packed));
        return *Importer(data).import(scratch / "Set.osz");
    }
};

// Not every C++ library can set the time of a folder.
struct DiskWithOldFolder : FakeFileSystem {
    Result<FolderEntry> stat(const Path& path) const override {
        Result<FolderEntry> entry = FakeFileSystem::stat(path);
        if (entry && path == old) entry->created -= 3600;
        return entry;
    }

    Path old;
};

}  // namespace

TEST(
    "import: an update takes the old import's place, with new music or new notes, also after an earlier "
    "release") {
    for (const bool earlierRelease : {false, true}) {
        const UpdatedSet place;
        const Imported first = place.import({{}}, "old");
        if (earlierRelease) std::filesystem::remove_all(place.data.root() / "manifests");
        const Imported second = place.import({{}}, "new");
        CHECK(!first.updated && second.updated && !std::filesystem::exists(first.folder));
        CHECK(place.scan()->sets().at(0)->folder == folderText(second.folder));
        CHECK(place.import({{.notes = 30}, {.version = "Hard", .notes = 90}}, "new").updated);
        CHECK_EQ(found(*place.scan()), "Song:Easy,Hard");
    }
}

TEST("import: an update leaves the player's files, and a lone difficulty or another song is no update") {
    const UpdatedSet place;
    std::vector<MapSketch> maps{{}, {.version = "Normal", .notes = 40}, {.version = "Hard", .notes = 90}};
    const Imported first = place.import(maps, "music");
    writeAll(first.folder / "notes.txt", "mine");
    CHECK(!place.import({{.title = "Other"}}, "other").updated);
    CHECK(!place.import({{.version = "Guest's", .notes = 50}}, "music").updated);
    CHECK(!place.import({maps[0]}, "music").updated);
    maps[2].notes = 95;
    const Imported update = place.import(maps, "music");
    CHECK(update.updated && update.warnings.size() == 1);
    CHECK_EQ(filesBelow(first.folder), "notes.txt|");
}

TEST("import: an update replaces a folder that Windows will not move, as its music is playing") {
    UpdatedSet place;
    const Imported first = place.import({{}}, "old");
    const std::string inBin = "recycled " + utf8(first.folder.filename());
    place.files.before = [&](FileOp, const std::filesystem::path& to) {
        return utf8(to.filename()) == inBin ? Error{Message::verbatim("It is in use.")} : Status();
    };
    CHECK(place.import({{}}, "new").updated && std::filesystem::is_empty(first.folder));
}

TEST("import: new notes with new music are an update only by the same mapper, at about the same length") {
    const UpdatedSet place;
    place.import({{.notes = 100}}, "old");
    CHECK(place.import({{.notes = 105}}, "new").updated);
    CHECK(!place.import({{.notes = 300}}, "the full song").updated);
    for (const std::string notes : {"1000", "0100"}) {
        const std::string simfile =
            "#TITLE:T;#MUSIC:a.ogg;#BPMS:0=60;#NOTES:dance-single::Challenge:1::" + notes + ';';
        writeAll(place.scratch / "Pack.zip", zipOf({{"T/a.sm", simfile}, {"T/a.ogg", notes}}));
        const Result<Imported> imported = Importer(place.data).import(place.scratch / "Pack.zip");
        CHECK(imported && imported->maps.size() == 1 && !imported->updated);
    }
}

TEST("import: a selection from a pack is no update of it") {
    const UpdatedSet place;
    std::vector<MapSketch> songs{{"A", "1", "Band", 10}, {"B", "2", "Band", 20}, {"C", "3", "Band", 30}};
    place.import(songs, "music");
    songs.pop_back();
    CHECK(!place.import(songs, "music").updated);
}

TEST("import: an archive that was replaced never replaces the newer one, however often it is opened") {
    const UpdatedSet place;
    place.import({{}}, "old");
    const Imported newer = place.import({{.notes = 21}}, "old");
    for (int time = 0; time < 2; ++time) {
        const Imported older = place.import({{}}, "old");
        CHECK(!older.updated && std::filesystem::exists(newer.folder));
        CHECK_CONTAINS(older.warnings.at(0), "Both are listed.");
    }
    CHECK_EQ(place.scan()->mapCount(), 2);
}

TEST("import: of two versions that an earlier release imported, only the later replaces the other") {
    const UpdatedSet place;
    const Imported older = place.import({{}}, "old");
    std::filesystem::rename(older.folder, place.scratch / "away");
    std::filesystem::rename(place.scratch / "Set.osz", place.scratch / "Older.osz");
    const Imported newer = place.import({{.notes = 21}}, "old");
    std::filesystem::rename(place.scratch / "away", older.folder);
    std::filesystem::remove_all(place.data.root() / "manifests");
    DiskWithOldFolder disk;
    disk.old = older.folder;
    const auto updates = [&](const char* archive) {
        return Importer({place.data.root(), portablePlatform(disk)}).import(place.scratch / archive)->updated;
    };
    CHECK(!updates("Older.osz") && std::filesystem::exists(newer.folder));
    CHECK(updates("Set.osz") && !std::filesystem::exists(older.folder));
}

TEST("import: an archive whose folders an earlier release merged takes that import's place") {
    const UpdatedSet place;
    const std::string first = MapSketch{.title = "A"}.text();
    const std::string second = MapSketch{.title = "B", .notes = 30}.text();
    const std::filesystem::path merged = place.data.songs() / "Pack ~0123456789ab";
    for (const PackedFile& file : {PackedFile{"a.osu", first}, {"b.osu", second}, {"song.ogg", "A"}})
        writeAll(merged / "Song" / file.name, file.bytes);
    writeAll(
        place.scratch / "Pack.zip",
        zipOf(
            {{"Song/a.osu", first}, {"Song/song.ogg", "A"}, {"song/b.osu", second}, {"song/song.ogg", "B"}}));
    const Result<Imported> imported = Importer(place.data).import(place.scratch / "Pack.zip");
    CHECK(imported && imported->updated && imported->warnings.empty() && !std::filesystem::exists(merged));
    CHECK_EQ(place.scan()->mapCount(), 2);
}

TEST("import: a lone chart brings the picture that it names with a wrong extension") {
    const UpdatedSet place;
    place.put("map.osu", {});
    writeAll(place.scratch / "Songs/bg.jpg", "picture");
    CHECK_EQ(filesBelow(Importer(place.data).import(place.scratch / "Songs/map.osu")->folder),
             "bg.jpg|map.osu|");
}

TEST("manifest: a damaged one is set aside, and made anew from an untouched import") {
    const UpdatedSet place;
    const std::filesystem::path folder = place.import({{}}, "music").folder;
    const std::optional<Manifest> sound = loadManifest(place.data, folder);
    const std::string name = "manifests/" + contentMarkIn(utf8(folder.filename())) + ".dat";
    writeAll(place.data.root() / name, "rubbish");
    CHECK(sound && filesOfImport(place.data, folder) == sound);
    CHECK_EQ(readAll(place.data.root() / (name + ".damaged-1")), "rubbish");
}

TEST("manifest: the sample opens") {
    const Manifest expected{{{"a/map.osu", {12, 34}}},
                            {{MapKey{1}, MapKey{2}, 3, 4, 5, 6, 7, 8, 9, 1000, 1, 0}}};
    CHECK(Manifest::decode(readAll(sourcePath("tests/samples/manifest/version-1.dat"))) == expected);
    CHECK(Manifest::decode(expected.encode()) == expected);
}

TEST("lineage: the sample opens, and leads from the versions that it has seen to the listed one") {
    const SongPlace place;
    const MapSketch first;
    const MapSketch tagged{.notes = 21, .moreMetadata = "Tags:a"};
    const MapSketch listed{.notes = 21};
    place.put("a/map.osu", listed);
    MapLineage lineage;
    REQUIRE(lineage.merge(readAll(sourcePath("tests/samples/lineage/version-1.dat"))));
    CHECK(lineage.learn(*place.scan()) && !lineage.learn(*place.scan()));
    const MapLinks links = lineage.linksTo(*place.scan());
    CHECK(links.withSameNotes(mapKeyOf(tagged.text())) == mapKeyOf(listed.text()));
    CHECK(links.withSameNotes(mapKeyOf(first.text())) == mapKeyOf(first.text()));
    CHECK(links.latest(mapKeyOf(first.text())) == mapKeyOf(listed.text()));
}
