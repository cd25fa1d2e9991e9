#include "base/hash.h"
#include "library/osu_collections.h"
#include "scanning.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

struct CollectionSketch {
    std::string name;
    std::vector<std::string> mapFiles;
};

std::string collectionDbOf(const std::vector<CollectionSketch>& collections) {
    FieldWriter out;
    const auto text = [&out](const std::string& value) {
        if (value.empty()) return void(out.number(std::uint8_t{0}));
        out.raw("\x0B");
        std::size_t size = value.size();
        for (; size >= 0x80; size >>= 7) out.number(static_cast<std::uint8_t>(size | 0x80));
        out.number(static_cast<std::uint8_t>(size)).raw(value);
    };
    out.count(20200907).count(collections.size());
    for (const CollectionSketch& collection : collections) {
        text(collection.name);
        out.count(collection.mapFiles.size());
        for (const std::string& file : collection.mapFiles)
            text(file.empty() ? "" : digestText(md5ForTests(file)));
    }
    return out.take();
}

// "Name (game) Title:Easy|"
std::string collectionsIn(const SongList& songs) {
    std::string text;
    for (const Collection& each : songs.collections())
        text += each.name + " (" + each.game + ") " + foundIn(songs, each) + '|';
    return text;
}

}  // namespace

TEST("collections: collection.db is read, and a cut one refused") {
    const std::string bytes = collectionDbOf({{std::string(200, 'n'), {"abc", ""}}, {"", {}}});
    CHECK(bytes == readAll(sourcePath("tests/samples/collection_db/collection.db")));
    const auto collections = parseCollectionDb(bytes);
    REQUIRE(collections && collections->size() == 2 && collections->front().maps.size() == 1);
    CHECK_EQ(collections->front().name.size(), 200);
    CHECK_EQ(digestText(collections->front().maps[0]), "900150983cd24fb0d6963f7d28e17f72");
    for (std::size_t size = 0; size < bytes.size(); ++size) CHECK(!parseCollectionDb(bytes.substr(0, size)));
    const std::string tooMany =
        FieldWriter().count(0).count(kMostCollections + 1).take() + std::string(600'000, '\0');
    CHECK_CONTAINS(parseCollectionDb(tooMany).error().message, "limit");
}

TEST("threads: osu!'s collections hold the maps that are listed, from whichever copy") {
    const ScratchData place;
    const std::string easy = MapSketch{}.text();
    const std::string hard = MapSketch{.version = "Hard"}.text();
    writeAll(place.data.songs() / "a/easy.osu", easy + "\r\n");
    writeAll(place.scratch / "Songs/a/easy.osu", easy);
    writeAll(place.scratch / "Songs/a/hard.osu", hard);
    const std::filesystem::path file = place.scratch / "collection.db";
    const std::vector sources{gameSource(place.scratch / "Songs", standardFiles(), {"osu!", file})};
    TestLibrary library(place.data, builtInSource({}), sources);
    CHECK_EQ(collectionsIn(scanned(library)), "");
    CHECK(library.takeWarnings().empty());

    writeAll(file, collectionDbOf({{"Jacks", {hard, hard}}, {"all", {hard, easy}}, {"Absent", {"other"}}}));
    const std::string expected = "all (osu!) Song:Easy Song:Hard|Jacks (osu!) Song:Hard|";
    library.rescan(sources);
    CHECK_EQ(collectionsIn(scanned(library)), expected);
    CHECK_EQ(library.songs()->collections().at(1).maps.size(), 1);
    TestLibrary later(place.data, builtInSource({}), sources);
    CHECK_EQ(collectionsIn(scanned(later)), expected);

    writeAll(file, "rubbish");
    library.rescan(sources);
    CHECK_EQ(found(scanned(library)), "Song:Easy Song:Hard");
    const Warnings warnings = library.takeWarnings();
    REQUIRE(warnings.size() == 1);
    CHECK_CONTAINS(warnings[0], "collection.db: The file is damaged");
}

TEST("threads: each StepMania pack is a collection, under its title if it has one") {
    const ScratchData place;
    const auto put = [](const std::filesystem::path& folder, const std::string& title) {
        // The tempo makes each a map of its own.
        const std::string head = "#TITLE:" + title + ";#MUSIC:../shared.ogg;#BPMS:0=" + show(title[0]);
        writeAll(folder / title / "song.sm",
                 head + ";#NOTES:dance-single::Hard:1::\n1000\n0M00\n0010\nM00M\n;");
    };
    put(place.scratch / "Songs/Plain", "A");
    put(place.scratch / "Songs/Plain", "B");
    put(place.scratch / "Songs/titled", "C");
    put(place.scratch / "Songs", "Loose");
    put(place.scratch / "Added", "D");
    put(place.data.songs() / "Imported ~0123456789ab", "E");
    writeAll(place.scratch / "Songs/Plain/shared.ogg", "music");
    writeAll(place.scratch / "Songs/Plain/osu/map.osu", MapSketch{}.text());
    writeAll(place.scratch / "Songs/titled/pack.ini", "[Group]\nVersion=1\nDisplayTitle=A Title\n");
    const std::vector sources{gameSource(place.scratch / "Songs", standardFiles(), {"Etterna"}),
                              folderSource(place.scratch / "Added", standardFiles())};
    for (int start = 0; start < 2; ++start) {
        TestLibrary library(place.data, builtInSource({}), sources);
        const SongList& songs = scanned(library);
        CHECK_EQ(collectionsIn(songs),
                 "A Title (Etterna) C:Hard|Added (StepMania) D:Hard|Imported (StepMania) E:Hard|"
                 "Plain (Etterna) A:Hard B:Hard|");
        CHECK_EQ(songs.sets().at(0)->maps[0].mines, 3);
        CHECK(songs.sets()[0]->maps[0].hasMusic() && !songs.sets().at(2)->maps[0].hasMusic());
    }
}
