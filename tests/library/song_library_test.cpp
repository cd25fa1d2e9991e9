#include "library/song_library.h"

#include <atomic>
#include <future>
#include <thread>

#include "base/folder_walk.h"
#include "chart/rating.h"
#include "chart/stars.h"
#include "song_place.h"
#include "support/charts.h"

using namespace koolkey;
using namespace koolkey::test;

TEST("library: maps at any depth are described, and grouped into sets") {
    const SongPlace place;
    const MapSketch hard{.version = "Hard", .notes = 100, .gapMs = 100, .holdEvery = 4, .bpm = 150};
    place.put("pack/깊은/a.OSU", hard);
    place.put("pack/깊은/b.osu", {});
    place.put("pack/깊은/c.osu", {.title = "Another"});
    place.put(temporaryName() + "/half.osu", {.title = "Unfinished"});
    const auto songs = place.scan();
    CHECK_EQ(found(*songs), "Another:Easy Song:Easy,Hard");

    const auto where = songs->find(mapKeyOf(hard.text()));
    REQUIRE(where);
    const MapInfo& map = *where->map;
    CHECK_EQ(where->set->key, "Band - Song (Mapper)");
    CHECK(map.taps == 75 && map.holds == 25 && map.lengthMs == 10100 && map.previewMs == 1500 &&
          map.bpm == 150);
    CHECK(map.audio == "song.ogg" && map.background == "bg.png");
    const Result<Chart> chart = chartOf(chartInSet(where->set->open(), map.file));
    REQUIRE(chart);
    CHECK_NEAR(map.stars(), starRating(*chart), 1e-5);
    CHECK_NEAR(map.rating({135}), ratingOf(*chart, {135}), 1e-4);
    CHECK(map.pattern == Pattern::Stream && map.patternShare(Pattern::Stream) == 1);
    CHECK(!songs->find({1}));
}

TEST("library: built-in sets are there at once, and a map from two sources is listed once") {
    SongPlace place;
    const std::string builtIn = MapSketch{}.text();
    writeAll(place.scratch / "Songs/copy/easy.osu", "\xEF\xBB\xBF" + builtIn);
    place.put("copy/hard.osu", {.version = "Hard"});
    writeAll(place.data.songs() / "new/map.osu", MapSketch{.title = "Imported"}.text());
    place.sources.push_back(folderSource(place.scratch / "Songs/copy", standardFiles()));
    TestLibrary library(place.data, builtInSource({{"Set", Folder({{"easy.osu", {}, builtIn}})}}),
                        place.sources);
    CHECK_EQ(found(*library.songs()), "Song:Easy");

    const SongList& songs = scanned(library);
    CHECK_EQ(found(songs), "Imported:Easy Song:Easy Song:Hard");
    CHECK(songs.find(mapKeyOf(builtIn))->set->open().find("easy.osu")->bytes == builtIn);
    REQUIRE(songs.skipped().size() == 1);
    CHECK_EQ(songs.skipped()[0].count, 1);
    CHECK_EQ(songs.mapCount(), 3);
    CHECK_EQ(songs.mapCount(place.sources[0]->root()), 1);
}

TEST("library: of copies of a map, one that has its music is listed") {
    const SongPlace place;
    for (const std::string folder : {"a", "b", "c", "d"}) place.put(folder + "/map.osu", {});
    const auto listedFrom = [&] {
        return place.scan()->sets().at(0)->folder.substr(place.sources[0]->root().size(), 1);
    };
    CHECK_EQ(listedFrom(), "a");
    writeAll(place.scratch / "Songs/b/song.ogg", "");
    writeAll(place.scratch / "Songs/c/SONG.mp3", "music");
    writeAll(place.scratch / "Songs/d/song.ogg", "music");
    for (int start = 0; start < 2; ++start) CHECK_EQ(listedFrom(), "c");
    CHECK_EQ(place.scan()->skipped().at(0).files.size(), 3);
}

TEST("threads: many folders, which are read side by side, each give their own maps") {
    const SongPlace place;
    for (int set = 0; set < 24; ++set)
        place.put(std::to_string(set) + "/map.osu", {.title = std::to_string(set), .notes = 10 + set});
    Jobs jobs({});
    SongLibrary library(jobs, place.data, builtInSource({}));
    library.rescan(place.sources);
    jobs.drain();
    const auto songs = library.songs();
    CHECK_EQ(songs->mapCount(), 24);
    for (const SharedSet& set : songs->sets()) {
        CHECK(set->folder.ends_with(kFolderSeparator + set->title + kFolderSeparator));
        CHECK_EQ(set->maps.at(0).taps, 10 + std::stoi(set->title));
    }
}

TEST("library: a refresh reads one folder again, and no other") {
    const SongPlace place;
    place.put("a/map.osu", {.title = "Before"});
    place.put("b/map.osu", {.title = "Other"});
    TestLibrary library(place.data, builtInSource({}), place.sources);
    const SharedSet edited = scanned(library).sets().at(0);
    place.swapUnnoticed("a/map.osu", {.title = "After"});
    place.put("b/map.osu", {.title = "Not looked at"});
    library.refresh(SongSet{.folder = "in no source"});
    library.refresh(*edited, true);
    stepUntil(library, [&] { return found(*library.songs()) == "After:Easy Other:Easy"; });
    CHECK(!library.progress().scanning);

    std::filesystem::remove_all(place.scratch / "Songs/a");
    library.refresh(*edited, true);
    stepUntil(library, [&] { return found(*library.songs()) == "Other:Easy"; });
}

TEST("library: an index that could not be saved is saved later, or at exit") {
    for (const bool atExit : {false, true}) {
        const SongPlace place;
        place.put("a/map.osu", {});
        const std::filesystem::path file = place.data.root() / "songs.index";
        bool full = true;
        FakeFileSystem files;
        files.fillDiskWhile(full);
        {
            TestLibrary library({place.data.root(), portablePlatform(files)}, builtInSource({}),
                                place.sources);
            scanned(library);
            CHECK_CONTAINS(library.takeWarnings().at(0), "full");
            full = false;
            if (!atExit) {
                library.rescan(place.sources);
                stepUntil(library, [&] { return exists(file); });
            }
        }
        CHECK_EQ(kSongCache.decode(readAll(file)).value().size(), 1);
    }
}

TEST("library: maps that are left out are counted by reason, at later starts too") {
    const SongPlace place;
    place.put("a/1.osu", {.keys = 7});
    place.put("a/2.osu", {.mode = 0});
    place.put("b/3.osu", {.mode = 1});
    for (int start = 0; start < 2; ++start) {
        const std::vector<SkippedFiles> skipped = place.scan()->skipped();
        REQUIRE(skipped.size() == 2);
        CHECK(skipped[0].count == 2 && skipped[0].reason == "The map is for another game mode.");
        CHECK(skipped[1].count == 1 && skipped[1].reason == "The map is for another number of keys.");
        CHECK(skipped[1].files == std::vector{place.sources[0]->root() + 'a' + kFolderSeparator + "1.osu"});
    }
}

TEST("library: a later start lists the index before any folder, then reads only what changed") {
    const SongPlace place;
    place.put("a/same.osu", {.title = "Same"});
    place.put("a/edited.osu", {.title = "Old"});
    place.put("a/refused.osu", {.keys = 7});
    place.put("b/gone.osu", {.title = "Gone"});
    place.scan();
    place.swapUnnoticed("a/same.osu", {.title = "Read"});
    place.swapUnnoticed("a/refused.osu", {.title = "Read"});
    place.put("a/edited.osu", {.title = "Edited"});
    place.put("c/new.osu", {.title = "New"});
    std::filesystem::remove_all(place.scratch / "Songs/b");

    TestLibrary library(place.data, builtInSource({}), place.sources);
    stepUntil(library, [&] { return library.songs()->mapCount() > 0; });
    const auto fromIndex = library.songs();
    CHECK(library.progress().scanning && library.progress().foldersDone == 0);

    CHECK_EQ(found(scanned(library)), "Edited:Easy New:Easy Same:Easy");
    CHECK_EQ(found(*fromIndex), "Gone:Easy Old:Easy Same:Easy");
    CHECK_EQ(library.progress().foldersDone, library.progress().foldersFound);
}

TEST("library: a rescan follows the sources, and an unplugged one is reported but remembered") {
    const SongPlace place;
    place.put("a/map.osu", {});
    TestLibrary library(place.data, builtInSource({}), {});
    CHECK_EQ(found(scanned(library)), "");
    const auto rescanned = [&](const std::vector<SharedSource>& sources) {
        library.rescan(sources);
        return found(scanned(library));
    };
    CHECK_EQ(rescanned(place.sources), "Song:Easy");
    CHECK(library.takeWarnings().empty());
    place.swapUnnoticed("a/map.osu", {.title = "Read"});
    std::filesystem::rename(place.scratch / "Songs", place.scratch / "Away");
    CHECK_EQ(rescanned(place.sources), "");
    CHECK_EQ(library.takeWarnings().size(), 1);
    std::filesystem::rename(place.scratch / "Away", place.scratch / "Songs");
    CHECK_EQ(rescanned(place.sources), "Song:Easy");
    CHECK_EQ(rescanned({}), "");
}

TEST("library: a paused scan lists nothing more, and can still be ended") {
    const SongPlace place;
    place.put("a/map.osu", {});
    {
        TestLibrary library(place.data, builtInSource({}), place.sources);
        library.jobs.setPaused(true);
        CHECK(!library.jobs.step());
        CHECK(library.progress().scanning && library.progress().foldersDone == 0);
    }
    CHECK_EQ(found(*place.scan()), "Song:Easy");
}

TEST(
    "library: a map that was edited since it was listed is refused unless that is allowed, and listed anew") {
    const SongPlace place;
    place.put("a/map.osu", {});
    TestLibrary library(place.data, builtInSource({}), place.sources);
    JobQueue queue(library.jobs, Priority::Interactive);
    const auto load = [&](IfEdited edited) {
        std::string outcome;
        library.load(
            queue, scanned(library).sets().at(0)->maps[0].key,
            [&](const Result<SharedMap>& map) {
                outcome = map ? (*map)->chart.info.title : map.error().message.english();
            },
            edited);
        library.jobs.drain();
        return outcome;
    };
    CHECK_EQ(load(IfEdited::Refuse), "Song");
    place.swapUnnoticed("a/map.osu", {.title = "Edit"});
    CHECK_EQ(load(IfEdited::Refuse), "map.osu: That map has been changed.");
    CHECK_EQ(found(*library.songs()), "Edit:Easy");
    place.put("a/map.osu", {.title = "Again"});
    CHECK_EQ(load(IfEdited::Accept), "Again");
}

TEST("library: a set with music stays one when a single map of it is changed or added") {
    const SongPlace place;
    writeAll(place.scratch / "Songs/set/song.ogg", "Some music");
    place.put("set/a.osu", {.version = "A"});
    place.put("set/b.osu", {.version = "B"});
    const std::string key = place.scan()->sets().at(0)->key;
    REQUIRE(key != withoutMusicMark(key));
    for (const auto& [file, maps] : {std::pair{"b.osu", 2}, std::pair{"c.osu", 3}}) {
        place.put(std::string("set/") + file, {.version = file});
        const auto songs = place.scan();
        REQUIRE(songs->sets().size() == 1);
        CHECK_EQ(songs->sets().front()->key, key);
        CHECK_EQ(songs->sets().front()->maps.size(), maps);
    }
}
