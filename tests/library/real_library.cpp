
#include "chart/osu/osu.h"
#include "chart/stars.h"
#include "library/import.h"
#include "library/scanning.h"
#include "library/song_library.h"
#include "store/fixtures.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

REAL_TEST("import: real archives are unpacked whole, once") {
    struct Expected {
        const char* name;
        std::size_t files;
        std::size_t maps;
    };
    const ScratchData place;
    for (const Expected& expected :
         {Expected{"241526 Soleily - Renatus_virtual.osz", 17, 0},
          {"682518 Hanasaka Yui (CV_ M.A.O) - Harumachi Clover (TV Size).osz", 12, 4},
          {"Hommarju - Rock It.osz", 3, 1},
          {"japanese-filename.osz", 3, 0}}) {
        for (const bool again : {false, true}) {
            const Result<Imported> imported =
                Importer(place.data).import(realPath("archives") / expected.name);
            REQUIRE(imported);
            CHECK(imported->alreadyThere == again);
            CHECK_EQ(Folder::onDisk(standardFiles(), imported->folder).files().size(), expected.files);
            CHECK_EQ(imported->maps.size(), expected.maps);
        }
    }
}

REAL_TEST("library: real maps are all listed, with the figures of the whole chart at any rate") {
    const ScratchData place;
    TestLibrary library(place.data, builtInSource({}), {folderSource(realPath("maps"), standardFiles())});
    scanned(library);
    // Five of the 295 files repeat others, but for line ends and spaces.
    CHECK_EQ(library.songs()->mapCount(), 290);
    REQUIRE(library.songs()->skipped().size() == 1);
    CHECK_EQ(library.songs()->skipped().front().count, 5);
    library.wantStarsAtAllRates();
    stepUntil(library, [&] { return !library.findingStars(); });
    for (const SharedSet& set : library.songs()->sets()) {
        for (const MapInfo& map : set->maps) {
            const Result<Chart> chart =
                chartOf(chartAtPath(standardFiles(), pathFromUtf8(set->folder + map.file)));
            REQUIRE(chart);
            CHECK(map.bpm == static_cast<float>(chart->info.mainBpm) && map.lengthMs == chart->lastEnd());
            for (const Rate rate : {Rate{60}, Rate{100}, Rate{125}, Rate{175}})
                CHECK_NEAR(map.stars(rate), starRating(*chart, rate), 1e-5);
        }
    }
}
