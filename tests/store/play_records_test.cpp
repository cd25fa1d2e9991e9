#include "store/play_records.h"

#include "support/harness.h"

using namespace koolkey;

namespace {

StoredPlay playWithMisses(std::uint64_t map, std::int64_t date, int misses, Rate rate = {}) {
    return {{.map = {map},
             .playedAt = date,
             .mods = {.rate = rate},
             .score = {.counts = {100 - misses, 0, 0, 0, misses}}}};
}

}  // namespace

TEST("records: plays are counted at any rate, and the best is that of the mods") {
    PlayRecords records(
        {playWithMisses(1, 10, 15), playWithMisses(1, 20, 0, {120}), playWithMisses(1, 30, 50)}, {});
    CHECK(records.of({1}).plays == 3 && records.of({1}).lastPlayed == 30 &&
          records.of({1}).grade == Grade::B);
    CHECK_EQ(records.bestOf({1})->summary.playedAt, 10);
    CHECK(records.setMods({.rate = {120}}) && records.of({1}).grade == Grade::SS);
    CHECK(records.setMods({.rate = {150}}) && !records.of({1}).grade && !records.bestOf({1}));
    CHECK(records.of({2}).plays == 0 && records.playsOf({2}).empty());
}

TEST("records: a play that takes the place of a deleted one is a change") {
    PlayRecords records({playWithMisses(1, 10, 15)}, {});
    const PlayRecords before = records;
    CHECK(!records.set({1}, {playWithMisses(1, 10, 15)}));
    CHECK(records.set({1}, {playWithMisses(1, 20, 0)}) && records.of({1}).grade == Grade::SS);
    CHECK(records.of({1}).isAheadOf(before.of({1})) && !before.of({1}).isAheadOf(records.of({1})));
}

TEST("records: a listing catches up with the plays and the rate that came while it was made") {
    PlayRecords listed(
        {playWithMisses(1, 10, 0), playWithMisses(2, 10, 15, {120}), playWithMisses(2, 20, 50)}, {});
    const PlayRecords meanwhile({playWithMisses(1, 10, 0), playWithMisses(1, 30, 15, {120}),
                                 playWithMisses(2, 20, 50), playWithMisses(3, 40, 0, {120})},
                                {.rate = {120}});
    listed.catchUpWith(meanwhile);
    CHECK(listed.of({1}).plays == 2 && listed.of({1}).grade == Grade::B);
    CHECK(listed.of({2}).plays == 2 && listed.of({2}).grade == Grade::B);
    CHECK(listed.of({3}).plays == 1 && listed.of({3}).grade == Grade::SS);
}
