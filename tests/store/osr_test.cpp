#include "store/osu/osr.h"

#include "chart/parse_osu.h"
#include "play/small_plays.h"
#include "store/fixtures.h"
#include "store/osr_sketch.h"
#include "store/osu/osr_map.h"
#include "store/osu/osu_score.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::string osrRefusal(const std::string& bytes) {
    const Result<Osr> osr = parseOsr(bytes);
    return osr ? "" : osr.error().message.english();
}

std::vector<LaneEdge> edgesOfFrames(const std::string& frames) {
    const Result<Osr> osr = parseOsr(OsrSketch{.frames = frames}.bytes());
    REQUIRE(osr);
    return osr->play->edges;
}

std::string lazerOsrWith(const std::string& mods) {
    return OsrSketch{.frames = "5|1|0|0", .lazerJson = R"({"mods": [)" + mods + "]}"}.bytes();
}

}  // namespace

TEST("osr: stable's keys are in map time, and its mods give the rate") {
    const Result<Osr> osr = loadOsr(standardFiles(), sourcePath("tests/samples/osr/stable.osr"));
    REQUIRE(osr);
    CHECK(osr->play->edges ==
          std::vector{down(0, 1000), up(0, 1050), down(1, 1500), down(2, 1500), up(1, 2000), up(2, 2000)});
    CHECK(osr->play->mods == OsuMods{.speed = 1.5, .hardRock = true});
    CHECK(osr->mods == Mods{.rate = {150}});
    CHECK(osr->edges().front() == down(0, 667));
    CHECK_EQ(osr->header.playedAt(), 1'704'067'200'000);
    CHECK_EQ(digestText(osr->header.map), "0123456789abcdef0123456789abcdef");
    CHECK_EQ(parseOsr(OsrSketch{.frames = "1|0|0|0", .mods = kOsuHalfTime}.bytes())->mods.rate.percent, 75);
}

TEST("osr: lazer's list of mods holds over its bits") {
    const Result<Osr> osr = loadOsr(standardFiles(), sourcePath("tests/samples/osr/lazer.osr"));
    REQUIRE(osr);
    CHECK(osr->play->mods == OsuMods{.speed = 1.13, .classic = true});
    CHECK(osr->mods == Mods{.rate = {115}, .mirror = true});
    CHECK(parseOsr(lazerOsrWith(R"({"acronym": "HO"})"))->mods.noHolds);
    CHECK(parseOsr(lazerOsrWith(R"({"acronym": "AT"})"))->autoplay);
    CHECK(parseOsr(lazerOsrWith(R"({"acronym": "DA", "settings": {"overall_difficulty": 9}})"))
              ->play->mods.overallDifficulty == 9.0);
}

TEST("osr: frames as osu! has written them over the years") {
    CHECK(edgesOfFrames("-900|0|0|0,1000|8|0|0,0|0|0|0") == std::vector{down(3, 100), up(3, 100)});
    CHECK(edgesOfFrames("100|1|0|0,-20|0|0|0,30|1|0|0,") ==
          std::vector{down(0, 100), up(0, 100), down(0, 110)});
    CHECK(edgesOfFrames("99.6|2.0|0|0,-12345|0|0|1,1|0|0|0") == std::vector{down(1, 100), up(1, 101)});
    CHECK(edgesOfFrames("0|256|-500|0,9000|256|-500|0,-500|1|0|0") == std::vector{down(0, 8500)});
}

TEST("osr: what cannot be judged is refused by name") {
    const std::string frames = "5|1|0|0";
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mods = kOsuRandom}.bytes()), "Random");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mods = 1 << 15}.bytes()), "converted map");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mods = kOsuCoop}.bytes()), "Co-op");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mode = 0}.bytes()), "osu!standard");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mode = 1}.bytes()), "osu!taiko");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = frames, .mode = 2}.bytes()), "osu!catch");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = "5|16|0|0,5|64|0|0"}.bytes()), "7-key maps");
    CHECK_CONTAINS(osrRefusal(lazerOsrWith(R"({"acronym": "RD"})")), "Random");
    CHECK_CONTAINS(osrRefusal(lazerOsrWith(R"({"acronym": "WU"})")), "Wind Up");
}

TEST("osr: damage is named, wherever the file is cut") {
    const std::string whole = readAll(sourcePath("tests/samples/osr/lazer.osr"));
    for (std::size_t kept = 1; kept < whole.size(); ++kept)
        CHECK_CONTAINS(osrRefusal(whole.substr(0, kept)), "damaged");
    CHECK_CONTAINS(osrRefusal(""), "empty");
    CHECK_CONTAINS(osrRefusal("time_ms,lane,down\n"), "not an osu! replay");
    CHECK_CONTAINS(osrRefusal(OsrSketch{}.header().number<std::int32_t>(-1).take()), "no keys");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = "1|1|0|0,x|0|0|0"}.bytes()), "at frame 2");
    CHECK_CONTAINS(osrRefusal(OsrSketch{.frames = "1e30|1|0|0"}.bytes()), "at frame 1");
    CHECK_CONTAINS(osrRefusal(lazerOsrWith("{")), "mods cannot be read");
    FieldWriter huge;
    huge.number<std::uint8_t>(0x5D).number<std::uint32_t>(0).number<std::uint64_t>(kLargestOsrFramesBytes +
                                                                                   1);
    CHECK_CONTAINS(osrRefusal(OsrSketch{}.header().text(huge.bytes()).take()), "limit of 32 MB");
}

TEST("osr: its summary is our judging of its keys, and a play that stops short has failed") {
    const Chart map = *parseOsu(MapSketch{}.text());
    std::vector<LaneEdge> edges = autoplayEdges(applyMods(map, {.mirror = true}));
    for (LaneEdge& edge : edges) edge.time += 30;
    const auto summary = [&] {
        const OsrSketch osr{.frames = osrFramesOf(edges), .mods = kOsuFaster | kOsuMirror};
        return summaryOfOsr(*parseOsr(osr.bytes()), {7}, map);
    };
    CHECK(summary().fromOsu && !summary().failed);
    CHECK_EQ(summary().score.count(Verdict::Cool), 20);
    CHECK_EQ(summary().meanError, 20.0);
    edges.resize(10);
    CHECK(summary().failed);
}

TEST("osr: the keys of a map before version 5 are moved 24 ms with its notes, once") {
    std::string text = MapSketch{}.text();
    const Chart recent = *parseOsu(text);
    const Chart old = *parseOsu(text.replace(text.find("v14"), 3, "v4"));
    const Osr osr =
        *parseOsr(OsrSketch{.frames = osrFramesOf(autoplayEdges(recent)), .mods = kOsuFaster}.bytes());
    for (const Chart* map : {&recent, &old}) {
        CHECK_EQ(summaryOfOsr(osr, {7}, *map).score.count(Verdict::Kool), 20);
        const Replay replay = alignedWith(Replay{{.mods = osr.mods}, osr.edges(), osr.play}, *map);
        CHECK_EQ(replay.osu->edges.front().time, map->firstStart());
        CHECK_EQ(replay.edges.front().time, osr.mods.rate.realTime(map->firstStart()));
        CHECK(alignedWith(replay, *map) == replay);
    }
    const Replay own{{}, osr.edges()};
    CHECK(alignedWith(own, old) == own);
}

TEST("osr: a map is the same however it was saved, or if the keys fit it") {
    const std::string text = MapSketch{}.text();
    const Chart map = *parseOsu(text);
    std::string withCrLf;
    for (const char letter : text) withCrLf += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    const Osr idle = *parseOsr(OsrSketch{md5ForTests(withCrLf), "1|0|0|0"}.bytes());
    for (const std::string& saved : {text, withCrLf, "\xEF\xBB\xBF" + text})
        CHECK_EQ(matchOsrMap(idle, saved, map, portablePlatform()), OsrMapMatch::SameFile);
    CHECK_EQ(matchOsrMap(idle, text + "//", map, portablePlatform()), OsrMapMatch::AnotherMap);

    const Osr played = *parseOsr(OsrSketch{.frames = osrFramesOf(autoplayEdges(map))}.bytes());
    CHECK_EQ(matchOsrMap(played, text, map, portablePlatform()), OsrMapMatch::KeysFit);
    const Chart easier = *parseOsu(MapSketch{.notes = 4, .gapMs = 1250}.text());
    CHECK_EQ(matchOsrMap(played, text, easier, portablePlatform()), OsrMapMatch::AnotherMap);
}

TEST("scores.db: scores of every age and mode are read, and those before any damage") {
    const std::string bytes = readAll(sourcePath("tests/samples/scores_db/scores.db"));
    const ScoresDb db = parseScoresDb(bytes);
    REQUIRE(db.whole && db.scores.size() == 4);
    CHECK_EQ(db.scores[1].mode, 0);
    CHECK_EQ(db.scores[3].replayName(), "0123456789abcdef0123456789abcdef-133485408000000000.osr");

    const ScoresDb cut = parseScoresDb(bytes.substr(0, bytes.size() - 1));
    CHECK(!cut.whole && cut.scores.size() == 3);
    CHECK(!parseScoresDb("").whole && !parseScoresDb(std::string(100, '\xFF')).whole);
}
