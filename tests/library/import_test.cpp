#include "library/import.h"

#include "archive/zip.h"
#include "base/folder.h"
#include "base/storable_name.h"
#include "chart/loaded_map.h"
#include "chart/set_sounds.h"
#include "library/zip_sketch.h"
#include "store/fixtures.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

struct ImportPlace : ScratchData {
    Result<Imported> import(const std::string& bytes, const char* name = "Set.osz") const {
        writeAll(scratch / name, bytes);
        return Importer(data).import(scratch / name);
    }

    // Also checks that nothing is left of the attempt.
    std::string refusalOf(const std::string& bytes) const {
        const Result<Imported> imported = import(bytes);
        CHECK_EQ(filesBelow(data.root()), "");
        return imported ? "imported" : imported.error().message.english();
    }
};

PackedFile packedMap() {
    return {"map.osu", MapSketch{}.text()};
}

std::string sampleArchive(const std::string& name = "set.osz") {
    return readAll(sourcePath("tests/samples/zip/" + name));
}

Result<std::string> inflated(std::string_view packed, std::uint64_t size) {
    std::string bytes;
    const Status status = inflate({*viewBytes(packed), 0, packed.size()}, size, [&](std::string_view piece) {
        bytes += piece;
        return Status{};
    });
    CHECK(bytes.size() <= size);
    if (!status) return status.error();
    return bytes;
}

}  // namespace

TEST("zip: the checksum has its standard value, whole or in pieces") {
    CHECK_EQ(zipCrc32("123456789"), 0xCBF43926U);
    CHECK_EQ(zipCrc32("56789", zipCrc32("1234")), 0xCBF43926U);
}

TEST("inflate: a stream must be whole, and give exactly its stated size") {
    const std::string_view packed("\x4B\x4C\x4A\x4E\x84\x21\x00", 7);
    CHECK_EQ(*inflated(packed, 12), "abcabcabcabc");
    CHECK(!inflated(packed, 11));
    CHECK(!inflated(packed, 13));
    for (std::size_t size = 0; size < packed.size(); ++size) CHECK(!inflated(packed.substr(0, size), 12));
    // A match before any output, and a block of the reserved type.
    CHECK(!inflated(std::string_view("\x03\x02\x00", 3), 3));
    CHECK(!inflated("\x07", 0));
}

TEST("import: each kind of block and entry is unpacked, without the top folder") {
    std::string repeated;
    for (int i = 0; i < 90000; ++i) repeated += "0123456";
    for (const char* name : {"set.osz", "zip64.osz"}) {
        const ImportPlace place;
        const Result<Imported> imported = place.import(sampleArchive(name));
        REQUIRE(imported);
        const std::filesystem::path& folder = imported->folder;
        CHECK(folder.parent_path() == place.data.songs());
        CHECK_EQ(filesBelow(folder), "easy.osu|empty.wav|fixed.txt|raw.txt|song.ogg|소리/long.wav|");
        CHECK_EQ(readAll(folder / "fixed.txt"), "abcabcabcabc");
        CHECK_EQ(readAll(folder / "raw.txt"), "stored block");
        CHECK_EQ(readAll(folder / "song.ogg"), "stored entry");
        CHECK(readAll(folder / pathFromUtf8("소리/long.wav")) == repeated);
        CHECK(imported->maps == std::vector{mapKeyOf(readAll(folder / "easy.osu"))});
        CHECK(imported->warnings.empty() && !imported->alreadyThere);
    }
}

TEST("import: the same files under another name make no duplicate, and restore what was lost") {
    const ImportPlace place;
    const Result<Imported> first = place.import(sampleArchive());
    REQUIRE(first);
    const std::string files = filesBelow(place.data.songs());
    std::filesystem::remove(first->folder / "song.ogg");
    writeAll(first->folder / "raw.txt", "edited");
    const Result<Imported> second = place.import(sampleArchive("zip64.osz"), "Set (1).OSZ");
    REQUIRE(second);
    CHECK(second->alreadyThere && second->folder == first->folder && second->maps == first->maps);
    CHECK_EQ(filesBelow(place.data.songs()), files);
    CHECK_EQ(readAll(first->folder / "raw.txt"), "edited");
    CHECK(place.import(zipOf({packedMap()}))->folder != first->folder);
}

TEST("import: unmarked names are in the code page of the archive's kind") {
    const ImportPlace place;
    const auto filesOf = [&](const std::vector<PackedFile>& files) {
        return filesBelow(place.import(zipOf(files))->folder);
    };
    CHECK_EQ(filesOf({packedMap(), {"\x95\x5C\\\x83\x5C.wav"}, {"한.wav", "x", 1 << 11}}),
             "map.osu|表/ソ.wav|한.wav|");
    CHECK_EQ(filesBelow(place.import(zipOf({packedMap(), {"\x82.wav"}}), "Set.zip")->folder),
             "map.osu|é.wav|");
}

TEST("import: an archive is known again though its names were read as UTF-8 or Shift-JIS then") {
    for (const auto& [bytes, name] : {std::pair{"글.wav", "글.wav"}, std::pair{"\x95\x5C.wav", "表.wav"}}) {
        const ImportPlace place;
        const Result<Imported> first = place.import(zipOf({packedMap(), {name, "x", 1 << 11}}), "Set.zip");
        REQUIRE(first);
        std::filesystem::remove(first->folder / pathFromUtf8(name));
        const Result<Imported> again = place.import(zipOf({packedMap(), {bytes}}), "Set.zip");
        CHECK(again && again->alreadyThere);
        CHECK_EQ(filesBelow(first->folder), "map.osu|" + std::string(name) + '|');
    }
}

TEST("import: a simfile without a title takes its folder's name in the archive") {
    const std::string simfile = "#BPMS:0=120;#NOTES:dance-single::Easy:1::1000;";
    const std::string longName(70, 'x');
    const std::pair<std::string, std::string> cases[] = {
        {"Songs/Pack/Tune/", "Tune"}, {"", "download"}, {longName + '/', longName}};
    for (const auto& [folder, title] : cases) {
        const ImportPlace place;
        for (const bool again : {false, true}) {
            const Result<Imported> imported =
                place.import(zipOf({{folder + "a.sm", simfile}}), "download.zip");
            REQUIRE(imported && imported->alreadyThere == again);
            const Folder files = Folder::onDisk(standardFiles(), imported->folder);
            REQUIRE(files.files().size() == 1);
            CHECK_EQ((*loadMap(chartAtPath(standardFiles(), files.files()[0].path)))->chart.info.title,
                     title);
        }
    }
}

TEST("import: a song in a format that is not read, or in an inner archive, is told of") {
    const ImportPlace place;
    CHECK_CONTAINS(place.refusalOf(zipOf({{"Old/a.dwi"}})), ".dwi format");
    CHECK_CONTAINS(place.refusalOf(zipOf({{"a.osz"}, {"b.osz"}})), "2 other archives");
    const Result<Imported> imported = place.import(zipOf({packedMap(), {"Old/a.dwi"}, {"more.smzip"}}));
    REQUIRE(imported && imported->warnings.size() == 2);
    CHECK_CONTAINS(imported->warnings[0], "1 other archive");
    CHECK_CONTAINS(imported->warnings[1], "1 map left out: Koolkey does not read the .dwi format");
}

TEST("import: a map finds files whose names Windows cannot store") {
    std::string longJapanese;
    for (int i = 0; i < 150; ++i) longJapanese += "曲";
    const std::string longStem(300, 'A');
    const std::vector<std::string> stems{longStem,
                                         longStem + '2',
                                         longJapanese,
                                         "CON",
                                         "sub/nul.x",
                                         "Com1",
                                         "LPT²",
                                         "what?",
                                         "a:b",
                                         "dots./c",
                                         std::string("nul\0byte", 8)};
    std::vector<PackedFile> files{{longStem + ".osu", MapSketch{}.text()}};
    for (const std::string& stem : stems) files.push_back({stem + ".wav", stem, 1 << 11});
    const ImportPlace place;
    const Result<Imported> imported = place.import(zipOf(files));
    REQUIRE(imported);
    CHECK_EQ(imported->maps.size(), 1);
    const Folder folder = Folder::onDisk(standardFiles(), imported->folder);
    for (const std::string& stem : stems) {
        for (const char* written : {".WAV", ".ogg", ""}) {
            const Folder::File* file = folder.find(stem + written, {".wav"});
            REQUIRE(file);
            CHECK_EQ(*file->read(kMegabyte), stem);
            CHECK(file->name.size() <= 120 && file->name.find_first_of("?:/") == std::string::npos);
        }
    }
}

TEST("import: each song of a pack keeps its own files, whatever their names") {
    const ImportPlace place;
    const auto simfile = [](const std::string& title, const std::string& music) {
        return "#TITLE:" + title + ";#MUSIC:" + music +
               ";#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0100\n;";
    };
    const std::string longName = std::string(110, 'x') + ".ogg";
    const std::string pack = zipOf({{"Songs/Pack/Why?/a.sm", simfile("A", "who?.ogg")},
                                    {"Songs/Pack/Why?/who?.ogg", "a"},
                                    {"Songs/Pack/Long song/b.sm", simfile("B", longName)},
                                    {"Songs/Pack/Long song/" + longName, "b"},
                                    {"Songs/Pack/Pack.ini", "[Group]\nVersion=1\nSyncOffset=ITG"}});
    const Result<Imported> imported = place.import(pack, "Pack.smzip");
    REQUIRE(imported && imported->maps.size() == 2);
    std::string heard;
    for (const Folder files = Folder::onDisk(standardFiles(), imported->folder);
         const Folder::File& file : files.files()) {
        if (!formatOfFile(file.name)) continue;
        const SharedMap map = *loadMap(chartAtPath(standardFiles(), file.path));
        CHECK_EQ(map->chart.info.musicStart.laterMs, 9.0);
        heard += map->chart.info.title + *findMusic(map->folder, map->chart.info)->read(kMegabyte);
    }
    CHECK_EQ(heard, "BbAa");
}

TEST("import: a folder is never named like a device") {
    CHECK_EQ(storablePrefix("aux .x", 50), "_aux .x");
    CHECK_EQ(storablePrefix("auxiliary", 50), "auxiliary");
}

TEST("import: nothing lands outside the set's folder, and litter and repeats are left out") {
    const ImportPlace place;
    const Result<Imported> imported = place.import(zipOf({packedMap(),
                                                          {"../up.txt"},
                                                          {"a\\..\\..\\up.txt"},
                                                          {"C:\\drive.txt"},
                                                          {"/rooted.txt"},
                                                          {"empty/", ""},
                                                          {"__MACOSX/._map.osu"},
                                                          {"Thumbs.db"},
                                                          {"MAP.osu"},
                                                          {"sub"},
                                                          {"sub/file"}}));
    REQUIRE(imported);
    CHECK_EQ(filesBelow(imported->folder), "map.osu|rooted.txt|sub/file|");
    // The other two are the archive and the list of what was written.
    CHECK_EQ(std::ranges::count(filesBelow(place.scratch.path()), '|'), 5);
    REQUIRE(imported->warnings.size() == 2);
    CHECK_CONTAINS(imported->warnings[0], "\"up.txt\" and 2 more. The name points outside");
    CHECK_CONTAINS(imported->warnings[1], "\"MAP.osu\" and 1 more. Another file has the same name");
}

TEST("import: a bad archive is refused with its cause, and leaves nothing") {
    const ImportPlace place;
    CHECK_CONTAINS(place.refusalOf(""), "empty");
    CHECK_CONTAINS(place.refusalOf("<html>Please log in to download this.</html>"), "not a ZIP");
    CHECK_CONTAINS(place.refusalOf(sampleArchive().substr(0, 900)), "download did not finish");
    CHECK_CONTAINS(place.refusalOf(zipOf({})), "no files");
    CHECK_CONTAINS(place.refusalOf(zipOf({{"notes.txt"}})), "no .osu");
    CHECK_CONTAINS(place.refusalOf(zipOf({packedMap(), {"z", "x", 1}})), "password");
    CHECK_CONTAINS(place.refusalOf(zipOf({packedMap(), {"z", "x", 0, 14}})), "method 14");
    CHECK_CONTAINS(place.refusalOf(zipOf({packedMap(), {"z", "x", 0, 0, 5}})), "damaged");
    std::string changed = zipOf({packedMap(), {"z.wav", "payload"}});
    changed[changed.find("payload")] = 'P';
    CHECK_CONTAINS(place.refusalOf(changed), "z.wav: The packed data is damaged: its checksum");
}

TEST("zip: the limits are exact") {
    const auto listed = [](const std::vector<PackedFile>& files) -> std::string {
        const std::string bytes = zipOf(files);
        const auto entries = listZip(*viewBytes(bytes));
        return entries ? "listed" : entries.error().message.english();
    };
    CHECK_EQ(listed(std::vector<PackedFile>(20'000, {"a"})), "listed");
    CHECK_CONTAINS(listed(std::vector<PackedFile>(20'001, {"a"})), "20,000 files");
    CHECK_CONTAINS(listed(std::vector<PackedFile>(65'537, {"a"})), "20,000 files");
    const PackedFile gigabyte{"a", "x", 0, 8, 1U << 30};
    CHECK_EQ(listed({gigabyte, gigabyte}), "listed");
    CHECK_CONTAINS(listed({gigabyte, gigabyte, {"b"}}), "2 GB");
}

TEST("import: a set without a 4-key map says so") {
    const ImportPlace place;
    const Result<Imported> imported = place.import(zipOf({{"seven.osu", MapSketch{.keys = 7}.text()}}));
    REQUIRE(imported && imported->warnings.size() == 2);
    CHECK_CONTAINS(imported->warnings[0], "no 4-key map");
    CHECK_EQ(imported->warnings[1], "1 map left out: The map is for another number of keys.");
}

TEST("import: a skin goes among the skins, under its name") {
    const ImportPlace place;
    const Result<Imported> imported = place.import(zipOf({{"Blue/skin.ini"}}), "Blue.OSK");
    REQUIRE(imported);
    writeAll(place.scratch / "osu/Skins/azure/skin.ini", "");
    const auto skins =
        listSkins(place.data.files(), {place.data.skins(), place.scratch / "osu/Skins", "missing"});
    REQUIRE(skins.size() == 2);
    CHECK_EQ(skins[0].name, "azure");
    CHECK_EQ(skins[1].name, "Blue");
    CHECK_EQ(filesBelow(skins[1].folder), "skin.ini|");
    CHECK(archiveKindOf("a.olz") == ArchiveKind::Set && archiveKindOf("a.osu") == ArchiveKind::None);
}

TEST("zip: a mutated archive never gives more than it states") {
    std::mt19937 random(3);
    const std::string samples[] = {sampleArchive(), sampleArchive("zip64.osz")};
    for (int round = 0; round < 150; ++round) {
        const std::string bytes = withRandomDamage(samples[round % 2], random);
        const auto source = viewBytes(bytes);
        const auto entries = listZip(*source);
        if (!entries) continue;
        for (const ZipEntry& entry : *entries) {
            std::uint64_t given = 0;
            const Status status = unpackZipEntry(*source, entry, [&given](std::string_view piece) {
                given += piece.size();
                return Status{};
            });
            CHECK(status ? given == entry.size : given <= entry.size);
        }
    }
}
