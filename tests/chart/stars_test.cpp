#include "chart/stars.h"

#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("stars follow osu!'s order within chords") {
    const auto chart =
        parseOsu(mapText(tapLine(0, 0) + tapLine(3, 0) + holdLine(1, 200, 900) + tapLine(0, 400) +
                         holdLine(2, 400, 1200) + tapLine(3, 600) + tapLine(0, 1000) + tapLine(1, 1000)));
    // 0.465877906143 if the chords stay in the file's order.
    CHECK_NEAR(starRating(*chart), 0.485894331770, 1e-9);
}

TEST("one note has no stars") {
    CHECK_EQ(starRating(*parseOsu(mapText(tapLine(0, 0)))), 0.0);
}
