#include "library/song_index.h"

#include <random>

#include "song_place.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("library: a damaged index is set aside, and a newer one left alone") {
    const SongPlace place;
    place.put("a/map.osu", {});
    const std::filesystem::path file = place.data.root() / "songs.index";
    for (const std::string bytes : {"KoolkeyI\x7F and more", "rubbish"}) {
        const bool newer = bytes != "rubbish";
        writeAll(file, bytes);
        TestLibrary library(place.data, builtInSource({}), place.sources);
        CHECK_EQ(found(scanned(library)), "Song:Easy");
        const Warnings warnings = library.takeWarnings();
        REQUIRE(warnings.size() == 1);
        CHECK_CONTAINS(warnings[0], newer ? "newer" : "set aside");
        CHECK_EQ(readAll(newer ? file : place.data.root() / "songs.index.damaged-1"), bytes);
    }
    CHECK(kSongCache.decode(readAll(file)));
}

TEST("index: the sample opens, and those of earlier versions are rebuilt") {
    CHECK(kSongCache.decode(readAll(sourcePath("tests/samples/index/version-1.index"))).value().empty());
    CHECK(kSongCache.decode(readAll(sourcePath("tests/samples/index/version-2.index"))).value().empty());
    CHECK(kSongCache.decode(readAll(sourcePath("tests/samples/index/version-3.index"))).value().empty());
    const std::string sample = readAll(sourcePath("tests/samples/index/version-4.index"));
    const std::optional<SongIndex> index = kSongCache.decode(sample);
    REQUIRE(index);
    const IndexedFolder& folder = index->at("D:\\Songs\\Set\\");
    CHECK(folder.refused.at(0).why == Refusal::OtherKeyCount);
    CHECK_EQ(found(listOf(folder), {"밴드 hard stars=3.00 bpm=180 length=1:30 holds=25"}), "Song:Hard");
    CHECK_EQ(folder.sets.at(0)->key, "Band - Song ()");
    const MapInfo& map = folder.sets.at(0)->maps.at(0);
    CHECK(map.mines == 7 && map.hasMusic() && map.md5[15] == 16);
    CHECK(map.stars() == 3 && map.stars({50}) == 1.75 && map.stars({200}) == 5.5);
    CHECK(map.rating({150}) == 18.75 && map.pattern == Pattern::Tech);
    CHECK_EQ(map.patternShare(Pattern::Tech), 0.6);
    CHECK(kSongCache.encode(*index) == kSongCache.encode(*kSongCache.decode(kSongCache.encode(*index))));

    std::mt19937 random(5);
    for (int round = 0; round < 1000; ++round) {
        const auto mutated = kSongCache.decode(withMendedChecksum(withRandomDamage(sample, random)));
        if (!mutated) continue;
        for (const auto& entry : *mutated) {
            CHECK_EQ(searchSongs(listOf(entry.second), {.order = SongOrder::Stars}).sets.size(),
                     entry.second.sets.size());
        }
    }
}

TEST("library: a song by several authors is one set under its old key, and a .dwi is left out by name") {
    const SongPlace place;
    std::string simfile = "#TITLE:T;#ARTIST:A;#BPMS:0=60;";
    for (const std::string chart : {":Easy", "Ann:Medium", "Bo:Hard"})
        simfile += "#NOTES:dance-single:" + chart + ":1::1000;";
    writeAll(place.scratch / "Songs/new/a.sm", simfile);
    for (const std::string name : {"new/a.dwi", "old/a.dwi"})
        writeAll(place.scratch / ("Songs/" + name), "#TITLE:T;");
    for (int start = 0; start < 2; ++start) {
        const auto songs = place.scan();
        REQUIRE(songs->sets().size() == 1 && songs->skipped().size() == 1);
        CHECK_EQ(songs->sets()[0]->creator + '|' + songs->sets()[0]->key, "Ann|A - T ()");
        CHECK_EQ(songs->skipped()[0].count, 1);
        CHECK_CONTAINS(songs->skipped()[0].reason, ".dwi");
    }
}

TEST("library: maps that another version of the readers indexed are listed at once, and then read again") {
    const SongPlace place;
    place.put("a/map.osu", {.title = "Misread"});
    place.put("a/refused.osu", {.keys = 7});
    place.scan();
    place.swapUnnoticed("a/map.osu", {.title = "Mended"});
    place.swapUnnoticed("a/refused.osu", {.title = "Read"});
    CHECK_EQ(found(*place.scan()), "Misread:Easy");

    const std::filesystem::path file = place.data.root() / "songs.index";
    CacheFormat<SongIndex> older = kSongCache;
    --older.derivedBy;
    writeAll(file, older.encode(*kSongCache.decode(readAll(file))));

    TestLibrary library(place.data, builtInSource({}), place.sources);
    stepUntil(library, [&] { return library.songs()->mapCount() > 0; });
    CHECK_EQ(found(*library.songs()), "Misread:Easy");

    CHECK_EQ(found(scanned(library)), "Mended:Easy Read:Easy");
    CHECK(library.takeWarnings().empty());
}
