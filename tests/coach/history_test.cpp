#include "base/folder_walk.h"
#include "coach/studies.h"
#include "plays/history_format.h"
#include "plays/test_history.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// Two maps in the data folder, each played twice.
struct PlayedSongs : ScratchData {
    Dice dice{3};
    SimulatedPlayer player{3, 8};
    std::vector<MadeUpMap> maps{mapOfOnePattern(dice, Pattern::Stream, 7, 12, "A"),
                                mapOfOnePattern(dice, Pattern::Jumpstream, 7, 12, "B")};
    std::vector<Play> saved;
    Warnings warnings;
    std::set<std::filesystem::path> opened;  // It holds the .kkr files that the last start opened.
    bool historyIsLocked = false;

    PlayedSongs() {
        for (const MadeUpMap& map : maps) {
            writeAll(fileOf(map), map.text);
            for (int play = 0; play < 2; ++play)
                REQUIRE(savePlay(data, saved.emplace_back(unsavedPlay(data, player.play(map)))));
        }
        files.before = [this](FileOp op, const std::filesystem::path& path) {
            if (op == FileOp::Open && path.extension() == ".kkr") opened.insert(path);
            return historyIsLocked && op == FileOp::Open && path == history()
                       ? Error{Message::verbatim("It is in use.")}
                       : Status();
        };
    }

    std::filesystem::path fileOf(const MadeUpMap& map) const {
        return data.songs() / map.chart.info.title / "map.osu";
    }
    std::filesystem::path history() const { return data.root() / "history.dat"; }
    std::vector<Play> stored() const {
        return decodeHistory(readAll(history()), folderText(data.root())).value();
    }

    // Does what a start of the game does.
    CoachReport study() {
        opened.clear();
        TestHistory run(data, songsIn(data));
        const PlaySpan plays = run.settle().all();
        warnings = run.jobs.warnings;
        return reportOn({plays.begin(), plays.end()});
    }

    void makeEvidenceStale() const {
        std::vector<SharedPlay> plays;
        for (Play& stale : stored()) {
            --stale.version;
            stale.evidence.rating = 99;
            plays.push_back(std::make_shared<Play>(stale));
        }
        writeAll(history(), encodeHistory(plays, folderText(data.root())));
    }
};

}  // namespace

TEST("history: a play is judged once, and again when the code has changed, unless its map has gone") {
    PlayedSongs songs;
    const CoachReport first = songs.study();
    CHECK_EQ(songs.opened.size(), 4);
    const CoachReport second = songs.study();
    CHECK_EQ(songs.opened.size(), 0);
    CHECK(std::ranges::equal(first.plays, second.plays,
                             [](const SharedPlay& a, const SharedPlay& b) { return *a == *b; }));
    songs.makeEvidenceStale();
    std::filesystem::remove(songs.fileOf(songs.maps[1]));
    const CoachReport third = songs.study();
    CHECK_EQ(songs.opened.size(), 2);
    CHECK(third.plays.at(0)->evidence == first.plays[0]->evidence);
    CHECK(third.skills.of[1].rating && third.skills.of[1].rating == first.skills.of[1].rating);
}

TEST("history: a damaged play or a missing map costs only itself, and a removed play goes") {
    PlayedSongs songs;
    const std::filesystem::path damaged = pathFromUtf8(songs.saved[0].file);
    writeAll(damaged, readAll(damaged).substr(0, 200));
    std::filesystem::remove(songs.fileOf(songs.maps[1]));
    CoachReport report = songs.study();
    CHECK(report.plays.size() == 3 && report.playsWithoutMap == 2);
    CHECK(report.skills.of[0].rating && !report.skills.of[1].rating);
    CHECK_CONTAINS(songs.warnings.at(0), "is damaged");
    writeAll(songs.fileOf(songs.maps[1]), songs.maps[1].text);
    std::filesystem::remove(pathFromUtf8(songs.saved[1].file));
    report = songs.study();
    CHECK(report.plays.size() == 2 && report.playsWithoutMap == 0);
    CHECK(!report.skills.of[0].rating && report.skills.of[1].rating);
}

TEST("history: a damaged file is set aside and made anew, and a newer one is left alone") {
    PlayedSongs songs;
    writeAll(songs.history(), "KoolkeyH");
    CHECK_EQ(songs.study().plays.size(), 4);
    CHECK(songs.stored().size() == 4 && readAll(songs.data.root() / "history.dat.damaged-1") == "KoolkeyH");
    const std::string newer("KoolkeyH\x09\0\0\0later", 17);
    writeAll(songs.history(), newer);
    CHECK_EQ(songs.study().plays.size(), 4);
    CHECK(readAll(songs.history()) == newer);
}

TEST("history: damage costs only the evidence that it hits, and no wrong score is taken from it") {
    PlayedSongs songs;
    songs.study();
    const std::vector<Play> sound = songs.stored();
    std::filesystem::remove_all(songs.data.songs());
    std::string bytes = readAll(songs.history());
    const auto placeOf = [&bytes](auto number) { return bytes.find(FieldWriter().number(number).bytes()); };
    bytes.replace(placeOf(sound[1].id) + 20, 100, 100, '\0');
    bytes.at(bytes.find(FieldWriter().number(sound[2].summary.score.total).bytes(), placeOf(sound[2].id))) ^=
        1;
    writeAll(songs.history(), bytes);
    CHECK_EQ(songs.study().playsWithoutMap, 1);
    CHECK_CONTAINS(songs.warnings.at(0), "history.dat.damaged-1");
    const std::vector<Play> kept = songs.stored();
    REQUIRE(kept.size() == 4);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        CHECK(kept[i].summary == sound[i].summary);
        CHECK_EQ(kept[i].evidence == sound[i].evidence, i != 1);
    }
}

TEST("history: a deleted play leaves the list at once, and is deleted even if the game ends") {
    PlayedSongs songs;
    {
        TestHistory run(songs.data, songsIn(songs.data));
        run.history.erase(run.settle().all().front());
        CHECK_EQ(run.history.plays()->all().size(), 3);
        run.history.update(run.songs, {});
        run.history.close();
        run.jobs.drain();
    }
    CHECK_EQ(songs.study().plays.size(), 3);
}

TEST("history: the level outlasts the maps, every index, and a start at which the history cannot be read") {
    PlayedSongs songs;
    const std::optional<double> level = songs.study().skills.level;
    std::filesystem::remove_all(songs.data.songs());
    for (const auto& entry : std::filesystem::directory_iterator(songs.data.root())) {
        if (entry.path().extension() == ".index") std::filesystem::remove(entry.path());
    }
    songs.historyIsLocked = true;
    CHECK(!songs.study().skills.level);
    CHECK_CONTAINS(songs.warnings.at(0), "history.dat: It is in use.");
    songs.historyIsLocked = false;
    CHECK(level && songs.study().skills.level == level);
}

TEST("history: the samples of plays.index and history.dat open") {
    const auto migrated = decodePlayIndex(readAll(sourcePath("tests/samples/play_index/version-1.index")));
    REQUIRE(migrated && migrated->size() == 6);
    CHECK((*migrated)[5].summary.fromOsu && (*migrated)[5].summary.title == "Sample");
    CHECK(migrated->front().evidence.passages.at(0) ==
          Passage{Pattern::Jack, 12, 120, 300, 80, {{{140, 9}, {150, -1}}}});
    std::vector<Play> expected = *migrated;
    expected[0].file = "D:/Data/scores/a.kkr";
    expected[5].file = "E:/osu!/Replays/b.osr";
    expected[5].player = "Me";
    expected[5].ownByOsu = true;
    CHECK(decodeHistory(readAll(sourcePath("tests/samples/history/version-1.dat")), "D:/Data/") == expected);
    expected[0].evidence.stallCost = 2.5F;
    CHECK(decodeHistory(readAll(sourcePath("tests/samples/history/version-2.dat")), "D:/Data/") == expected);
}

TEST("history: it stands still while paused, and keeps a play whose map is not listed, even at exit") {
    PlayedSongs songs;
    const MadeUpMap other = mapOfOnePattern(songs.dice, Pattern::Chordjack, 7, 12, "C");
    {
        TestHistory run(songs.data, songsIn(songs.data));
        run.jobs.setPaused(true);
        run.history.add(songs.player.play(other),
                        std::make_shared<const LoadedMap>(LoadedMap{other.chart, {}, other.key}));
        CHECK(run.settle().all().size() == 1 && songs.opened.empty() && run.saver.allSaved());
        run.history.close();
        run.jobs.drain();
    }
    const CoachReport report = songs.study();
    CHECK(report.plays.size() == 5 && report.playsWithoutMap == 0);
    CHECK(report.skills.of[patternIndex(Pattern::Chordjack)].rating);
}
