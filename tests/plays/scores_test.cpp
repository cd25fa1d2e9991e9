#include "chart/parse_osu.h"
#include "plays/test_history.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr MapKey kPlayedMap{0x0123456789ABCDEF};

Replay playWith(std::int64_t date, int misses, Mods mods = {}, bool failed = false) {
    return {{.map = kPlayedMap,
             .playedAt = date,
             .mods = mods,
             .score = {.total = 1000, .counts = {100 - misses, 0, 0, 0, misses}},
             .failed = failed},
            {{-5, 2, true}, {40, 2, false}}};
}

bool addAndSave(TestHistory& run, const Replay& replay) {
    run.history.add(replay, std::make_shared<const LoadedMap>(
                                LoadedMap{*parseOsu(MapSketch{}.text()), {}, replay.summary.map}));
    run.settle();
    return run.saver.allSaved();
}

}  // namespace

TEST("scores: plays of two copies are all found again, oldest first") {
    const ScratchData place;
    TestHistory a(place.data);
    TestHistory b(place.data);
    REQUIRE(addAndSave(a, playWith(300, 0)) && addAndSave(b, playWith(300, 1)) &&
            addAndSave(a, playWith(100, 2)));
    TestHistory later(place.data);
    const PlaySpan plays = later.settle().of(kPlayedMap);
    REQUIRE(plays.size() == 3);
    CHECK(*plays[0]->replay(standardFiles()) == playWith(100, 2));
    CHECK(later.settle().of({7}).empty() && later.settle().complete);
    CHECK(later.jobs.warnings.empty());
    // Their map is not listed, so each copy's evidence has come through the one file.
    for (const SharedPlay& play : plays) CHECK(play->version != 0);
}

TEST("scores: the best is kept for each rate, and apart from easier or failed plays") {
    const ScratchData place;
    TestHistory run(place.data);
    for (const Replay& play :
         {playWith(1, 5), playWith(2, 3, {.mirror = true}), playWith(3, 3), playWith(4, 0, {}, true),
          playWith(5, 0, {.noHolds = true}), playWith(6, 9, {.rate = {150}})})
        REQUIRE(addAndSave(run, play));
    const auto best = [&](const Mods& mods) {
        return run.settle().best(kPlayedMap, mods, PlayList::Among::Own);
    };
    CHECK_EQ(best({})->summary.playedAt, 2);
    CHECK_EQ(best({.noHolds = true})->summary.playedAt, 5);
    CHECK_EQ(best({.rate = {150}})->summary.playedAt, 6);
    CHECK(best({.rate = {75}}) == nullptr);
}

TEST("scores: plays are counted at any rate, and the grade is that of the mods") {
    std::vector<SharedPlay> plays;
    for (const Replay& each : {playWith(30, 50), playWith(10, 15), playWith(20, 0, {.rate = {120}})})
        plays.push_back(std::make_shared<const Play>(Play{plays.size(), each.summary}));
    const PlayList list(plays);
    const PlayStats stats = list.statsOf(kPlayedMap, {});
    CHECK(stats.plays == 3 && stats.lastPlayed == 30 && stats.grade == Grade::B);
    CHECK(list.statsOf(kPlayedMap, {.rate = {120}}).grade == Grade::SS);
    CHECK(!list.statsOf(kPlayedMap, {.rate = {150}}).grade);
    CHECK(list.statsOf({2}, {}).plays == 0 && list.of({2}).empty());
}

TEST("scores: a damaged file is set aside and a newer one left alone") {
    const ScratchData place;
    const std::filesystem::path folder = scoreFolder(place.data, kPlayedMap);
    const std::string sample = readAll(sourcePath("tests/samples/replay/version-1.kkr"));
    std::string newer = sample;
    newer[8] = 127;
    writeAll(folder / "good.kkr", sample);
    writeAll(folder / "cut.kkr", sample.substr(0, 50));
    writeAll(folder / "newer.kkr", newer);
    TestHistory run(place.data);
    CHECK(run.settle().of(kPlayedMap).size() == 1 && run.refresh().complete);
    Warnings& warnings = run.jobs.warnings;
    std::ranges::sort(warnings, {}, &Message::english);
    REQUIRE(warnings.size() == 2);
    CHECK_CONTAINS(warnings[0], "set aside as cut.kkr.damaged-1");
    CHECK_CONTAINS(warnings[1], "from a newer Koolkey");
    CHECK_EQ(filesBelow(folder), "cut.kkr.damaged-1|good.kkr|newer.kkr|");
}

TEST("scores: on a full disk a play stays listed, and its save can be tried again") {
    const ScratchData place;
    bool full = true;
    TestHistory run(place.onDiskThatFills(full));
    REQUIRE(!addAndSave(run, playWith(1, 0)));
    CHECK_CONTAINS(run.saver.problems().at(0), "disk is full");
    CHECK(*run.refresh().best(kPlayedMap, {}, PlayList::Among::Own)->replay(standardFiles()) ==
          playWith(1, 0));
    CHECK_EQ(filesBelow(place.data.root()), "");
    full = false;
    run.saver.retry();
    CHECK(run.settle().of(kPlayedMap).size() == 1 && run.saver.allSaved());
    CHECK_EQ(TestHistory(place.data).settle().of(kPlayedMap).size(), 1);
}

TEST("scores: a folder that could not be listed once is listed when it can be") {
    ScratchData place;
    REQUIRE(savePlay(place.data, unsavedPlay(place.data, playWith(1, 0))));
    bool busy = true;
    place.files.before = [&busy](FileOp op, const auto&) {
        return busy && op == FileOp::List ? Error{Message::verbatim("It is in use.")} : Status();
    };
    TestHistory run(place.data);
    CHECK(run.settle().of(kPlayedMap).empty() && !run.settle().complete);
    CHECK(mayHavePlayFiles(place.data, {7}));
    REQUIRE(addAndSave(run, playWith(2, 0)));
    busy = false;
    run.history.refresh({7});
    CHECK(run.settle().of(kPlayedMap).size() == 2 && run.settle().complete);
    CHECK(!mayHavePlayFiles(place.data, {7}) && mayHavePlayFiles(place.data, kPlayedMap));
    busy = true;
    CHECK_EQ(run.refresh().of(kPlayedMap).size(), 2);
}

TEST("scores: a refresh follows another copy's saves and the player's deletions, which stay deleted") {
    const ScratchData place;
    TestHistory run(place.data);
    TestHistory other(place.data);
    CHECK(run.settle().of(kPlayedMap).empty());
    REQUIRE(addAndSave(other, playWith(2, 0)) && addAndSave(other, playWith(1, 0)));
    writeAll(scoreFolder(place.data, kPlayedMap) / "newer.kkr", "KoolkeyR\x7F   ");
    REQUIRE(run.refresh().of(kPlayedMap).size() == 2);
    std::filesystem::remove(pathFromUtf8(run.settle().all()[0]->file));
    CHECK_EQ(run.refresh().all().front()->summary.playedAt, 2);
    CHECK_EQ(run.jobs.warnings.size(), 1);
    std::filesystem::remove_all(scoreFolder(place.data, kPlayedMap));
    CHECK(run.refresh().all().empty() && TestHistory(place.data).settle().all().empty());
}

TEST("threads: a play that is added while all are being listed is in every list from then on") {
    const ScratchData place;
    for (const int date : {3, 1}) REQUIRE(savePlay(place.data, unsavedPlay(place.data, playWith(date, 0))));
    writeAll(scoreFolder(place.data, {7}) / "cut.kkr", "KoolkeyR");
    Warnings warnings;
    Jobs jobs({[&](const Warnings& more) { warnings.insert(warnings.end(), more.begin(), more.end()); }});
    Saver saver(jobs, {});
    PlayHistory history(jobs, saver, place.data, {});
    history.update(nullptr, {});
    history.add(playWith(2, 0), std::make_shared<const LoadedMap>(LoadedMap{*parseOsu(MapSketch{}.text())}));
    for (int round = 0; round < 3; ++round) {
        jobs.drain();
        std::string dates;
        for (const SharedPlay& play : history.plays()->all()) dates += std::to_string(play->summary.playedAt);
        CHECK_EQ(dates, "123");
        history.update(nullptr, {});
    }
    CHECK(jobs.drain() && warnings.size() == 1 && history.plays()->complete);
}
