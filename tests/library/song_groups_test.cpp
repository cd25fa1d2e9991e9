#include "library/song_groups.h"

#include <algorithm>
#include <random>

#include "support/harness.h"

using namespace koolkey;

namespace {

// Keys count from 1. Those past the last map are in collections and records, but not in the list.
struct RandomLibrary {
    std::shared_ptr<const SongList> songs;
    std::map<MapKey, PlayStats> stats;
    std::vector<Collection> collections{{"A"}, {"B"}, {"C"}};
    std::set<MapKey> hidden;

    explicit RandomLibrary(std::mt19937& random) {
        std::vector<SharedSet> sets;
        std::uint64_t key = 0;
        for (auto left = random() % 40; left > 0; --left) {
            SongSet set{.title = std::to_string(random() % 30), .artist = std::to_string(random() % 9)};
            set.words = random() % 2 == 0 ? "red" : "blue";
            set.maps.resize(1 + random() % 4);
            for (MapInfo& map : set.maps) {
                map.key = {++key};
                map.foldedVersion = random() % 3 == 0 ? "red" : "";
                map.indexedStars = static_cast<float>(random() % 3) + 0.5F;
                map.added = static_cast<std::int64_t>(random() % 20);
            }
            sets.push_back(std::make_shared<SongSet>(set));
        }
        songs = std::make_shared<SongList>(sets, std::vector<SkippedFiles>{});
        for (key += 5; key > 0; --key) {
            for (Collection& collection : collections) {
                if (random() % 3 == 0) collection.maps.insert(collection.maps.begin(), {key});
            }
            if (random() % 9 == 0) hidden.insert({key});
            const auto date = static_cast<std::int64_t>(random() % 20);
            const auto plays = static_cast<int>(random() % 3);
            stats[{key}] = plays > 0 ? PlayStats{date, plays, Grade::SS} : PlayStats();
        }
    }

    bool isIn(const MapInfo& map, SongGrouping grouping, const std::string& group) const {
        if (grouping == SongGrouping::Grade) return (group == "Grade SS") == (stats.at(map.key).plays > 0);
        if (grouping == SongGrouping::Difficulty)
            return static_cast<int>(map.stars()) == (group == "Under 1 star" ? 0 : group.front() - '0');
        const auto holds = [&](const Collection& each) { return std::ranges::count(each.maps, map.key) > 0; };
        return group.size() == 1 ? holds(collections[group.front() - 'A'])
                                 : std::ranges::none_of(collections, holds);
    }

    // The maps with "red", set by set, found the slow way.
    std::vector<std::vector<const MapInfo*>> plainSearch(SongOrder order) const {
        std::multimap<std::pair<double, std::string>, std::vector<const MapInfo*>> sorted;
        for (const SharedSet& set : songs->sets()) {
            std::vector<const MapInfo*> maps;
            double most = 0;
            for (const MapInfo& map : set->maps) {
                if (set->words != "red" && map.foldedVersion != "red") continue;
                if (std::ranges::count(hidden, map.key) > 0) continue;
                maps.push_back(&map);
                const PlayStats record = stats.at(map.key);
                if (order == SongOrder::Stars) most = -maps.front()->stars();
                if (order == SongOrder::PlayCount) most += record.plays;
                if (order == SongOrder::Newest) most = std::max(most, static_cast<double>(map.added));
                if (order == SongOrder::LastPlayed)
                    most = std::max(most, static_cast<double>(record.lastPlayed));
            }
            sorted.emplace(std::pair(-most, order == SongOrder::Artist ? set->artist : ""), maps);
        }
        std::vector<std::vector<const MapInfo*>> sets;
        for (const auto& entry : sorted) sets.push_back(entry.second);
        return sets;
    }
};

void checkGroups(const RandomLibrary& library, SongOrder order, SongGrouping grouping,
                 const std::vector<std::string>& names) {
    const SongList& songs = *library.songs;
    const SongQuery query{
        .text = "red", .order = order, .without = &library.hidden, .statsOf = [&](MapKey map) {
            return library.stats.at(map);
        }};
    GroupingQuery by{grouping};
    for (const Collection& collection : library.collections) by.collections.push_back(&collection);
    const GroupedSongs found = groupSongs(searchSongs(songs, query), query, by);
    std::size_t groups = 0;
    int sets = 0;
    for (const std::string& name : names) {
        const int first = sets;
        std::size_t maps = 0;
        for (std::vector<const MapInfo*> expected : library.plainSearch(order)) {
            std::erase_if(expected, [&](const MapInfo* map) { return !library.isIn(*map, grouping, name); });
            if (expected.empty()) continue;
            REQUIRE(sets < std::ssize(found.sets));
            const FoundSet& set = found.sets[sets++];
            REQUIRE(std::ranges::equal(set.maps, expected));
            const auto place = songs.find(expected.back()->key);
            CHECK(place && place->set.get() == set.set && place->map == expected.back());
            maps += expected.size();
        }
        if (maps == 0) continue;
        REQUIRE(groups < found.groups.size());
        const GroupedSongs::Group& group = found.groups[groups++];
        CHECK(group.name == name && group.first == first && group.count == sets - first);
        CHECK_EQ(group.maps, maps);
    }
    CHECK(groups == found.groups.size() && sets == std::ssize(found.sets));
}

}  // namespace

TEST("groups: a search in any order and grouping lists what going through every map does") {
    std::mt19937 random(5);
    for (int round = 0; round < 25; ++round) {
        const RandomLibrary library(random);
        for (const SongOrder order : {SongOrder::Title, SongOrder::Artist, SongOrder::Stars,
                                      SongOrder::Newest, SongOrder::LastPlayed, SongOrder::PlayCount}) {
            checkGroups(library, order, SongGrouping::Collection, {"A", "B", "C", "Not in a collection"});
            checkGroups(library, order, SongGrouping::Difficulty,
                        {"Under 1 star", "1 to 2 stars", "2 to 3 stars"});
            checkGroups(library, order, SongGrouping::Grade, {"Grade SS", "No grade yet"});
        }
    }
}
