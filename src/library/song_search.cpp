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
bool isOfPattern(const MapInfo& map, const PerPattern<bool>& wanted) {
    return std::ranges::any_of(kPatterns, [&](Pattern pattern) {
        return wanted[patternIndex(pattern)] && (map.pattern == pattern || map.patternShare(pattern) >= 0.33);
    });
}

class SongSearch {
public:
    SongSearch(const SongList& songs, const SongQuery& query)
        : songs_(songs), query_(query), terms_(parseSearchTerms(query.text)) {}

    FoundSongs run() {
        const bool hidesGenerated =
            !query_.withGenerated &&
            std::ranges::count(terms_.filters, MapFigure::Generated, &MapFilter::figure) == 0;
        FoundSongs found{.maps =
                             std::make_unique<const MapInfo*[]>(songs_.mapCount() + songs_.unmadeCount())};
        std::vector<std::pair<std::pair<bool, double>, FoundSet>> ranked;
        ranked.reserve(songs_.sets().size());
        const MapInfo** end = found.maps.get();
        for (std::size_t index = 0; index < songs_.sets().size(); ++index) {
            const SongSet& set = *songs_.sets()[index];
            if (query_.favourites && !query_.favourites->contains(set.key)) continue;
            if (hidesGenerated && set.generated()) continue;
            // A word that the set lacks must be in the map's own name.
            lacking_.clear();
            for (const std::string& word : terms_.words) {
                if (!containsText(set.words, word)) lacking_.push_back(word);
            }
            const MapInfo** const first = end;
            for (const MapInfo& map : set.maps) {
                if (matches(set, map)) *end++ = &map;
            }
            const std::span maps(first, end);
            if (maps.empty()) continue;
            const double figure = sortFigure(index, maps);
            if (!query_.inStars && !std::ranges::is_sorted(maps, {}, &MapInfo::indexedRating))
                std::ranges::stable_sort(maps, {}, &MapInfo::indexedRating);
            if (!set.unmade()) found.mapCount += maps.size();
            ranked.emplace_back(std::pair(set.unmade(), figure), FoundSet{&set, maps});
        }
        std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
        found.sets.reserve(ranked.size());
        for (const auto& each : ranked) found.sets.push_back(each.second);
        return found;
    }

private:
    bool matches(const SongSet& set, const MapInfo& map) const {
        for (const std::string_view word : lacking_) {
            if (!containsText(map.foldedVersion, word)) return false;
        }
        if (query_.only && !query_.only->contains(map.key)) return false;
        if (query_.without && query_.without->contains(map.key)) return false;
        for (const MapFilter& filter : terms_.filters) {
            const double figure = shownFigure(set, map, filter);
            if (std::isnan(figure) || figure < filter.least || figure >= filter.beyond) return false;
        }
        if (set.unmade()) return terms_.patterns.empty();
        return std::ranges::all_of(terms_.patterns,
                                   [&](const PerPattern<bool>& wanted) { return isOfPattern(map, wanted); });
    }

    // Rounded as song select shows it, so that a filter agrees with what the player sees. NaN passes no
    // filter.
    double shownFigure(const SongSet& set, const MapInfo& map, const MapFilter& filter) const {
        const bool knownOfAll = filter.figure == MapFigure::Plays || filter.figure == MapFigure::Generated ||
                                (filter.figure == MapFigure::Length && map.lengthMs > 0);
        if (set.unmade() && !knownOfAll) return std::nan("");
        switch (filter.figure) {
            case MapFigure::Generated: return set.generated() ? 1 : 0;
            case MapFigure::Stars: return std::floor(map.stars(query_.rate) * 100 + 0.5) / 100;
            case MapFigure::Rating: return std::floor(map.rating(query_.rate) * 10 + 0.5) / 10;
            case MapFigure::Bpm: return std::floor(map.bpm * query_.rate.factor() + 0.5);
            case MapFigure::Length: return std::floor(map.lengthMs / query_.rate.factor() / 1000);
            case MapFigure::Holds: return std::floor(map.holdPercent() + 0.5);
            case MapFigure::PatternShare: return map.patternPercents[patternIndex(filter.pattern)];
            case MapFigure::Plays: return query_.statsOf(map.key).plays;
            case MapFigure::Grade: break;
        }
        const std::optional<Grade> grade = query_.statsOf(map.key).grade;
        return grade ? meritOf(*grade) : std::nan("");
    }

    // Lowest first. A set goes by its easiest matching map, or by what its matching maps come to together.
    double sortFigure(std::size_t set, std::span<const MapInfo* const> maps) const {
        const SongOrder order = query_.order;
        const MapInfo& easiest = *maps.front();
        if (order == SongOrder::Title) return 0;
        if (order == SongOrder::Artist) return songs_.placeByArtist(set);
        if (order == SongOrder::Stars) return easiest.stars(query_.rate);
        if (order == SongOrder::Length) return easiest.lengthMs;
        if (order == SongOrder::Bpm) return easiest.bpm;
        double least = order == SongOrder::Rating || order == SongOrder::Newest ? HUGE_VAL : 0;
        for (const MapInfo* map : maps) {
            least = order == SongOrder::PlayCount ? least - query_.statsOf(map->key).plays
                                                  : std::min(least, ownFigure(*map));
        }
        return least;
    }

    // For the orders in which a set goes by whichever of its maps comes first.
    double ownFigure(const MapInfo& map) const {
        if (query_.order == SongOrder::Rating) return map.indexedRating;
        if (query_.order == SongOrder::Newest) return -static_cast<double>(map.added);
        const PlayStats record = query_.statsOf(map.key);
        if (query_.order == SongOrder::LastPlayed) return -static_cast<double>(record.lastPlayed);
        return record.grade ? -meritOf(*record.grade) : 0;
    }

    const SongList& songs_;
    const SongQuery& query_;
    SearchTerms terms_;
    std::vector<std::string_view> lacking_;
};

}  // namespace

FoundSongs searchSongs(const SongList& songs, const SongQuery& query) {
    return SongSearch(songs, query).run();
}

bool searchFiltersByStars(std::string_view text) {
    return std::ranges::count(parseSearchTerms(text).filters, MapFigure::Stars, &MapFilter::figure) > 0;
}

std::string problemWithSearch(std::string_view text) {
    return parseSearchTerms(text).problem.translated();
}

}  // namespace koolkey
