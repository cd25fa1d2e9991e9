#include "library/song_search.h"

#include <algorithm>

#include "base/text.h"
#include "search_terms.h"

namespace koolkey {
namespace {

// From 1 for D to 6 for SS.
double meritOf(Grade grade) {
    return 1 + static_cast<int>(Grade::D) - static_cast<int>(grade);
}

// Its main pattern, or one that makes up a third of it.
bool isOfPattern(const MapFigures& map, const PerPattern<bool>& wanted) {
    return std::ranges::any_of(kPatterns, [&](Pattern pattern) {
        return wanted[patternIndex(pattern)] && (map.pattern == pattern || map.patternShare(pattern) >= 0.33);
    });
}

// By number: whether the query's collection and its exclusions let the map be listed.
SearchTable<std::uint8_t> listableMaps(const SongList& songs, const SongQuery& query) {
    SearchTable<std::uint8_t> listable(songs.mapCount(), query.collection ? 0 : 1);
    const auto mark = [&](std::span<const MapKey> keys, std::uint8_t value) {
        for (const MapKey key : keys) {
            if (const std::optional<MapNumber> map = songs.numberOf(key)) listable[*map] = value;
        }
    };
    if (query.collection) mark(query.collection->maps, 1);
    mark(query.without, 0);
    return listable;
}

class SongSearch {
public:
    SongSearch(const SongList& songs, const SongQuery& query)
        : songs_(songs), query_(query), terms_(parseSearchTerms(query.text)) {}

    FoundSongs run() {
        const SearchTable<std::uint8_t> listable = listableMaps(songs_, query_);
        FoundSongs found(songs_.mapCount());
        found.sets.reserve(songs_.sets().size());
        SearchTable<SortedSet> order;
        std::size_t count = 0;
        for (const SongList::Outline& set : songs_.outlines()) {
            if (!mayHaveWords(set)) continue;
            if (query_.favourites != nullptr && !query_.favourites->contains(set.set->key)) continue;
            const std::size_t first = count;
            for (MapNumber map = set.firstMap; const MapInfo& info : set.maps) {
                if (listable[map] != 0 && matches(map)) {
                    found.maps[count] = &info;
                    found.numbers[count++] = map;
                }
                ++map;
            }
            if (count == first) continue;
            if (query_.order != SongOrder::Title)
                order.push_back({sortFigure(set, {&found.numbers[first], count - first}), found.sets.size()});
            found.sets.push_back({set.set, {&found.maps[first], count - first}, &found.numbers[first]});
        }
        if (!order.empty()) found.sets = sorted(found.sets, order);
        return found;
    }

private:
    struct SortedSet {
        double figure = 0;
        std::size_t place = 0;
    };

    static SearchTable<FoundSet> sorted(std::span<const FoundSet> sets, std::span<SortedSet> order) {
        std::ranges::stable_sort(order,
                                 [](const SortedSet& a, const SortedSet& b) { return a.figure < b.figure; });
        SearchTable<FoundSet> result;
        result.reserve(sets.size());
        for (const SortedSet& set : order) result.push_back(sets[set.place]);
        return result;
    }

    const PlayRecords::Record& recordOf(MapNumber map) const {
        static const PlayRecords::Record none;
        return query_.records ? query_.records->of(map) : none;
    }

    // Leaves in `lacking_` the words that a map of the set must have in its own name.
    bool mayHaveWords(const SongList::Outline& set) {
        lacking_.clear();
        for (const std::string& word : terms_.words) {
            if (containsText(set.words, word)) continue;
            if (!containsText(set.versions, word)) return false;
            lacking_.push_back(word);
        }
        return true;
    }

    bool matches(MapNumber map) const {
        for (const std::string_view word : lacking_) {
            if (!containsText(songs_.foldedVersionOf(map), word)) return false;
        }
        for (const MapFilter& filter : terms_.filters) {
            const double figure = shownFigure(map, filter);
            if (std::isnan(figure) || figure < filter.least || figure >= filter.beyond) return false;
        }
        return terms_.patterns.empty() ||
               std::ranges::all_of(terms_.patterns, [&](const PerPattern<bool>& wanted) {
                   return isOfPattern(songs_.figuresOf(map), wanted);
               });
    }

    // Rounded as song select shows it, so that a filter agrees with what the player sees. NaN passes no
    // filter.
    double shownFigure(MapNumber number, const MapFilter& filter) const {
        const MapFigures& map = songs_.figuresOf(number);
        switch (filter.figure) {
            case MapFigure::Stars: return std::floor(map.stars(query_.rate) * 100 + 0.5) / 100;
            case MapFigure::Rating: return std::floor(map.rating(query_.rate) * 10 + 0.5) / 10;
            case MapFigure::Bpm: return std::floor(map.bpm * query_.rate.factor() + 0.5);
            case MapFigure::Length: return std::floor(map.lengthMs / query_.rate.factor() / 1000);
            case MapFigure::Holds: return std::floor(map.holdPercent() + 0.5);
            case MapFigure::PatternShare: return map.patternPercents[patternIndex(filter.pattern)];
            case MapFigure::Plays: return recordOf(number).plays;
            case MapFigure::Grade: break;
        }
        const std::optional<Grade> grade = recordOf(number).grade;
        return grade ? meritOf(*grade) : std::nan("");
    }

    // Lowest first. A set goes by its easiest matching map, or by what its matching maps come to together.
    double sortFigure(const SongList::Outline& set, std::span<const MapNumber> maps) const {
        const SongOrder order = query_.order;
        const MapFigures& easiest = songs_.figuresOf(maps.front());
        if (order == SongOrder::Artist) return set.placeByArtist;
        if (order == SongOrder::Stars) return easiest.stars(query_.rate);
        if (order == SongOrder::Length) return easiest.lengthMs;
        if (order == SongOrder::Bpm) return easiest.bpm;
        double least = order == SongOrder::Rating || order == SongOrder::Newest ? HUGE_VAL : 0;
        for (const MapNumber map : maps) {
            least =
                order == SongOrder::PlayCount ? least - recordOf(map).plays : std::min(least, ownFigure(map));
        }
        return least;
    }

    // For the orders in which a set goes by whichever of its maps comes first.
    double ownFigure(MapNumber map) const {
        if (query_.order == SongOrder::Rating) return songs_.figuresOf(map).indexedRating;
        if (query_.order == SongOrder::Newest) return -static_cast<double>(songs_.figuresOf(map).added);
        const PlayRecords::Record& record = recordOf(map);
        if (query_.order == SongOrder::LastPlayed) return -static_cast<double>(record.lastPlayed);
        return record.grade ? -meritOf(*record.grade) : 0;
    }

    const SongList& songs_;
    const SongQuery& query_;
    SearchTerms terms_;
    std::vector<std::string_view> lacking_;
};

}  // namespace

FoundSongs::FoundSongs(std::size_t mostMaps) : maps(mostMaps), numbers(mostMaps) {}

FoundSongs searchSongs(const SongList& songs, const SongQuery& query) {
    return SongSearch(songs, query).run();
}

std::string problemWithSearch(std::string_view text) {
    return parseSearchTerms(text).problem;
}

}  // namespace koolkey
