#include "app/screens/select/song_browser.h"
#include "support/harness.h"

using namespace koolkey;

namespace {

// Each map is named, and keyed, by its set's title and its whole stars: "b3".
std::shared_ptr<const SongList> threeSets() {
    std::vector<SharedSet> sets;
    for (const auto& [title, stars] : {std::pair{"a", std::vector{1, 4}}, {"b", {2, 3, 6}}, {"c", {5}}}) {
        SongSet set{.key = title, .title = title};
        for (const int each : stars) {
            MapInfo& map = set.maps.emplace_back();
            map.version = title + std::to_string(each);
            map.key = mapKeyOf(map.version);
            map.indexedRating = static_cast<float>(each);
        }
        sets.push_back(std::make_shared<SongSet>(std::move(set)));
    }
    return std::make_shared<SongList>(sets, std::vector<SkippedFiles>{});
}

void showThreeSets(SongBrowser& browser, std::string_view text, MapKey preferred) {
    const auto songs = threeSets();
    browser.show(songs, {searchSongs(*songs, {text})}, preferred);
}

}  // namespace

TEST("moving by map goes on into the next set, and round the ends") {
    SongBrowser browser;
    showThreeSets(browser, "", mapKeyOf("b6"));
    std::string visited;
    for (const int direction : {1, 1, 1, 1, -1, -1, -1}) {
        browser.moveByMap(direction);
        visited += browser.map()->version + ' ';
    }
    CHECK_EQ(visited, "c5 a1 a4 b2 a4 a1 c5 ");
}

TEST("another set opens at the nearest difficulty, and a random one is never the same") {
    SongBrowser browser;
    showThreeSets(browser, "", mapKeyOf("a4"));
    browser.selectSet(1);
    CHECK_EQ(browser.map()->version, "b3");
    for (std::uint32_t random = 0; random < 6; ++random) {
        const int before = browser.setIndex();
        browser.selectRandom(random);
        CHECK(browser.setIndex() != before);
    }
}

TEST("the selection outlasts a search that hides it") {
    SongBrowser browser;
    showThreeSets(browser, "stars>100", mapKeyOf("b3"));
    browser.moveByMap(1);
    browser.selectSet(1);
    CHECK(browser.map() == nullptr);
    showThreeSets(browser, "", mapKeyOf("b3"));
    CHECK_EQ(browser.map()->version, "b3");
}
