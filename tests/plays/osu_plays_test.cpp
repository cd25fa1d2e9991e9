

#include <atomic>

#include "chart/parse_osu.h"

#include "play/autoplay.h"
#include "plays/history_format.h"
#include "plays/test_history.h"
#include "store/osr_sketch.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// osu! stable's folder, with one map.
struct OsuInstall : ScratchData {
    const std::string mapText = MapSketch{}.text();
    const std::filesystem::path folder = scratch / "osu!";
    std::shared_ptr<const SongList> songs;
    std::vector<OsrSketch> scores;
    int replaysOpened = 0;

    OsuInstall() {
        files.before = [this](FileOp op, const std::filesystem::path& file) {
            if (op == FileOp::Open && file.extension() == ".osr") ++replaysOpened;
            return Status();
        };
        addMap("a", mapText);
    }

    void addMap(const std::string& name, const std::string& text) {
        writeAll(folder / "Songs" / name / "map.osu", text);
        rescan();
    }

    void rescan() { songs = songsIn(data, {folderSource(folder / "Songs", standardFiles())}); }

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

    // Gives what a start of the game finds.
    PlayList list() const { return TestHistory(data, songs, {{folder}, {"Me"}}).settle(); }

    void keep(const OsrSketch& play) const {
        TestHistory run(data);
        run.history.keepOsr(play.bytes());
        REQUIRE(run.jobs.drain() && run.saver.allSaved());
    }
};

// Such as "3 5 ".
std::string meanErrorsOf(const PlayList& list) {
    std::string text;
    for (const SharedPlay& play : list.all())
        text += std::to_string(std::lround(play->summary.meanError)) + ' ';
    return text;
}

std::string reasonsOf(const PlayList& list) {
    std::string text;
    for (const SkippedFiles& skipped : list.skipped)
        text += std::to_string(skipped.count) + ' ' + skipped.reason.english() + '|';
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
    for (const Millis late : {3, 3, 5}) osu.keep(osu.play(late));
    const std::string before = filesBelow(osu.folder);

    const PlayList list = osu.list();
    CHECK_EQ(meanErrorsOf(list), "3 5 9 20 ");
    CHECK_EQ(reasonsOf(list), "");
    CHECK_EQ(list.of(mapKeyOf(osu.mapText)).size(), 4);
    CHECK_EQ(filesBelow(osu.folder), before);
    const Result<Replay> replay = list.all()[3]->replay(standardFiles());
    REQUIRE(replay && replay->osu);
    CHECK(replay->summary.fromOsu && replay->summary.title == "Song" &&
          replay->summary.mods.rate == Rate{150});
    CHECK_EQ(replay->osu->edges.front().time, 280);
    CHECK_EQ(replay->edges.front().time, 187);
    CHECK(!list.best(mapKeyOf(osu.mapText), {}, PlayList::Among::Own) && !exists(osu.data.scores()));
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
        const PlayList list = osu.list();
        CHECK_EQ(meanErrorsOf(list), "7 ");
        CHECK_EQ(list.skipped.size(), 6);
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
    {
        TestHistory run(osu.data, osu.songs, {{osu.folder}, {"Me"}});
        const auto count = osu.files.before;
        osu.files.before = [&](FileOp op, const std::filesystem::path& file) {
            if (file.extension() == ".osr" && osu.replaysOpened == 1) {
                CHECK(run.history.progress() == JobProgress{1, 3});
                run.jobs.stopAll();
            }
            return count(op, file);
        };
        do run.history.update(run.songs, run.osu);
        while (run.jobs.step() && osu.replaysOpened == 0);
        run.history.close();
        CHECK(run.jobs.drain() && osu.replaysOpened == 2);
        osu.files.before = count;
    }
    const PlayList first = osu.list();
    CHECK_EQ(meanErrorsOf(first), "1 2 3 ");
    CHECK(*osu.list().all()[0] == *first.all()[0]);
    CHECK_EQ(osu.replaysOpened, 3);

    osu.addMap("b", later);
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 3 4 ");

    CHECK_EQ(osu.replaysOpened, 4);
}

TEST(
    "osu! plays: they wait for the songs, stand still while paused, and are hidden while osu! is turned "
    "off") {
    OsuInstall osu;
    osu.addScore(osu.play(1));
    TestHistory run(osu.data, osu.songs, {{osu.folder}, {"Me"}});
    do run.history.update(nullptr, run.osu);
    while (run.jobs.step());
    CHECK(run.history.work() != PlayHistory::Work::None);
    run.jobs.setPaused(true);
    CHECK(run.settle().all().empty() && osu.replaysOpened == 0);
    run.jobs.setPaused(false);
    CHECK_EQ(meanErrorsOf(run.settle()), "1 ");
    run.history.keepOsr(osu.play(2).bytes());
    CHECK_EQ(meanErrorsOf(run.settle()), "1 2 ");
    run.rules.countsOsu = false;
    CHECK_EQ(meanErrorsOf(run.settle()), "2 ");
    run.rules.countsOsu = true;
    CHECK_EQ(meanErrorsOf(run.settle()), "1 2 ");
}

TEST("osu! plays: they outlast their map, the index and an unplugged drive, and go when osu! deletes them") {
    OsuInstall osu;
    for (const Millis late : {1, 2}) osu.addScore(osu.play(late));
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 ");
    std::filesystem::remove_all(osu.folder / "Songs");
    osu.rescan();
    std::filesystem::remove(osu.data.root() / kOsrCache.name);
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 ");
    std::filesystem::rename(osu.folder, osu.scratch / "away");
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 ");
    std::filesystem::rename(osu.scratch / "away", osu.folder);
    std::filesystem::remove_all(osu.folder / "Data");
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 ");
    std::filesystem::create_directories(osu.folder / "Data" / "r");
    CHECK_EQ(meanErrorsOf(osu.list()), "1 2 ");
    writeAll(osu.folder / "scores.db", scoresDbOf({osu.scores[1]}));
    CHECK_EQ(meanErrorsOf(osu.list()), "2 ");
}

TEST("osu! plays: a guest's replay file is asked about apart from the guest plays in scores.db") {
    OsuInstall osu;
    OsrSketch own = osu.play(1);
    OsrSketch theirs = osu.play(2);
    own.player = theirs.player = "";
    osu.addScore(own);
    osu.keep(own);
    osu.keep(theirs);
    const PlayList list = osu.list();
    CHECK_EQ(meanErrorsOf(list), "1 ");
    CHECK(!list.players().at("Guest").unasked && list.players().at("Guest (replay file)").unasked);
}

TEST("osu! plays: a scores.db that is cut brings back no deleted score, and is reported") {
    OsuInstall osu;
    osu.addScore(osu.play(1));
    CHECK_EQ(meanErrorsOf(osu.list()), "1 ");
    writeAll(osu.folder / "Data" / "r" / osu.play(2).nameInDataFolder(), osu.play(2).bytes());
    writeAll(osu.folder / "scores.db", scoresDbOf(osu.scores).substr(0, 30));
    CHECK_EQ(meanErrorsOf(osu.list()), "1 ");
    CHECK_CONTAINS(reasonsOf(osu.list()), "scores.db cannot be read whole");
}

TEST("osu! plays: what the second release's indexes hold of removed maps is migrated, and they then go") {
    const std::string sample = readAll(sourcePath("tests/samples/osu_play_index/version-1.index"));
    std::vector<Play> plays;
    OsrIndex index;
    REQUIRE(migrateOsuPlayIndex(sample, plays, index) && index.size() == 3);
    CHECK(index.at(2) == KnownOsr{index.at(2).map});  // It is to be read again.
    CHECK(plays.size() == 1 && plays[0].summary.score.total == 280 && plays[0].id == index.at(3).play);
    CHECK(!migrateOsuPlayIndex(sample.substr(0, 50), plays, index));

    const OsuInstall osu;
    writeAll(osu.data.root() / "osu-plays.index", sample);
    writeAll(osu.data.root() / "plays.index",
             readAll(sourcePath("tests/samples/play_index/version-1.index")));
    const auto before = decodePlayIndex(readAll(osu.data.root() / "plays.index"));
    for (int start = 0; start < 2; ++start) {
        const PlayList list = osu.list();
        CHECK_EQ(list.of(plays[0].summary.map).back()->summary.score.total, 280);
        CHECK(list.of(before->back().summary.map).back()->evidence == before->back().evidence);
        CHECK_EQ(filesBelow(osu.data.root()), "history.dat|osu-replays.index|songs.index|");
    }
}
