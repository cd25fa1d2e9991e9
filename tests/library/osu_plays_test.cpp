#include "library/osu_plays/osu_plays.h"

#include <atomic>

#include "chart/osu/osu.h"
#include "library/osu_plays/osu_play_finder.h"
#include "library/osu_plays/osu_play_index.h"
#include "library/scanning.h"
#include "play/autoplay.h"
#include "store/osr_sketch.h"
#include "support/waiting.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// osu! stable's folder, with one map.
struct OsuInstall : ScratchData {
    const std::string mapText = MapSketch{}.text();
    const std::filesystem::path folder = scratch / "osu!";
    std::shared_ptr<const SongList> songs;
    std::vector<OsrSketch> scores;
    std::atomic<int> replaysOpened = 0;

    OsuInstall() {
        files.before = [this](FileOp op, const std::filesystem::path& file) {
            if (op == FileOp::Open && file.extension() == ".osr") ++replaysOpened;
            return Status();
        };
        addMap("a", mapText);
    }

    void addMap(const std::string& name, const std::string& text) {
        writeAll(folder / "Songs" / name / "map.osu", text);
        SongLibrary library(data, builtInSource({}), {folderSource(folder / "Songs", standardFiles())});
        scanned(library);
        songs = library.songs();
    }

    // It is dated by how late its keys are.
    OsrSketch play(Millis lateMs, std::uint32_t mods = 0) const {
        std::vector<LaneEdge> edges = autoplayEdges(*parseOsu(mapText));
        for (LaneEdge& edge : edges) edge.time += lateMs;
        return {md5ForTests(mapText), osrFramesOf(edges), mods, lateMs};
    }

    std::filesystem::path addScore(const OsrSketch& score) {
        scores.push_back(score);
        writeAll(folder / "scores.db", scoresDbOf(scores));
        std::filesystem::path file = folder / "Data" / "r" / score.nameInDataFolder();
        writeAll(file, score.bytes());
        return file;
    }

    OsuPlayList list() const {
        return listOsuPlays(data, {folder}, *songs, [] { return true; });
    }
};

// Such as "3 5 ".
std::string meanErrorsOf(const OsuPlayList& list) {
    std::string text;
    for (const StoredPlay& play : list.plays)
        text += std::to_string(std::lround(play.summary.meanError)) + ' ';
    return text;
}

std::string reasonsOf(const OsuPlayList& list) {
    std::string text;
    for (const LeftOut& leftOut : list.leftOut)
        text += std::to_string(leftOut.count) + ' ' + leftOut.reason + '|';
    return text;
}

}  // namespace

TEST("osu! plays: scores, exports and kept files are listed once each, and osu!'s folder is left as it was") {
    OsuInstall osu;
    osu.addScore(osu.play(9));
    osu.addScore(osu.play(30, kOsuFaster));
    writeAll(osu.folder / "Data" / "r" / osu.play(1).nameInDataFolder(),
             osu.play(1).bytes());  // Deleted in osu!.
    OsrSketch downloaded = osu.play(9);
    ++downloaded.minute;
    writeAll(osu.folder / "Replays" / "again.osr", downloaded.bytes());
    writeAll(osu.folder / "Replays" / "export.OSR", osu.play(5).bytes());
    for (const Millis late : {3, 3, 5}) REQUIRE(keepOsr(osu.data, osu.play(late).bytes()));
    const std::string before = filesBelow(osu.folder);

    const OsuPlayList list = osu.list();
    CHECK_EQ(meanErrorsOf(list), "3 5 9 20 ");
    CHECK_EQ(reasonsOf(list), "");
    CHECK_EQ(list.of(mapKeyOf(osu.mapText)).size(), 4);
    CHECK_EQ(filesBelow(osu.folder), before);
    const Result<Replay> replay = list.plays.at(3).replay(standardFiles());
    REQUIRE(replay && replay->osu);
    CHECK(replay->summary.fromOsu && replay->summary.title == "Song" &&
          replay->summary.mods.rate == Rate{150});
    CHECK_EQ(replay->osu->edges.front().time, 280);
    CHECK_EQ(replay->edges.front().time, 187);
    CHECK(listAllPlays(osu.data, [] { return true; }).plays.empty());
}

TEST("osu! plays: a play finds its map though that is listed from a copy with other bytes") {
    OsuInstall osu;
    const std::string copy = "\xEF\xBB\xBF" + osu.mapText;
    osu.addMap("b", copy);
    REQUIRE(osu.songs->mapCount() == 1);
    OsrSketch ofCopy = osu.play(5);
    ofCopy.map = md5ForTests(copy);
    for (const OsrSketch& play : {osu.play(3), ofCopy}) {
        osu.addScore(play);
        CHECK(osu.songs->findByMd5(play.map));
    }
    CHECK_EQ(meanErrorsOf(osu.list()), "3 5 ");
}

TEST("osu! plays: each that cannot be used is counted by its reason, and hides no other") {
    OsuInstall osu;
    writeAll(osu.addScore(osu.play(1)), osu.play(1).bytes().substr(0, 90));
    std::filesystem::remove(osu.addScore(osu.play(2)));
    osu.addScore(osu.play(3, kOsuRandom));
    osu.addScore(osu.play(4, kOsuAutoplay));
    osu.addScore({.map = {1}, .frames = "1|1|0|0"});
    osu.addScore({.map = {2}, .mode = 0});
    osu.addScore(osu.play(7));
    writeAll(osu.folder / "Replays" / "empty.osr", "");
    for (int run = 0; run < 2; ++run) {
        const OsuPlayList list = osu.list();
        CHECK_EQ(meanErrorsOf(list), "7 ");
        CHECK_EQ(list.leftOut.size(), 6);
        for (const char* reason :
             {"cut short", "no longer its replay", "Random", "autoplay", "map is missing", "empty"})
            CHECK_CONTAINS(reasonsOf(list), reason);
    }
    writeAll(osu.folder / "scores.db", scoresDbOf(osu.scores).substr(0, 200));
    CHECK_EQ(meanErrorsOf(osu.list()), "7 ");
}

TEST("osu! plays: a replay is judged once, when its map is there, and a listing that was stopped goes on") {
    OsuInstall osu;
    const std::string later = MapSketch{.title = "Later"}.text();
    for (const Millis late : {1, 2, 3}) osu.addScore(osu.play(late));
    osu.addScore({md5ForTests(later), osu.play(4).frames, 0, 4});
    int judged = 0;
    const auto noteProgress = [&](int done, int total) {
        judged = done;
        CHECK_EQ(total, 3);
    };
    CHECK(
        !listOsuPlays(osu.data, {osu.folder}, *osu.songs, [&] { return judged < 2; }, noteProgress).complete);
    const OsuPlayList first = osu.list();
    CHECK_EQ(meanErrorsOf(first), "1 2 3 ");
    CHECK_EQ(osu.list().stamp, first.stamp);
    CHECK(osu.list().plays.at(0).summary == first.plays.at(0).summary);
    CHECK_EQ(osu.replaysOpened.load(), 3);

    osu.addMap("b", later);
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 3 4 ");
    CHECK(osu.list().stamp != first.stamp);
    CHECK_EQ(osu.replaysOpened.load(), 4);
}

TEST("osu! plays: the index of version 1 opens, other code's is made anew, and a newer one is left alone") {
    const std::string sample = readAll(sourcePath("tests/samples/osu_play_index/version-1.index"));
    const OsuPlayIndex index = decodeOsuPlayIndex(sample, 0x10002);
    REQUIRE(index.size() == 3);
    CHECK_EQ(index.at(2).refusal, "The file is empty.");
    CHECK_EQ(index.at(3).summary->score.total, 280);
    CHECK(decodeOsuPlayIndex(encodeOsuPlayIndex(index)) == index);
    CHECK(decodeOsuPlayIndex(encodeOsuPlayIndex(index, kOsuPlayJudgingVersion - 1)).empty());

    OsuInstall osu;
    osu.addScore(osu.play(1));
    const std::string newer = "KoolkeyO\x02" + std::string(20, '\0');
    for (const std::string& stored : {sample.substr(0, 50), newer}) {
        writeAll(osu.data.root() / "osu-plays.index", stored);
        CHECK_EQ(meanErrorsOf(osu.list()), "1 ");
        CHECK_EQ(readAll(osu.data.root() / "osu-plays.index") == stored, stored == newer);
    }
}

TEST("threads: the finder waits for the songs, stands still while paused, and takes in what is kept") {
    OsuInstall osu;
    osu.addScore(osu.play(1));
    OsuPlayFinder finder(osu.data);
    const auto followUntil = [&](const std::vector<std::filesystem::path>& folders,
                                 const std::string& errors) {
        waitUntil([&] {
            finder.follow(osu.songs, folders);
            return meanErrorsOf(*finder.list()) == errors && !finder.progress().looking;
        });
    };
    CHECK(!finder.follow(nullptr, {osu.folder}) && finder.progress().looking);
    finder.setPaused(true);
    finder.follow(osu.songs, {osu.folder});
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    CHECK_EQ(osu.replaysOpened.load(), 0);
    finder.setPaused(false);
    followUntil({osu.folder}, "1 ");

    Warnings warnings;
    REQUIRE(finder.keep(osu.play(2).bytes())(warnings));
    followUntil({osu.folder}, "1 2 ");
    followUntil({}, "2 ");
}
