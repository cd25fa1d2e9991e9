#include <thread>

#include "library/chosen_names.h"
#include "library/music_link.h"
#include "song_place.h"
#include "sync/drummed_song.h"

namespace koolkey::test {
namespace {

namespace fs = std::filesystem;

// Each `variant` is another song.
std::string looseWav(int variant = 0, int seconds = 21) {
    return drumsFor({.notes = seconds - 2, .gapMs = 1000 + variant}, 0);
}

struct MusicPlace : SongPlace {
    void putFile(const std::string& name, const std::string& bytes) const {
        writeAll(scratch / ("Songs/" + name), bytes);
    }

    // Stores a map as the game would for that song.
    void keepMapOf(const SongSet& song) const {
        std::string text =
            MapSketch{.title = song.title, .moreMetadata = "Creator:Koolkey\nTags:koolkey-generated"}.text();
        text.replace(text.find("song.ogg"), 8, musicLinkName(song.maps.front().key, ".wav"));
        writeAll(data.songs() / "Kept/map.osu", text);
    }
};

}  // namespace

TEST("music files: they are listed after the charts, with names, length and cover, and count as no maps") {
    MusicPlace place;
    place.put("Set/a.osu", {.title = "Zebra"});
    place.putFile("Album/01 - Band - First.WAV", looseWav());
    place.putFile("Album/Folder.jpg", "picture");
    place.putFile("Album/back.jpg", "other");
    const std::string tagged = readAll(sourcePath("tests/samples/tags/v3.mp3"));
    const std::size_t tagSize = 10 + (tagged[8] << 7 | tagged[9]);
    place.putFile("Album/track.wav", tagged.substr(0, tagSize) + looseWav(1));
    const auto songs = place.scan();

    CHECK_EQ(found(*songs), "Zebra:Easy First: 봄날 ♪:");
    CHECK_EQ(found(*songs, {.order = SongOrder::Stars}), "Zebra:Easy First: 봄날 ♪:");
    CHECK_EQ(found(*songs, {.text = "band generated=yes"}), "First:");
    for (const SongQuery& query : {SongQuery{.text = "generated=no"}, SongQuery{.text = "stars<9"},
                                   SongQuery{.text = "pattern:stream"}, SongQuery{.withGenerated = false}})
        CHECK(found(*songs, query).find("First") == std::string::npos);
    CHECK(songs->mapCount() == 1 && songs->unmadeCount() == 2 && songs->skipped().empty());

    const auto coverOf = [](const SongSet& song) {
        return *song.open().find(song.maps.front().background)->read(kMegabyte);
    };
    const SongSet& first = *songs->sets().front();
    CHECK(first.artist == "Band" && first.generated() && !first.load(first.maps.front()));
    CHECK_NEAR(first.maps.front().lengthMs, 21'000, 1);
    CHECK_EQ(coverOf(first), "picture");
    CHECK(coverOf(*songs->sets().back()) == readAll(sourcePath("tests/samples/picture_header/small.jpg")));
}

TEST("music files: the sounds of sets, skins and games are no songs, nor are short ones") {
    MusicPlace place;
    place.put("Set/a.osu", {});
    int variant = 0;
    for (const char* name : {"Set/song.ogg", "Set/A - unused.wav", "Set/sb/deep/voice.wav", "Bms/bgm.wav",
                             "Skin/applause.wav", "sample.wav"})
        place.putFile(name, looseWav(++variant));
    place.putFile("Copy of the set's song/song.wav", looseWav(1));
    place.putFile("Bms/a.bms", "#TITLE");
    place.putFile("Skin/skin.ini", "");
    place.putFile("Effects/ring.wav", looseWav(0, 10));
    writeAll(place.scratch / "osu/Left over/audio.wav", looseWav(++variant));
    place.sources.push_back(gameSource(place.scratch / "osu", standardFiles(), {"osu!"}));
    // A stray chart hides no song beside it that has a name, and none below it.
    place.put("stray.osu", {.title = "Stray"});
    place.putFile("Band - Beside.wav", looseWav(++variant));
    place.putFile("Album/Below.wav", looseWav(++variant));
    CHECK_EQ(found(*place.scan()), "Song:Easy Stray:Easy Below: Beside:");
}

TEST("music files: bare AAC is listed by its length, whatever its size") {
    // A frame is 1,024 samples at 32,000 Hz, or 32 ms.
    const auto framesOf = [](int count, int size) {
        std::string frame{
            '\xFF', '\xF1', '\x54', '\x80', static_cast<char>(size >> 3), static_cast<char>(size << 5),
            '\xFC'};
        frame.resize(static_cast<std::size_t>(size));
        std::string frames;
        for (int i = 0; i < count; ++i) frames += frame;
        return frames;
    };
    MusicPlace place;
    place.putFile("Album/Small.aac", framesOf(500, 11) + framesOf(500, 100));
    place.putFile("Album/Ring.aac", framesOf(300, 1000));
    place.putFile("Album/Hours.aac", framesOf(120'000, 8));
    const auto songs = place.scan();
    CHECK_EQ(found(*songs), "Small:");
    CHECK_NEAR(songs->sets().front()->maps.front().lengthMs, 32'000, 1);
}

TEST("music files: a later start opens only the new and the unreadable, which stop no other") {
    MusicPlace place;
    place.sources = {folderSource(place.scratch / "Songs", place.files)};
    for (int i = 0; i < 3; ++i) place.putFile(std::to_string(i) + ".wav", looseWav(i));
    place.putFile("short.wav", looseWav(0, 10));
    std::string opened;
    bool locked = true;
    place.files.before = [&](FileOp op, const fs::path& path) -> Status {
        if (op != FileOp::Open || path.extension() != ".wav") return {};
        opened += utf8(path.stem());
        return locked && path.stem() == "1" ? Error{} : Status();
    };
    const auto first = place.scan();
    CHECK_EQ(found(*first), "0: 2:");
    CHECK(first->skipped().size() == 1 && first->skipped().front().count == 1);

    locked = false;
    for (const std::string expected : {"1", "", "3"}) {
        if (expected == "3") place.putFile("3.wav", looseWav(3));
        opened.clear();
        CHECK_CONTAINS(found(*place.scan()), "0: 1: 2:");
        CHECK_EQ(opened, expected);
    }
}

TEST("music files: a large folder is listed piece by piece") {
    MusicPlace place;
    place.sources = {folderSource(place.scratch / "Songs", place.files)};
    for (int i = 0; i < 4; ++i) place.putFile(std::to_string(i) + ".wav", looseWav(i));
    bool slow = true;
    place.files.before = [&slow](FileOp op, const fs::path& path) {
        if (op == FileOp::Open && path.extension() == ".wav" && std::exchange(slow, false))
            std::this_thread::sleep_for(std::chrono::milliseconds(210));
        return Status();
    };
    TestLibrary library(place.data, builtInSource({}), place.sources);
    stepUntil(library, [&] { return library.songs()->unmadeCount() > 0; });
    CHECK(library.songs()->unmadeCount() == 1 && library.progress().scanning);
    CHECK_EQ(scanned(library).unmadeCount(), 4);
}

TEST("music files: stored maps follow their music when it is moved, renamed and tagged") {
    MusicPlace place;
    place.putFile("Old/Tune.wav", looseWav());
    const SharedSet song = place.scan()->sets().front();
    place.keepMapOf(*song);
    const auto musicOfKept = [&] {
        const auto songs = place.scan();
        CHECK_EQ(found(*songs), "Tune:Easy");
        const SongSet& set = *songs->sets().front();
        const Result<SharedMap> map = set.load(set.maps.front());
        REQUIRE(map);
        CHECK_EQ((*map)->setKey(), set.key);
        return (*map)->folder.find((*map)->chart.info.audioFile)->path;
    };
    CHECK(musicOfKept() == place.scratch / "Songs/Old/Tune.wav");

    fs::remove_all(place.scratch / "Songs/Old");
    const auto without = place.scan();
    REQUIRE(without->sets().empty() && without->skipped().size() == 1);
    CHECK_CONTAINS(without->skipped().front().reason.english(), "none of your song folders");

    place.putFile("New/Other name.wav", looseWav() + "TAG" + std::string(125, 'x'));
    CHECK(musicOfKept() == place.scratch / "Songs/New/Other name.wav");
}

TEST("music files: chosen names change no map's key") {
    MusicPlace place;
    place.putFile("Tune.wav", looseWav());
    place.keepMapOf(*place.scan()->sets().front());
    const MapKey key = place.scan()->sets().front()->maps.front().key;
    const std::string sample = readAll(sourcePath("tests/samples/names/version-1.dat"));
    CHECK(sample == ChosenNames{"봄날", "Björk"}.encode());
    writeAll(place.data.songs() / "Kept/names.dat", sample);
    const SharedSet set = place.scan()->sets().front();
    const Result<SharedMap> map = set->load(set->maps.front());
    REQUIRE(map);
    CHECK_EQ(set->artist + set->title + (*map)->chart.info.titleUnicode, "Björk봄날봄날");
    CHECK((*map)->key == key && (*map)->setKey() == set->key);
}

TEST("other modes: a set without a 4-key chart is one song, guided by its fullest map") {
    MusicPlace place;
    place.putFile("Set/song.ogg", looseWav());
    place.put("Set/taiko.osu", {.notes = 30, .mode = 1});
    place.put("Set/seven.osu", {.notes = 10, .keys = 7});
    place.put("No music/standard.osu", {.title = "Silent", .mode = 0});
    CHECK_EQ(found(*place.scan(), {.text = "mapper"}), "Song:");
    place.put("Set/catch.osu", {.notes = 20, .mode = 2});
    const SharedSet song = place.scan()->sets().front();
    CHECK(song->unmade() && !song->isMusicFile() && song->maps.front().file == "taiko.osu");

    // Its stored maps keep their music when the set gains a 4-key map.
    place.keepMapOf(*song);
    CHECK_EQ(found(*place.scan()), "Song:Easy");
    place.put("Set/four.osu", {.version = "Real"});
    CHECK_EQ(found(*place.scan()), "Song:Easy Song:Real");
}

}  // namespace koolkey::test
