#include <future>

#include "chart/osu/osu.h"
#include "play/autoplay.h"
#include "play/performance.h"
#include "store/fixtures.h"
#include "store/score_store.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr MapKey kPlayedMap{0x0123456789ABCDEF};

std::string sampleReplayBytes() {
    return readAll(sourcePath("tests/samples/replay/version-1.kkr"));
}

Status addAndSave(ScoreStore& scores, const Replay& replay) {
    Warnings warnings;
    return scores.add(replay)(warnings);
}

Replay playWith(std::int64_t date, int misses, Mods mods = {}, bool failed = false) {
    return {{.map = kPlayedMap,
             .playedAt = date,
             .mods = mods,
             .score = {.total = 1000, .counts = {10, 0, 0, 0, misses}},
             .failed = failed},
            {{-5, 2, true}, {40, 2, false}}};
}

}  // namespace

TEST("replay: the version 1 sample opens") {
    const Result<Replay> replay =
        loadReplay(standardFiles(), sourcePath("tests/samples/replay/version-1.kkr"));
    REQUIRE(replay);
    const Mods mods{.rate = {125}, .mirror = true, .random = true, .seed = 77, .lifeGauge = true};
    CHECK(
        replay->summary ==
        PlaySummary{
            kPlayedMap, "Band", "노래", "Hard", 1767225600000, mods, {220, 3, 3, {1, 1, 1, 0, 1}}, -13, 17});
    CHECK(replay->edges ==
          std::vector<LaneEdge>{{1104, 0, true}, {1150, 0, false}, {1470, 3, true}, {2300, 3, false}});
}

TEST("replay: the version 2 sample opens, and is what is written") {
    const std::string sample = readAll(sourcePath("tests/samples/replay/version-2.kkr"));
    Replay expected = *decodeReplay(sampleReplayBytes());
    expected.summary.mods.noMines = true;
    expected.summary.score.minesHit = 2;
    const Result<Replay> replay = decodeReplay(sample);
    CHECK(replay && *replay == expected);
    CHECK(encodeReplay(expected) == sample);
}

TEST("replay: with every mix of mods, a stored play gives its recorded result") {
    const Result<Chart> map = parseOsu(MapSketch{.notes = 60, .holdEvery = 5}.text());
    REQUIRE(map);
    std::mt19937 random(9);
    for (int bits = 0; bits < 64; ++bits) {
        const auto has = [bits](int bit) { return (bits >> bit & 1) != 0; };
        const Mods mods{Rate{50}.stepped(bits % 31),
                        has(0),
                        has(1),
                        static_cast<std::uint32_t>(random()),
                        has(2),
                        has(3),
                        has(4),
                        has(5)};
        const Chart played = applyMods(*map, mods);
        std::vector<LaneEdge> edges = autoplayEdges(played);
        for (LaneEdge& edge : edges) edge.time += static_cast<int>(random() % 200) - 40;
        std::ranges::stable_sort(edges, {}, &LaneEdge::time);
        const Replay recorded = recordPlay(kPlayedMap, performEdges(played, mods, edges));
        CHECK(recorded.summary.meanError > 0 || recorded.summary.failed);

        const Result<Replay> loaded = decodeReplay(encodeReplay(recorded));
        REQUIRE(loaded && *loaded == recorded);
        const JudgedPlay again = judgeRecordedPlay(*map, loaded->summary.mods, loaded->edges);
        const Performance& watched = again.performance;
        CHECK(watched.score() == recorded.summary.score);
        CHECK(watched.failed() == recorded.summary.failed);
    }
}

TEST("replay: every cut and every changed byte is refused") {
    const std::string sample = sampleReplayBytes();
    for (std::size_t at = 0; at < sample.size(); ++at) {
        CHECK(!decodeReplay(sample.substr(0, at)));
        std::string changed = sample;
        changed[at] ^= 0x10;
        CHECK(!decodeReplay(changed));
    }
}

TEST("replay: a mutated file with a right checksum gives only sound values") {
    const std::string sample = sampleReplayBytes();
    std::mt19937 random(2);
    for (int round = 0; round < 3000; ++round) {
        const Result<Replay> replay = decodeReplay(withMendedChecksum(withRandomDamage(sample, random)));
        if (!replay) continue;
        CHECK(replay->summary.mods.rate.valid() && replay->summary.score.accuracy() <= 100);
        CHECK(std::ranges::is_sorted(replay->edges, {}, &LaneEdge::time));
        for (const LaneEdge& edge : replay->edges) CHECK(edge.lane >= 0 && edge.lane < kLaneCount);
    }
}

TEST("map key: follows the content, however the file was saved") {
    const MapKey key = mapKeyOf("a\nb\n");
    CHECK_EQ(mapKeyText(key), "78ed6781f136a14e");
    CHECK(parseMapKey(mapKeyText(key)) == key);
    CHECK(mapKeyOf("\xEF\xBB\xBF"
                   "a \r\n\r\n\tb") == key);
    CHECK(mapKeyOf(std::string_view("\xFF\xFE"
                                    "a\0\r\0b\0",
                                    8)) == key);
    CHECK(mapKeyOf("ab\n") != key);
}

TEST("scores: plays of two copies are all found again, oldest first") {
    const ScratchData place;
    ScoreStore a(place.data);
    ScoreStore b(place.data);
    REQUIRE(addAndSave(a, playWith(300, 0)) && addAndSave(b, playWith(300, 1)) &&
            addAndSave(a, playWith(100, 2)));
    ScoreStore later(place.data);
    const std::vector<StoredPlay>& plays = later.plays(kPlayedMap);
    REQUIRE(plays.size() == 3);
    CHECK(*plays[0].replay(standardFiles()) == playWith(100, 2));
    CHECK(later.plays({7}).empty());
    CHECK(later.takeWarnings().empty());
}

TEST("scores: the best is kept for each rate, and apart from easier or failed plays") {
    const ScratchData place;
    ScoreStore scores(place.data);
    for (const Replay& play :
         {playWith(1, 5), playWith(2, 3, {.mirror = true}), playWith(3, 3), playWith(4, 0, {}, true),
          playWith(5, 0, {.noHolds = true}), playWith(6, 9, {.rate = {150}})}) {
        REQUIRE(addAndSave(scores, play));
    }
    CHECK_EQ(scores.best(kPlayedMap, {})->summary.playedAt, 2);
    CHECK_EQ(scores.best(kPlayedMap, {.noHolds = true})->summary.playedAt, 5);
    CHECK_EQ(scores.best(kPlayedMap, {.rate = {150}})->summary.playedAt, 6);
    CHECK(scores.best(kPlayedMap, {.rate = {75}}) == nullptr);
}

TEST("scores: a damaged file is set aside and a newer one left alone") {
    const ScratchData place;
    const std::filesystem::path folder = place.data.root() / "scores" / mapKeyText(kPlayedMap);
    std::string newer = sampleReplayBytes();
    newer[8] = 127;
    writeAll(folder / "good.kkr", sampleReplayBytes());
    writeAll(folder / "cut.kkr", sampleReplayBytes().substr(0, 50));
    writeAll(folder / "newer.kkr", newer);
    ScoreStore scores(place.data);
    CHECK_EQ(scores.plays(kPlayedMap).size(), 1);
    Warnings warnings = scores.takeWarnings();
    std::ranges::sort(warnings);
    REQUIRE(warnings.size() == 2);
    CHECK_CONTAINS(warnings[0], "set aside as cut.kkr.damaged-1");
    CHECK_CONTAINS(warnings[1], "from a newer Koolkey");
    CHECK_EQ(filesBelow(folder), "cut.kkr.damaged-1|good.kkr|newer.kkr|");
}

TEST("scores: on a full disk a play stays listed, and its save can be tried again") {
    ScratchData place;
    bool full = true;
    place.files.fillDiskWhile(full);
    ScoreStore scores(place.data);
    const SaveJob save = scores.add(playWith(1, 0));
    Warnings warnings;
    const Status failed = save(warnings);
    REQUIRE(!failed);
    CHECK_CONTAINS(failed.error().message, "disk is full");
    CHECK(!scores.refresh(kPlayedMap));
    CHECK(*scores.best(kPlayedMap, {})->replay(standardFiles()) == playWith(1, 0));
    CHECK_EQ(filesBelow(place.data.root()), "");
    full = false;
    REQUIRE(save(warnings));
    CHECK(!scores.refresh(kPlayedMap));
    CHECK_EQ(scores.plays(kPlayedMap).size(), 1);
    CHECK_EQ(ScoreStore(place.data).plays(kPlayedMap).size(), 1);
}

TEST("scores: a folder that could not be listed once is listed when it can be") {
    const ScratchData place;
    ScoreStore earlier(place.data);
    REQUIRE(addAndSave(earlier, playWith(1, 0)));
    bool busy = true;
    FakeFileSystem files;
    files.before = [&busy](FileOp op, const auto&) {
        return busy && op == FileOp::List ? Error{"It is in use."} : Status();
    };
    ScoreStore scores({place.data.root(), portablePlatform(files)});
    CHECK(scores.plays(kPlayedMap).empty());
    REQUIRE(addAndSave(scores, playWith(2, 0)));
    busy = false;
    CHECK_EQ(scores.plays(kPlayedMap).size(), 2);
    busy = true;
    CHECK(!scores.refresh(kPlayedMap));
    CHECK_EQ(scores.plays(kPlayedMap).size(), 2);
}

TEST("scores: a refresh follows another copy's saves and the player's deletions, and warns once") {
    const ScratchData place;
    ScoreStore scores(place.data);
    ScoreStore other(place.data);
    CHECK(scores.plays(kPlayedMap).empty());
    REQUIRE(addAndSave(other, playWith(2, 0)) && addAndSave(other, playWith(1, 0)));
    writeAll(other.plays(kPlayedMap)[0].file.parent_path() / "newer.kkr", "KoolkeyR\x7F   ");
    CHECK(scores.refresh(kPlayedMap));
    REQUIRE(scores.plays(kPlayedMap).size() == 2);
    std::filesystem::remove(scores.plays(kPlayedMap)[0].file);
    CHECK(scores.refresh(kPlayedMap));
    CHECK_EQ(scores.plays(kPlayedMap).at(0).summary.playedAt, 2);
    CHECK_EQ(scores.takeWarnings().size(), 1);
}

TEST("threads: the plays of all maps are listed on another thread, and a damaged one costs only itself") {
    const ScratchData place;
    ScoreStore scores(place.data);
    Replay other = playWith(2, 0);
    other.summary.map = {7};
    REQUIRE(addAndSave(scores, playWith(3, 0)) && addAndSave(scores, other) &&
            addAndSave(scores, playWith(1, 0)));
    writeAll(place.data.root() / "scores" / mapKeyText({7}) / "cut.kkr", "KoolkeyR");
    auto listing =
        std::async(std::launch::async, [&] { return listAllPlays(place.data, [] { return true; }); });
    CHECK_EQ(scores.plays(kPlayedMap).size(), 2);
    std::string dates;
    const AllPlays all = listing.get();
    for (const StoredPlay& play : all.plays) dates += std::to_string(play.summary.playedAt);
    CHECK_EQ(dates, "123");
    CHECK(all.warnings.size() == 1 && all.complete);
    CHECK(!listAllPlays(place.data, [] { return false; }).complete);
}

TEST("data folder: only old temporaries are removed") {
    const ScratchData place;
    const std::string fresh = temporaryName();
    for (const std::string& name : {fresh, temporaryName(), std::string("old.txt")}) {
        const std::filesystem::path file = place.data.root() / name;
        writeAll(file, "x");
        if (name != fresh) last_write_time(file, last_write_time(file) - std::chrono::hours(25));
    }
    place.data.removeStaleTemporaries(place.data.root());
    CHECK_EQ(filesBelow(place.data.root()), "old.txt|" + fresh + '|');
}
