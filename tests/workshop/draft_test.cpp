#include "workshop/draft.h"

#include "library/import.h"
#include "library/song_place.h"
#include "made_songs.h"
#include "workshop/add_song.h"
#include "workshop/osz.h"

namespace koolkey::test {

TEST("draft: only keeping it writes, never beside the music, and its export has music and chosen names") {
    const SongPlace place;
    const std::string wav = drumSong(20);
    writeAll(place.scratch / "Songs/Band - Tune.wav", wav);
    const SharedSet song = place.scan()->sets().front();
    const Result<Draft> draft =
        draftMaps(*song, {{.beginner = true}, Recipe{.rating = 3}}, {}, place.files, alwaysGoOn);
    REQUIRE(draft);
    const SharedSet shown = *setOfDraft(song, *draft);
    CHECK(shown->maps.size() == 6 && shown->key == song->key && shown->load(shown->maps.back()));
    CHECK(!std::filesystem::exists(place.data.songs()));

    for (int again = 0; again < 2; ++again) REQUIRE(keepDraft(place.data, *draft));
    const SharedSet kept = place.scan()->sets().front();
    CHECK(kept->key == song->key &&
          std::ranges::equal(kept->maps, shown->maps, {}, &MapInfo::key, &MapInfo::key));
    CHECK(filesBelow(place.data.songs()).find(".wav") == std::string::npos);
    CHECK_EQ(filesBelow(place.scratch / "Songs"), "Band - Tune.wav|");

    REQUIRE(renameSet(place.data, kept->folder, {"New", "Name"}));
    REQUIRE(saveOsz(kept->open(), {kept->maps.front().file}, place.scratch / "a.osz", {}, place.files,
                    alwaysGoOn));
    const SongPlace other;
    REQUIRE(Importer(other.data).import(place.scratch / "a.osz"));
    const SharedSet imported = other.scan()->sets().front();
    CHECK_EQ(imported->artist + " - " + imported->title, "Name - New");
    CHECK(!imported->lender && *imported->open().find(imported->maps.front().audio)->read(kMegabyte) == wav);
}

TEST("draft: a map of another mode gives its timing, in the library and as the song of a set") {
    const SongPlace place;
    // The drums would be heard at 120 BPM.
    place.put("Set/standard.osu", {.notes = 40, .gapMs = 250, .bpm = 60, .mode = 0});
    writeAll(place.scratch / "Songs/Set/song.ogg", drumSong(10));
    const Result<Draft> draft = draftMaps(*place.scan()->sets().front(), {}, {}, place.files, alwaysGoOn);
    REQUIRE(draft);
    CHECK_NEAR(draft->files.bpm, 60, 0.01);

    const Result<Song> song = readSong(place.files, place.scratch / "Songs/Set/standard.osu", {}, alwaysGoOn);
    REQUIRE(song);
    CHECK(song->tags.title == "Song" && song->mapper.moments.size() == 40);
    const Result<SongSetFiles> set =
        makeSongSet(*song, {}, place.scratch / "out", {}, place.files, alwaysGoOn);
    REQUIRE(set);
    CHECK(set->music == "audio.wav" && std::abs(set->bpm - 60) < 0.01);

    std::filesystem::remove(place.scratch / "Songs/Set/song.ogg");
    CHECK_CONTAINS(readSong(place.files, place.scratch / "Songs/Set/standard.osu", {}, alwaysGoOn)
                       .error()
                       .message.english(),
                   "music is missing");
}

}  // namespace koolkey::test
