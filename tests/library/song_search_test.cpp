#include "library/song_search.h"

#include "song_place.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

std::shared_ptr<const SongList> searchableSongs() {
    const SongPlace place;
    place.put("1/e.osu", {.title = "beta", .artist = "Zed", .notes = 40, .gapMs = 1000, .bpm = 100});
    place.put("1/h.osu", {.title = "beta",
                          .version = "Hard",
                          .artist = "Zed",
                          .notes = 400,
                          .gapMs = 60,
                          .holdEvery = 2,
                          .bpm = 100,
                          .moreMetadata = "Tags:jack STREAM"});
    place.put("2/n.osu", {.title = "Alpha",
                          .version = "Normal",
                          .artist = "Émile",
                          .notes = 600,
                          .bpm = 200,
                          .moreMetadata = "TitleUnicode:アルファ\nSource:Some Game"});
    place.put("3/e.osu", {.title = "Gamma", .artist = "abba", .notes = 100, .gapMs = 100, .bpm = 150});
    const std::filesystem::path newest = place.scratch / "Songs/3/e.osu";
    last_write_time(newest, last_write_time(newest) + std::chrono::hours(1));
    return place.scan();
}

}  // namespace

TEST("search: every word must be found, in any field and any case") {
    const auto songs = searchableSongs();
    CHECK_EQ(found(*songs, {"  "}), "Alpha:Normal beta:Easy,Hard Gamma:Easy");
    CHECK_EQ(found(*songs, {"Zed - BETA"}), "beta:Easy,Hard");
    CHECK_EQ(found(*songs, {"easy"}), "beta:Easy Gamma:Easy");
    CHECK_EQ(found(*songs, {"har stream"}), "beta:Hard");
    CHECK_EQ(found(*songs, {"ルフ　éMILE game mapper"}), "Alpha:Normal");
    CHECK_EQ(found(*songs, {"alpha zed"}), "");
    CHECK_EQ(found(*songs, {"colour>3"}), "");
    const std::set<std::string> favourites{"abba - Gamma (Mapper)"};
    CHECK_EQ(found(*songs, {.favourites = &favourites}), "Gamma:Easy");
}

TEST("search: filters compare the figures at the rate") {
    const auto songs = searchableSongs();
    CHECK_EQ(found(*songs, {"bpm>150"}), "Alpha:Normal");
    CHECK_EQ(found(*songs, {"BPM >= 150"}), "Alpha:Normal Gamma:Easy");
    CHECK_EQ(found(*songs, {"bpm<150 hard"}), "beta:Hard");
    CHECK_EQ(found(*songs, {"bpm<=150 bpm>100"}), "Gamma:Easy");
    CHECK_EQ(found(*songs, {.text = "bpm=150", .rate = {150}}), "beta:Easy,Hard");
    CHECK_EQ(found(*songs, {"length>=2:30"}), "Alpha:Normal");
    CHECK_EQ(found(*songs, {.text = "length>75", .rate = {200}}), "");
    CHECK_EQ(found(*songs, {"holds>=50%"}), "beta:Hard");
    CHECK_EQ(found(*songs, {"stars<0,7"}), "beta:Easy");
    CHECK_EQ(found(*songs, {"zed stars=0"}), "beta:Easy");
    CHECK_EQ(found(*songs, {"gamma stars>"}), "Gamma:Easy");
}

TEST("search: maps are found by their patterns, and found and sorted by their rating at the rate") {
    IndexedFolder folder;
    const auto add = [&](const char* title, float rating, Pattern main, PerPattern<std::uint8_t> percents) {
        const MapInfo map{.indexedRating = rating,
                          .pattern = main,
                          .patternPercents = percents,
                          .key = {folder.sets.size() + 1},
                          .version = "X"};
        folder.sets.push_back(
            std::make_shared<SongSet>(SongSet{.title = title, .words = title, .maps = {map}}));
    };
    add("a", 12.04F, Pattern::Jack, {70, 0, 0, 30});
    add("b", 8, Pattern::Jumpstream, {10, 70, 0, 20});
    add("re:c", 9.96F, Pattern::Holds, {0, 0, 0, 0, 0, 0, 100});
    const SongList songs = listOf(folder);
    for (const char* text : {"pattern:jack", "Pattern = JACKS", "pattern: ja", "pattern:stream", "jack>20"})
        CHECK_EQ(found(songs, {text}), "a:X");
    CHECK_EQ(found(songs, {"pattern:j"}), "a:X b:X");
    CHECK_EQ(found(songs, {"pattern:js rating<9"}), "b:X");
    CHECK_EQ(found(songs, {"pattern:ln re:c"}), "re:c:X");
    CHECK_EQ(found(songs, {"pattern:"}), "a:X b:X re:c:X");
    CHECK_EQ(found(songs, {"rating=10"}), "re:c:X");
    CHECK_EQ(found(songs, {"rating>12"}), "");
    CHECK_EQ(found(songs, {.text = "rating>12", .rate = {150}}), "a:X re:c:X");
    CHECK_EQ(found(songs, {.order = SongOrder::Rating}), "b:X re:c:X a:X");
    CHECK_EQ(problemWithSearch("re:c pattern:ju rating>"), "");
    for (const char* text : {"pattern:waltz", "pattern>jack"})
        CHECK_CONTAINS(problemWithSearch(text), "stream, jumpstream, handstream, jack");
}

TEST("search: each order sorts the sets") {
    const auto songs = searchableSongs();
    CHECK_EQ(found(*songs, {.order = SongOrder::Artist}), "Gamma:Easy beta:Easy,Hard Alpha:Normal");
    CHECK_EQ(found(*songs, {.order = SongOrder::Stars}), "beta:Easy,Hard Alpha:Normal Gamma:Easy");
    CHECK_EQ(found(*songs, {"stars>0.7", SongOrder::Stars}), "Alpha:Normal Gamma:Easy beta:Hard");
    CHECK_EQ(found(*songs, {.order = SongOrder::Length}), "Gamma:Easy beta:Easy,Hard Alpha:Normal");
    CHECK_EQ(found(*songs, {.order = SongOrder::Bpm}), "beta:Easy,Hard Gamma:Easy Alpha:Normal");
    CHECK(found(*songs, {.order = SongOrder::Newest}).starts_with("Gamma"));
}

TEST("search: Korean is found by initials, without spaces, and at every key while it is typed") {
    const SongPlace place;
    place.put("1/a.osu", {.title = "Blossom", .moreMetadata = "TitleUnicode:벚꽃 엔딩"});
    place.put(
        "2/a.osu",
        {.title = "Lyrics", .version = "어려움", .moreMetadata = "TitleUnicode:가사 과일 라면 봄 소리"});
    const auto songs = place.scan();
    for (const char* text :
         {"ㅂㄲ", "ㅂㄲㅇㄷ", "ㅂㄲ ㅇㄷ", "벚꼬", "벚ㄲ", "벚꽃엔딩", "벚꽃 엔딩", "엔딩 벚꽃", "벚꽃엗"}) {
        const bool misspelt = std::string_view(text) == "벚꽃엗";
        CHECK_EQ(found(*songs, {text}), misspelt ? "" : "Blossom:Easy");
    }
    // An IME first puts a consonant under the syllable before, and joins vowels and consonants in pairs.
    for (const char* text :
         {"가", "갓", "가사", "가삭", "가사고", "가사과", "ㄻ", "ㄻㅄ", "ㅇㄹㅇ", "어렬"}) {
        const bool misspelt = std::string_view(text) == "어렬";
        CHECK_EQ(found(*songs, {text}), misspelt ? "" : "Lyrics:어려움");
    }
}

TEST("search: hiragana finds katakana, and widths, accents and strokes do not matter") {
    const SongPlace place;
    place.put("1/a.osu", {.title = "Map", .moreMetadata = "TitleUnicode:マップ"});
    place.put("2/a.osu", {.title = "Narrow", .artist = "ＷＩＤＥ", .moreMetadata = "TitleUnicode:ｶﾞｶ"});
    place.put("3/a.osu", {.title = "Café", .artist = "Bjork"});
    place.put("4/a.osu", {.title = "Łza", .artist = "MØ Straße"});
    const auto songs = place.scan();
    for (const char* text : {"ま", "まっぷ", "ﾏｯﾌﾟ", "ｍａｐ\u3000まっ"})
        CHECK_EQ(found(*songs, {text}), "Map:Easy");
    for (const char* text : {"がか", "ガカ", "wide"}) CHECK_EQ(found(*songs, {text}), "Narrow:Easy");
    for (const char* text : {"cafe", "CAFÉ", "björk"}) CHECK_EQ(found(*songs, {text}), "Café:Easy");
    for (const char* text : {"lza mo", "łza mø", "straße"}) CHECK_EQ(found(*songs, {text}), "Łza:Easy");
    for (const char* text : {"かか", "stra?e"}) CHECK_EQ(found(*songs, {text}), "");
}

TEST("search: a name from a Mac matches the composed one") {
    const SongPlace place;
    place.put("1/a.osu",
              {.title = "Mac", .moreMetadata = "TitleUnicode:\u1112\u1161\u11AB\u1100\u1173\u11AF カ\u3099"});
    const auto songs = place.scan();
    for (const char* text : {"한글", "ㅎㄱ", "ガ"}) CHECK_EQ(found(*songs, {text}), "Mac:Easy");
}
