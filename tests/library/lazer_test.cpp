#include "lazer_sketch.h"
#include "library/lazer/lazer_store.h"
#include "scanning.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string lazerRefusal(const std::string& bytes) {
    const Result<LazerDatabase> database = parseLazerDatabase(bytes);
    return database ? "" : database.error().message.english();
}

std::string withReplaced(std::string bytes, std::string_view from, std::string_view to) {
    return bytes.replace(bytes.find(from), to.size(), to);
}

// Calls `onCopy` when the whole of it has been read.
class WatchedDatabase final : public ByteSource {
public:
    WatchedDatabase(std::string bytes, std::function<void(std::span<char>)> onCopy)
        : bytes_(std::move(bytes)), onCopy_(std::move(onCopy)) {}

    std::uint64_t size() const override { return bytes_.size(); }
    std::size_t readAt(std::uint64_t offset, std::span<char> into) override {
        const std::size_t read = viewBytes(bytes_)->readAt(offset, into);
        if (read == bytes_.size()) onCopy_(into);
        return read;
    }

private:
    std::string bytes_;
    std::function<void(std::span<char>)> onCopy_;
};

struct WatchedFiles final : FakeFileSystem {
    std::function<void(std::span<char>)> onCopy;

    Result<std::unique_ptr<ByteSource>> open(const Path& file) const override {
        if (!onCopy || file.filename() != kLazerDatabaseName || !exists(file))
            return FakeFileSystem::open(file);
        return std::make_unique<WatchedDatabase>(readAll(file), onCopy);
    }
};

struct LazerPlace : ScratchData {
    LazerSketch lazer = variedLazer();
    std::filesystem::path folder = scratch / "games/osu";
    WatchedFiles disk;

    LazerPlace() { lazer.writeTo(folder); }
    std::shared_ptr<LazerStore> store() const { return LazerStore::at(folder, disk); }
};

void watchCopies(LazerPlace& place, const std::function<void(std::span<char>)>& onCopy) {
    place.disk.onCopy = onCopy;
}

}  // namespace

TEST("lazer: a database is read, in either form") {
    LazerSketch lazer = variedLazer();
    CHECK(lazer.database() == readAll(sourcePath("tests/samples/lazer/client.realm")));
    for (char id = 'a'; id < 'z'; ++id) lazer.sets.push_back({id, {{std::string(70, id), ""}}});
    for (const bool streaming : {false, true}) {
        const Result<LazerDatabase> database = parseLazerDatabase(lazer.database(streaming));
        REQUIRE(database && database->sets.size() == lazer.sets.size());
        for (std::size_t i = 0; i < lazer.sets.size(); ++i) {
            const LazerSet& set = database->sets[i];
            CHECK_EQ(set.id,
                     digestText(std::vector<std::uint8_t>(16, static_cast<std::uint8_t>(lazer.sets[i].id))));
            CHECK(set.added == 1'700'000'000 && set.deleted == lazer.sets[i].deleted);
            REQUIRE(set.files.size() == lazer.sets[i].files.size());
            CHECK_EQ(set.files.back().name, lazer.sets[i].files.back().name);
            CHECK_EQ(digestText(set.files.back().hash), lazer.sets[i].files.back().hash());
        }
        CHECK(database->sets[0].maps.size() == 5 && database->sets[0].playableFiles().size() == 2);
        CHECK(database->skins.at(2).name == "Circles" && database->skins[2].files.size() == 12);
        CHECK(database->collections.at(1).name == "練習" && database->collections[1].maps.size() == 2);
    }
    CHECK_EQ(lazerRefusal(LazerSketch{}.database()), "");
    CHECK_EQ(lazerRefusal(std::string(16, '\0') + "T-DB" + std::string(4, '\0')), "");
}

TEST("lazer: its own intro track is no song") {
    LazerSketch lazer;
    lazer.sets = {{.id = 1, .files = {{.name = "a.osu", .bytes = "a", .ruleset = "osu"}}, .builtIn = true},
                  {.id = 2, .files = {{.name = "b.osu", .bytes = "b", .ruleset = "osu"}}}};
    const Result<LazerDatabase> database = parseLazerDatabase(lazer.database());
    REQUIRE(database);
    CHECK(database->sets.at(0).listedFiles().empty() && database->sets.at(1).listedFiles().size() == 1);
    CHECK_EQ(lazerRefusal(withReplaced(lazer.database(), "Protected", "Sheltered")), "");
}

TEST("lazer: a database that cannot be read is refused with its cause") {
    const std::string sound = variedLazer().database();
    const auto inFormat = [&](char format) {
        return lazerRefusal(std::string(sound).replace(21, 1, 1, format));
    };
    CHECK_EQ(inFormat(22), "");
    CHECK_CONTAINS(inFormat(25), "newer");
    CHECK_CONTAINS(inFormat(9), "too old");
    CHECK_CONTAINS(lazerRefusal(withReplaced(sound, "ShortName", "BriefName")), "Ruleset.ShortName");
    CHECK_CONTAINS(lazerRefusal(withReplaced(sound, "class_Skin", "class_Hide")), "(Skin)");
    for (const std::size_t size : {std::size_t{0}, std::size_t{23}, std::size_t{24}, sound.size() - 8}) {
        CHECK_CONTAINS(lazerRefusal(sound.substr(0, size)), "damaged");
        CHECK_CONTAINS(lazerRefusal(variedLazer().database(true).substr(0, size)), "damaged");
    }
    // The keys of the first leaf, made to number sixteen million while they take no room.
    const std::string endless = withReplaced(sound, {"AAAA\x04\0\0\x03", 8}, {"AAAA\0\xFF\xFF\xFF", 8});
    CHECK_CONTAINS(lazerRefusal(endless), "limit");
    CHECK_CONTAINS(lazerRefusal(withReplaced(sound, {"AAAA\x04\0\0\x03", 8}, {"AAAA\0\x70\0\0", 8})),
                   "damaged");

    std::mt19937 random(3);
    int refused = 0;
    for (int round = 0; round < 200; ++round)
        refused += parseLazerDatabase(withRandomDamage(sound, random)) ? 0 : 1;
    CHECK(refused > 40 && refused < 200);
}

TEST("lazer: a store gives the playable maps and the skins, with their files") {
    const LazerPlace place;
    CHECK(isLazerFolder(standardFiles(), place.folder) &&
          !isLazerFolder(standardFiles(), place.scratch.path()));
    const auto maps = place.store()->playableMaps();
    REQUIRE(maps && maps->size() == 3);
    const Result<SharedMap> map = loadMap(maps->front());
    REQUIRE(map);
    CHECK_EQ((*map)->chart.info.version, "Easy");
    CHECK_EQ(readAll((*map)->folder.find("song.ogg")->path), "music");
    CHECK_EQ(readAll((*map)->folder.find("SB\\노래.png")->path), "picture");

    const auto skins = place.store()->skins();
    REQUIRE(skins && skins->size() == 1);
    CHECK(skins->front().name == "Circles" && isLazerSkinId(skins->front().id));
    CHECK_EQ(skins->front().id, "lazer:abababababababababababababababab");
    CHECK_EQ(readAll(skins->front().open().find("11.png")->path), "11");
}

TEST("lazer: the database is copied once for each commit, and a torn copy is not used") {
    LazerPlace place;
    int copies = 0;
    int commitsToCome = 0;
    const auto commit = [&place] {
        ++place.lazer.commit;
        writeAll(place.folder / "client.realm", place.lazer.database());
    };
    watchCopies(place, [&](std::span<char> copy) {
        ++copies;
        if (commitsToCome == 0) return;
        --commitsToCome;
        std::ranges::fill(copy.subspan(100), 'x');
        commit();
    });
    const auto store = place.store();
    commitsToCome = 100;
    CHECK_CONTAINS(store->latest().error().message, "keeps changing");
    copies = 0;
    commitsToCome = 2;
    CHECK_EQ((*store->latest())->sets.size(), 2);
    CHECK(place.store()->latest() && store->skins());
    CHECK_EQ(copies, 3);

    place.lazer.sets[0].deleted = true;
    commit();
    CHECK_EQ((*store->known())->sets.size(), 2);
    CHECK_EQ((*store->latest())->sets.size(), 1);
    writeAll(place.folder / "client.realm", "rubbish");
    CHECK_EQ((*store->latest())->sets.size(), 1);
    std::filesystem::remove(place.folder / "client.realm");
    CHECK(!store->latest());
}

TEST(
    "library: lazer's maps are listed, also from a folder that holds its data folder, and follow its edits") {
    for (const bool asFolder : {false, true}) {
        LazerPlace place;
        const auto sources = [&] {
            return std::vector{asFolder ? folderSource(place.scratch / "games", place.disk)
                                        : lazerSource(place.store())};
        };
        {
            TestLibrary library(place.data, builtInSource({}), sources());
            CHECK_EQ(found(scanned(library)), "Other:Easy Song:Hard,Easy");
            CHECK(library.songs()->skipped().empty() && library.progress().foldersFound <= 6);
            REQUIRE(library.songs()->collections().size() == 1);
            const Collection& collection = library.songs()->collections()[0];
            CHECK(collection.name == "練習" && collection.game == "osu!lazer");
            CHECK_EQ(foundIn(*library.songs(), collection), "Song:Hard");
        }
        TestLibrary library(place.data, builtInSource({}), sources());

        stepUntil(library, [&] { return library.songs()->mapCount() == 3; });
        const SharedSet set = library.songs()->sets().at(1);
        CHECK(set->load(set->maps[0]) && set->maps[0].hasMusic() && set->maps[0].added == 1'700'000'000);

        scanned(library);

        place.lazer.sets[0].files[0].bytes = MapSketch{.version = "Edit", .notes = 4}.text();
        ++place.lazer.commit;
        place.lazer.writeTo(place.folder);
        library.refresh(*set, true);
        stepUntil(library, [&] { return found(*library.songs()) == "Other:Easy Song:Hard,Edit"; });
    }
}

TEST("library: a damaged database of lazer is reported, and its maps are hidden but not forgotten") {
    const LazerPlace place;
    writeAll(place.data.songs() / "map.osu", MapSketch{.title = "Imported"}.text());
    Warnings warnings;
    const auto start = [&] {
        TestLibrary library(place.data, builtInSource({}), {folderSource(place.folder, place.disk)});
        const std::string songs = found(scanned(library));
        warnings = library.takeWarnings();
        return songs;
    };
    const std::string all = start();
    writeAll(place.folder / "client.realm", place.lazer.database().substr(0, 500));
    CHECK_EQ(start(), "Imported:Easy");
    REQUIRE(warnings.size() == 1);
    CHECK_CONTAINS(warnings[0], "client.realm: osu!lazer's database is damaged.");

    // Without their files, the maps can only come from the index.
    writeAll(place.folder / "client.realm", place.lazer.database());
    std::filesystem::remove_all(place.folder / "files");
    CHECK_EQ(start(), all);
    CHECK(warnings.empty());
}
