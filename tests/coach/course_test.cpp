#include "coach/course_record.h"
#include "coach/ladder.h"
#include "coach/real_maps.h"
#include "play/autoplay.h"
#include "plays/test_history.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

const Course kSampleCourse{4, "", {{{1}, {90}}, {{2}, {100}}, {{3}, {100}}, {{4}, {125}}}};

// Plays the next map so much late, and misses its last so many notes.
Replay playInCourse(CourseRun& run, Millis lateMs = 0, std::size_t misses = 0) {
    const Chart map = *parseOsu(MapSketch{.notes = 100}.text());
    const Chart played = applyMods(map, run.nextMods());
    std::vector<LaneEdge> edges = autoplayEdges(played);
    edges.resize(edges.size() - 2 * misses);
    for (LaneEdge& edge : edges) edge.time += lateMs;
    const Performance performance = performEdges(played, run.nextMods(), edges);
    run.finishMap(performance);
    return recordPlay({}, performance);
}

CourseRun passedRun(const Course& course) {
    CourseRun run(course);
    while (run.state() == CourseRun::State::Going) playInCourse(run);
    return run;
}

struct OwnCourses : OwnJobs {
    explicit OwnCourses(const DataFolder& data) : store(jobs, saver, data) { jobs.drain(); }

    Saver saver{jobs, {}};
    CourseStore store;
};

}  // namespace

TEST(
    "ladder: the starter songs alone give each rank four short maps of different patterns, up to its "
    "rating") {
    const SongList songs = songListOf(realMapsIn(sourcePath("maps")));
    CHECK(kRanks.front().rating <= 3 && kRanks.back().rating == 25);
    for (std::size_t rank = 0; rank < kRanks.size(); ++rank) {
        const std::optional<Course> course = courseOfRank(rank, songs, {});
        REQUIRE(course && course->maps.size() == 4);
        std::set<Pattern> patterns;
        double rating = 0;
        for (const auto& [key, rate] : course->maps) {
            const MapInfo& map = *songs.find(key)->map;
            patterns.insert(map.pattern);
            CHECK(rate.valid() && rate.realTime(map.lengthMs) <= 180'000 && map.rating(rate) >= rating);
            rating = map.rating(rate);
        }
        CHECK_EQ(patterns.size(), 4);
        CHECK_NEAR(rating / kRanks[rank].rating, 1.02, 0.08);
    }
}

TEST("ladder: kept maps stay, one that has gone is replaced, and easy maps cannot earn a high rank") {
    std::vector<RealMap> maps = realMapsIn(sourcePath("maps"));
    const Course first = *courseOfRank(4, songListOf(maps), {});
    const MapKey gone = first.maps[1].map;
    CHECK(courseOfRank(4, songListOf(maps), {gone}, first.maps, 9) == first);
    CHECK(courseOfRank(4, songListOf(maps), {gone}) != first);
    std::erase_if(maps, [gone](const RealMap& each) { return each.map.key == gone; });
    const Course mended = *courseOfRank(4, songListOf(maps), {}, first.maps);
    for (const CourseMap& each : first.maps)
        CHECK_EQ(std::ranges::count(mended.maps, each), each.map == gone ? 0 : 1);
    std::erase_if(maps, [](const RealMap& each) { return each.patterns.rating > 11; });
    CHECK(!courseOfRank(kRanks.size() - 1, songListOf(maps), {}));
}

TEST("ladder: a rank is not stuck when only a kept map can replace its last") {
    const auto libraryOf = [](const std::vector<std::pair<std::uint64_t, float>>& keysAndRatings) {
        SongSet set;
        for (const auto& [key, rating] : keysAndRatings) {
            MapInfo& map = set.maps.emplace_back();
            map.key = {key};
            map.indexedRating = rating;
            map.lengthMs = 90'000;
            map.music = 1;
        }
        return SongList({std::make_shared<SongSet>(set)}, {});
    };
    const std::vector<CourseMap> kept{{{1}, {200}}, {{2}, {200}}, {{3}, {90}}, {{4}, {100}}};
    const std::optional<Course> mended =
        courseOfRank(4, libraryOf({{1, 3}, {2, 3}, {3, 8}, {5, 3}}), {}, kept);
    CHECK(mended && mended->maps.back() == CourseMap{{3}, {100}});
}

TEST("course: a collection's pass holds for its maps at its rate, under any name") {
    const CourseRecord record{.passes = {{1, {{}, "Evening", {{{1}, {50}}, {{2}, {50}}}}, 9900}}};
    CHECK(record.bestPass({{}, "Night", {{{2}, {50}}, {{1}, {50}}}}));
    CHECK(!record.bestPass({{}, "Evening", {{{1}, {100}}, {{2}, {100}}}}));
    CHECK(!record.bestPass({{}, "Evening", {{{1}, {50}}, {{2}, {50}}, {{3}, {50}}}}));
}

TEST("course: life carries over, and a stored play of it is judged the same again") {
    CourseRun run(kSampleCourse);
    playInCourse(run, 0, 10);
    CHECK_NEAR(run.life(), 0.4, 1e-9);
    CHECK(run.nextMods().rate == Rate{} && run.nextMods().lifeLost == 600);
    const Replay failed = *decodeReplay(encodeReplay(playInCourse(run, 0, 100)));
    CHECK(run.state() == CourseRun::State::OutOfLife && failed.summary.score.judged() == 7);
    const JudgedPlay again =
        judgeRecordedPlay(*parseOsu(MapSketch{.notes = 100}.text()), failed.summary.mods, failed.edges);
    CHECK(again.performance.failed() && again.performance.score() == failed.summary.score);
}

TEST("course: the accuracy of all its notes together decides") {
    for (const int cools : {2, 3}) {
        CourseRun run(kSampleCourse);
        for (int map = 0; map < 4; ++map) playInCourse(run, map < cools ? 20 : 0);
        CHECK_NEAR(run.accuracy(), 100 - 5 * cools, 1e-9);
        CHECK(run.state() == (cools == 2 ? CourseRun::State::Passed : CourseRun::State::FellShort));
    }
}

TEST("courses.dat: the version 1 sample opens, and is what is written") {
    const CourseRecord expected{
        {{1767225600000, kSampleCourse, 9312}, {1767225700000, {{}, "노래", {{{9}, {}}}}, 9800}},
        {{4, {1767225800000, kSampleCourse}}}};
    const std::string sample = readAll(sourcePath("tests/samples/courses/version-1.dat"));
    CHECK(decodeCourses(sample) == expected);
    CHECK(encodeCourses(expected) == sample);
}

TEST("courses.dat: maps are kept until a pass, and two copies keep each other's passes") {
    const ScratchData scratch;
    OwnCourses one(scratch.data);
    OwnCourses other(scratch.data);
    one.store.noteBegun(kSampleCourse, 5000);
    one.jobs.drain();
    CHECK(OwnCourses(scratch.data).store.record().keptMaps(4) == kSampleCourse.maps);
    one.store.notePass(passedRun(kSampleCourse), 1000);  // The clock was put back.
    one.jobs.drain();
    other.store.notePass(passedRun({2, "", kSampleCourse.maps}), 2000);
    other.jobs.drain();
    const CourseRecord stored = OwnCourses(scratch.data).store.record();
    CHECK(stored.passes.size() == 2 && stored.highestRank() == 4 && stored.keptMaps(4).empty());
}

TEST("courses.dat: a newer or unreadable file is never written, and a damaged one is set aside") {
    ScratchData scratch;
    const std::filesystem::path file = scratch.data.root() / "courses.dat";
    const std::string newer("KoolkeyD\x09\0\0\0later", 17);
    writeAll(file, newer);
    OwnCourses run(scratch.data);
    run.store.notePass(passedRun(kSampleCourse), 1000);
    run.jobs.drain();
    CHECK(readAll(file) == newer && !run.saver.allSaved() && run.store.record().highestRank() == 4);

    writeAll(file, "KoolkeyD");
    bool locked = true;
    scratch.files.before = [&](FileOp op, const std::filesystem::path& path) {
        return locked && op == FileOp::Open && path == file ? Error{Message::verbatim("It is in use.")}
                                                            : Status();
    };
    run.saver.retry();
    run.jobs.drain();
    CHECK(readAll(file) == "KoolkeyD" && !run.saver.allSaved());
    locked = false;
    run.saver.retry();
    run.jobs.drain();
    CHECK(run.saver.allSaved() && decodeCourses(readAll(file))->highestRank() == 4);
    CHECK_EQ(readAll(scratch.data.root() / "courses.dat.damaged-1"), "KoolkeyD");
}

TEST("courses.dat: damage costs only the pass that it hits, and an attempt never becomes a pass") {
    const ScratchData scratch;
    const CourseEntry hit{2000, {{}, "Hit", {{{9}, {}}}}, 9800};
    CourseRecord record{
        {{1000, {2, "", kSampleCourse.maps}, 9000}, hit, {3000, {3, "", kSampleCourse.maps}, 9100}},
        {{4, {4000, kSampleCourse}}}};
    std::string bytes = encodeCourses(record);
    writeAll(scratch.data.root() / "courses.dat", bytes.replace(bytes.find("Hit") - 10, 20, 20, '\0'));
    record.passes.erase(hit);
    CHECK(OwnCourses(scratch.data).store.record() == record);
    CHECK(decodeCourses(readAll(scratch.data.root() / "courses.dat")) == record);
}

TEST("courses.dat: a pass and a rank's maps outlast an edit of the tags") {
    const ScratchData scratch;
    OwnCourses run(scratch.data);
    Course pack{{}, "Pack", kSampleCourse.maps};
    run.store.notePass(passedRun(pack), 1000);
    run.store.noteBegun(kSampleCourse, 2000);
    const auto links = std::make_shared<MapLinks>();
    pack.maps[0].map = links->sameNotes[{1}] = {99};
    run.store.follow(links);
    CHECK(run.store.record().bestPass(pack) && run.store.record().keptMaps(4) == pack.maps);
}
