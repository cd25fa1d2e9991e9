#include "chart/parse_osu.h"
#include "chart/rewritten.h"
#include "support/charts.h"
#include "support/harness.h"

using namespace koolkey;
using namespace koolkey::test;

REAL_TEST("osu writer: every twentieth real map reads back the same") {
    const Folder maps = Folder::onDisk(standardFiles(), realPath("maps"));
    int seen = 0;
    for (const Folder::File& file : maps.files()) {
        if (!file.name.ends_with(".osu") || seen++ % 20 != 0) continue;
        const Result<Chart> chart = chartOf(chartAtPath(standardFiles(), file.path));
        REQUIRE(chart);
        const OsuDraft draft{.info = chart->info,
                             .tempos = {{0, 60'000 / chart->info.mainBpm}},
                             .breaks = chart->breaks,
                             .keys = draftKeysOf(*chart)};
        const Result<std::string> text = writeOsu(draft);
        REQUIRE(text);
        const Result<Chart> again = parseOsu(*text);
        REQUIRE(again);
        CHECK(draftKeysOf(*again) == draft.keys);
        CHECK(again->breaks == chart->breaks);
        CHECK_EQ(writtenInfoOf(again->info), writtenInfoOf(chart->info));
    }
    CHECK_EQ(seen, 295);
}
