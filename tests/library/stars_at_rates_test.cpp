#include "chart/stars.h"
#include "song_place.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// Counts the maps whose stars are true at every rate.
int mapsWithAllStars(const SongList& songs) {
    int count = 0;
    for (const SharedSet& set : songs.sets()) {
        for (const MapInfo& map : set->maps) {
            if (!map.knowsStarsAt({120})) continue;
            const Result<SharedMap> loaded = set->load(map);
            REQUIRE(loaded);
            for (Rate rate{Rate::kSlowest}; rate.valid(); rate.percent += Rate::kStep)
                CHECK_NEAR(map.stars(rate), starRating((*loaded)->chart, rate), 1e-5);
            ++count;
        }
    }
    return count;
}

const SongList& withAllStarsFound(TestLibrary& library) {
    library.wantStarsAtAllRates();
    stepUntil(library, [&] { return !library.progress().scanning && !library.findingStars(); });
    return *library.songs();
}

}  // namespace

TEST("library: stars at other rates are worked out when they are wanted, and kept") {
    const SongPlace place;
    for (int song = 0; song < 30; ++song) {
        const std::string title = std::to_string(song);
        place.put(title + "/map.osu", {.title = title, .notes = 12, .gapMs = 90 + song, .holdEvery = 3});
    }
    writeAll(place.scratch / "Songs/sim/a.sm",
             "#TITLE:T;#BPMS:0=200;#NOTES:dance-single::Easy:1::1000\n0100\n0010\n0001;"
             "#NOTES:dance-single::Hard:1::1100\n0110\n0011\n1001;");
    const std::string builtIn = MapSketch{.title = "Built in"}.text();
    {
        TestLibrary library(place.data, builtInSource({{"Set", Folder({{"easy.osu", {}, builtIn}})}}),
                            place.sources);
        library.jobs.drain();
        const std::shared_ptr<const SongList> before = library.songs();
        CHECK_EQ(mapsWithAllStars(withAllStarsFound(library)), 33);
        CHECK(before->mapCount() == 33 && mapsWithAllStars(*before) == 0);

        place.put("0/new.osu", {.title = "0", .version = "New"});
        library.refresh(*before->sets().front());
        library.jobs.drain();
        CHECK_EQ(mapsWithAllStars(*library.songs()), 34);
    }
    CHECK_EQ(mapsWithAllStars(*place.scan()), 33);
}

TEST("library: a map that has changed or gone since the scan gets no stars, and holds up no other") {
    const SongPlace place;
    for (const std::string version : {"Changed", "Gone", "Sound"})
        place.put("a/" + version + ".osu", {.version = version});
    TestLibrary library(place.data, builtInSource({}), place.sources);
    scanned(library);
    place.put("a/Changed.osu", {.version = "Changed", .gapMs = 77});
    remove(place.scratch / "Songs/a/Gone.osu");
    CHECK_EQ(mapsWithAllStars(withAllStarsFound(library)), 1);
    library.rescan(place.sources);
    library.jobs.drain();
    CHECK_EQ(mapsWithAllStars(*library.songs()), 2);
}
