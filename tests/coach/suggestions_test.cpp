#include "coach/suggestions.h"

#include "coach/studies.h"

using namespace koolkey;
using namespace koolkey::test;

namespace {

// Song N has maps with the keys 100 N + 1, 2 and 3, rated 5, 10 and 15, and all of pattern N modulo 7.
std::vector<SharedSet> songsToSuggest(
    std::size_t count, const std::function<void(SongSet&)>& change = [](SongSet&) {}) {
    std::vector<SharedSet> sets;
    for (std::size_t song = 1; song <= count; ++song) {
        SongSet set;
        set.title = "Song " + std::to_string(song);
        for (std::size_t level = 1; level <= 3; ++level) {
            MapInfo& map = set.maps.emplace_back();
            map.key = {100 * song + level};
            map.lengthMs = 120'000;
            map.music = 1;
            map.pattern = kPatterns[song % kPatternCount];
            map.patternPercents[song % kPatternCount] = 100;
            map.indexedRating = 5.0F * static_cast<float>(level);
        }
        change(set);
        sets.push_back(std::make_shared<SongSet>(set));
    }
    return sets;
}

History historyWithWeakJacks() {
    History history;
    for (int play = 0; play < 10; ++play)
        history.add({{Pattern::Jack, 12, 120, 300, 80}, {Pattern::Stream, 12, 180, 300, 90}});
    return history;
}

std::set<std::uint64_t> songsOf(const Advice& advice) {
    std::set<std::uint64_t> songs;
    for (const Suggestion& each : advice.suggestions) songs.insert(each.place.map->key.value / 100);
    return songs;
}

}  // namespace

TEST("suggestions: one to warm up, three of the weakest pattern and one to push, each at a rate that fits") {
    const CoachReport report = historyWithWeakJacks().report();
    const Advice advice = advise(report, SongList(songsToSuggest(28), {}), {});
    REQUIRE(advice.suggestions.size() == 5);
    CHECK_EQ(songsOf(advice).size(), 5);
    const auto ratingAt = [&](std::size_t i) {
        return advice.suggestions[i].place.map->rating(advice.suggestions[i].rate);
    };
    CHECK(advice.suggestions[0].purpose == Purpose::WarmUp && ratingAt(0) < 0.85 * *report.skills.level);
    for (std::size_t i = 1; i <= 3; ++i) {
        CHECK(advice.suggestions[i].purpose == Purpose::Weakness && advice.suggestions[i].rate.valid());
        CHECK_EQ(advice.suggestions[i].reason, "100% jack, your weakest pattern.");
        CHECK_NEAR(ratingAt(i), 1.05 * *report.skills.of[patternIndex(Pattern::Jack)].rating, 0.3);
    }
    CHECK(advice.suggestions[4].purpose == Purpose::Push && ratingAt(4) > *report.skills.level);
}

TEST("suggestions: a habit gets the three maps, or one of them beside a weakness in another pattern") {
    CoachReport report = historyWithWeakJacks().report();
    report.habit = Habit{{Pattern::Stream, Hand::Left}, 9};
    const SongList songs(songsToSuggest(28), {});
    const auto countOf = [&](std::string_view reason) {
        return std::ranges::count(advise(report, songs, {}).suggestions, reason, &Suggestion::reason);
    };
    CHECK_EQ(countOf("100% jack, your weakest pattern."), 2);
    CHECK_EQ(countOf("100% stream, where your left hand is late."), 1);
    report.weakness.reset();
    CHECK_EQ(countOf("100% stream, where your left hand is late."), 3);
}

TEST("suggestions: a figure that only means 'at least' is not given as the reason") {
    History history;
    history.add(Pattern::Stream, 13.2F, 90);
    history.add(Pattern::Jumpstream, 3, 100);
    const Advice advice = advise(history.report(), SongList(songsToSuggest(1), {}), {});
    CHECK_EQ(advice.suggestions.at(0).reason, "Comfortably below your level of 12.0.");
}

TEST("suggestions: a beginner is not sent to explore a pattern whose maps are all far too hard") {
    const SongList songs(songsToSuggest(14,
                                        [](SongSet& set) {
                                            for (MapInfo& map : set.maps)
                                                map.indexedRating *=
                                                    map.pattern == Pattern::Handstream ? 4.0F : 1.0F;
                                        }),
                         {});
    const Advice advice = advise(History().report(), songs, {});
    CHECK_EQ(advice.suggestions.size(), 5);
    for (const Suggestion& each : advice.suggestions) CHECK(each.place.map->rating(each.rate) <= 10);
}

TEST("suggestions: nothing just played or begun, hidden, without music, or of one song twice") {
    History history = historyWithWeakJacks();
    history.add(Pattern::Jack, 10, 85, 301);
    const SongList songs(songsToSuggest(45,
                                        [](SongSet& set) {
                                            for (MapInfo& map : set.maps)
                                                map.music = set.title != "Song 24" ? 1 : 0;
                                            if (set.title == "Song 38") set.title = "SONG 31";
                                        }),
                         {});
    for (std::uint64_t shuffle = 0; shuffle < 5; ++shuffle) {
        const auto offered =
            songsOf(advise(history.report(), songs,
                           {.hidden = {{1701}, {1702}, {1703}}, .begun = {{1003}}, .shuffle = shuffle}));
        for (const std::uint64_t song : {3, 10, 17, 24}) CHECK(!offered.contains(song));
        CHECK(offered.contains(45) && offered.contains(31) != offered.contains(38));
    }
}

TEST("suggestions: where all that is left is too hard, the warm-up gets the easier map and not the push") {
    const SongList songs(songsToSuggest(4,
                                        [](SongSet& set) {
                                            set.maps.resize(1);
                                            const auto song = set.maps[0].key.value / 100;
                                            set.maps[0].indexedRating = 20 * static_cast<float>(song);
                                            set.maps[0].patternPercents[patternIndex(Pattern::Jack)] =
                                                song == 4 ? 100 : 0;
                                        }),
                         {});
    const History history = historyWithWeakJacks();
    for (const std::int64_t minutes : {0, 60}) {
        const Advice advice = advise(history.report(), songs, {.now = history.date + minutes * 60'000});
        const auto ratingFor = [&](Purpose purpose) {
            const auto found = std::ranges::find(advice.suggestions, purpose, &Suggestion::purpose);
            REQUIRE(found != advice.suggestions.end());
            return found->place.map->rating();
        };
        CHECK(ratingFor(Purpose::WarmUp) < ratingFor(Purpose::Push));
    }
}

TEST("suggestions: a new player with three songs starts with the easiest, and always has a next one") {
    const SongList songs(songsToSuggest(3), {});
    History history;
    Advice advice = advise(history.report(), songs, {});
    CHECK_EQ(songsOf(advice).size(), 3);
    CHECK(advice.next == 0 && advice.suggestions.at(0).place.map->rating() == 5 &&
          advice.suggestions[0].rate == Rate{});
    std::string purposes;
    for (int play = 0; play < 5; ++play) {
        const Suggestion next = advice.suggestions.at(advice.next);
        purposes.append(purposeLabel(next.purpose)) += '|';
        history.add(next.pattern, 5, 88, next.place.map->key.value);
        advice = advise(history.report(), songs, {.now = history.date});
        CHECK(!songsOf(advice).contains(next.place.map->key.value / 100));
    }
    CHECK_EQ(purposes, "Warm up|Explore|Explore|Push|Explore|");
    history.add(Pattern::Stream, 5, 88).summary.playedAt *= 10;  // A wrong date keeps no sitting open.
    advice = advise(history.report(), songs, {.now = history.date + 3'600'000});
    CHECK_EQ(advice.suggestions.at(advice.next).purpose, Purpose::WarmUp);
    CHECK(advise(history.report(), SongList({}, {}), {}).suggestions.empty());
}
