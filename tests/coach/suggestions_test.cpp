#include "coach/suggestions.h"

#include "chart/generated.h"
#include "coach/ladder.h"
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

std::set<std::uint64_t> songsOf(const Suggestions& offer) {
    std::set<std::uint64_t> songs;
    for (const Suggestion& each : offer.list) songs.insert(each.place.map->key.value / 100);
    return songs;
}

}  // namespace

TEST("suggestions: one to warm up, three of the weakest pattern and one to push, each at a rate that fits") {
    const CoachReport report = historyWithWeakJacks().report();
    const Suggestions offer = suggestMaps(report, SongList(songsToSuggest(28), {}), {});
    REQUIRE(offer.list.size() == 5);
    CHECK_EQ(songsOf(offer).size(), 5);
    const auto ratingAt = [&](std::size_t i) { return offer.list[i].place.map->rating(offer.list[i].rate); };
    CHECK(offer.list[0].purpose == Purpose::WarmUp && ratingAt(0) < 0.85 * report.skills.best());
    for (std::size_t i = 1; i <= 3; ++i) {
        CHECK(offer.list[i].purpose == Purpose::Weakness && offer.list[i].rate.valid());
        CHECK_EQ(offer.list[i].reason.english(), "This has jack, where you lose the most points.");
        CHECK_NEAR(ratingAt(i), 1.05 * *report.skills.of[patternIndex(Pattern::Jack)].rating, 0.3);
    }
    CHECK(offer.list[4].purpose == Purpose::Push && ratingAt(4) > *report.skills.level);
}

TEST("suggestions: a habit gets the three maps, or one of them beside a weakness in another pattern") {
    CoachReport report = historyWithWeakJacks().report();
    report.habit = Habit{{Pattern::Stream, Hand::Left}, 9};
    const SongList songs(songsToSuggest(28), {});
    const auto countOf = [&](std::string_view reason) {
        return std::ranges::count(suggestMaps(report, songs, {}).list, reason,
                                  [](const Suggestion& each) { return each.reason.english(); });
    };
    CHECK_EQ(countOf("This has jack, where you lose the most points."), 2);
    CHECK_EQ(countOf("This has stream, where your timing is often off."), 1);
    report.weakness.reset();
    CHECK_EQ(countOf("This has stream, where your timing is often off."), 3);
}

TEST("suggestions: a warm-up is below the skill in its own pattern, however high the others are") {
    History history;
    history.add(Pattern::Stream, 19.7F, 90);
    history.add(Pattern::Chordjack, 9.8F, 90);
    const SongList songs(songsToSuggest(4,
                                        [](SongSet& set) {
                                            if (set.maps[0].pattern == Pattern::Chordjack)
                                                set.maps[0].indexedRating = 11.9F;
                                        }),
                         {});
    const Suggestion warmUp = suggestMaps(history.report(), songs, {}).list.at(0);
    CHECK(warmUp.purpose == Purpose::WarmUp && warmUp.rating() < 8.5);
    CHECK_EQ(warmUp.reason.english(), "This is below your chordjack skill of 9.3.");
}

TEST("suggestions: after a failed or poor play the next map is easier, unless stalls made it poor") {
    const SongList songs(songsToSuggest(3), {});
    const auto nextAfter = [&](const std::function<void(Play&)>& change, float accuracy) {
        History history = historyWithWeakJacks();
        change(history.add(Pattern::Stream, 5.4F, accuracy, 101));
        const Suggestions offer = suggestMaps(history.report(), songs, {.now = history.date});
        return offer.list.at(offer.next).rating();
    };
    CHECK(nextAfter([](Play& play) { play.summary.failed = true; }, 92) < 5);
    CHECK(nextAfter([](Play&) {}, 70) < 5);
    CHECK(nextAfter([](Play& play) { play.evidence = {}; }, 70) < 5);
    CHECK(nextAfter([](Play& play) { play.evidence.stallCost = 25; }, 70) > 8);
    CHECK(suggestStep(History().report(), songs, {}, Purpose::Push, 12)->rating() > 12.6);
    CHECK(!suggestStep(History().report(), songs, {}, Purpose::Easier, 2.5));
}

TEST("suggestions: one that was passed over twice rests, and none comes three times running in new runs") {
    History history = historyWithWeakJacks();
    const SongList songs(songsToSuggest(70), {});
    SuggestionContext context;
    const MapKey first = suggestMaps(history.report(), songs, context).list.at(1).place.map->key;
    const auto isOffered = [&] {
        return songsOf(suggestMaps(history.report(), songs, context)).contains(first.value / 100);
    };
    for (const bool still : {true, false}) {
        context.offers.noteOffered({first});
        context.offers.noteBegun({9999});
        CHECK_EQ(isOffered(), still);
    }
    for (std::uint64_t play = 0; play < 8; ++play) context.offers.noteBegun({9000 + play});
    CHECK(isOffered());

    std::map<std::uint64_t, int> times;
    for (int play = 0; play < 3; ++play) {
        history.add(Pattern::Stream, 12, 90);
        for (const std::uint64_t song : songsOf(suggestMaps(history.report(), songs, {})))
            CHECK(++times[song] < 3);
    }
}

TEST("suggestions: a beginner is not sent to explore a pattern whose maps are all far too hard") {
    const SongList songs(songsToSuggest(14,
                                        [](SongSet& set) {
                                            for (MapInfo& map : set.maps)
                                                map.indexedRating *=
                                                    map.pattern == Pattern::Handstream ? 4.0F : 1.0F;
                                        }),
                         {});
    const Suggestions offer = suggestMaps(History().report(), songs, {});
    CHECK_EQ(offer.list.size(), 5);
    for (const Suggestion& each : offer.list) CHECK(each.place.map->rating(each.rate) <= 10);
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
        SuggestionContext context{.hidden = {{1701}, {1702}, {1703}}, .shuffle = shuffle};
        context.offers.noteBegun({1003});
        const auto offered = songsOf(suggestMaps(history.report(), songs, context));
        for (const std::uint64_t song : {3, 10, 17, 24}) CHECK(!offered.contains(song));
        CHECK(offered.contains(45) && offered.contains(31) != offered.contains(38));
    }
}

TEST("suggestions: a new player with three songs starts with the easiest, and always has a next one") {
    const SongList songs(songsToSuggest(3), {});
    History history;
    Suggestions offer = suggestMaps(history.report(), songs, {});
    CHECK_EQ(songsOf(offer).size(), 3);
    CHECK(offer.next == 0 && offer.list.at(0).place.map->rating() == 5 && offer.list[0].rate == Rate{});
    std::vector<Purpose> purposes;
    for (int play = 0; play < 5; ++play) {
        const Suggestion next = offer.list.at(offer.next);
        purposes.push_back(next.purpose);
        history.add(next.pattern, 5, 88, next.place.map->key.value);
        offer = suggestMaps(history.report(), songs, {.now = history.date});
        CHECK(!songsOf(offer).contains(next.place.map->key.value / 100));
    }
    CHECK(purposes ==
          std::vector{Purpose::WarmUp, Purpose::Explore, Purpose::Explore, Purpose::Push, Purpose::Explore});
    history.add(Pattern::Stream, 5, 88).summary.playedAt *= 10;  // A wrong date keeps no sitting open.
    offer = suggestMaps(history.report(), songs, {.now = history.date + 3'600'000});
    CHECK_EQ(offer.list.at(offer.next).purpose, Purpose::WarmUp);
    CHECK(suggestMaps(history.report(), SongList({}, {}), {}).list.empty());
}

TEST("suggestions: generated maps never crowd out a mapper's that fit as well, there or in a rank") {
    const auto markMost = [](SongSet& set) {
        if (set.maps.front().key.value / 100 <= 70) return;
        set.creator = kGeneratedCreator;
        set.words = kGeneratedTag;
    };
    const SongList songs(songsToSuggest(280, markMost), {});
    const std::set<std::uint64_t> offered = songsOf(suggestMaps(historyWithWeakJacks().report(), songs, {}));
    REQUIRE(offered.size() == 5);
    CHECK(std::ranges::count_if(offered, [](std::uint64_t song) { return song > 70; }) == 0);
    const Course course = *courseOfRank(4, songs, {});
    for (const CourseMap& each : course.maps) CHECK(each.map.value / 100 <= 70);
}
