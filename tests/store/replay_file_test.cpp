#include <future>

#include "chart/parse_osu.h"
#include "play/autoplay.h"
#include "play/performance.h"
#include "store/fixtures.h"
#include "store/replay.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

constexpr MapKey kPlayedMap{0x0123456789ABCDEF};

std::string sampleReplayBytes() {
    return readAll(sourcePath("tests/samples/replay/version-1.kkr"));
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

TEST("replay: the samples of versions 2 and 3 open, and the latter is what is written") {
    const std::string sample = readAll(sourcePath("tests/samples/replay/version-2.kkr"));
    Replay expected = *decodeReplay(sampleReplayBytes());
    expected.summary.mods.noMines = true;
    expected.summary.score.minesHit = 2;
    const Result<Replay> replay = decodeReplay(sample);
    CHECK(replay && *replay == expected);

    const std::string latest = readAll(sourcePath("tests/samples/replay/version-3.kkr"));
    expected.player = "민아";
    expected.summary.mods.lifeLost = 250;
    expected.stalls = {{StallKind::Underrun, 1200, 12.5}};
    CHECK(*decodeReplay(latest) == expected);
    CHECK(encodeReplay(expected) == latest);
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
