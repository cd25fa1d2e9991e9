#include "library/song_list.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "base/text.h"
#include "chart/rating.h"

namespace koolkey {
namespace {

// The indices of the sets, in the order of one of their texts. Equal ones keep their order.
std::vector<std::uint32_t> orderByText(const std::vector<SharedSet>& sets, std::string SongSet::* text) {
    std::vector<std::string> folded;
    folded.reserve(sets.size());
    for (const SharedSet& set : sets) folded.push_back(foldCase((*set).*text));
    std::vector<std::uint32_t> order(sets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order,
                             [&folded](std::uint32_t a, std::uint32_t b) { return folded[a] < folded[b]; });
    return order;
}

std::size_t mapsIn(const std::vector<SharedSet>& sets) {
    std::size_t count = 0;
    for (const SharedSet& set : sets) count += set->maps.size();
    return count;
}

std::vector<SharedSet> withoutDuplicateMaps(const std::vector<SharedSet>& sets, LeftOut& duplicates,
                                            std::map<Md5, MapKey>& digests) {
    MapKeyIndex places(mapsIn(sets));  // In `best`.
    std::vector<const MapInfo*> best;
    std::unordered_set<const MapInfo*> beaten;
    for (const SharedSet& set : sets) {
        for (const MapInfo& map : set->maps) {
            if (const std::optional<std::size_t> place = places.find(map.key)) {
                const MapInfo*& rival = best[*place];
                beaten.insert(map.hasMusic && !rival->hasMusic ? std::exchange(rival, &map) : &map);
            } else {
                places.add(map.key, best.size());
                best.push_back(&map);
            }
        }
    }
    if (beaten.empty()) return sets;
    std::vector<SharedSet> kept;
    std::vector<const MapInfo*> fresh;
    for (const SharedSet& set : sets) {
        fresh.clear();
        for (const MapInfo& map : set->maps) {
            if (beaten.contains(&map)) {
                duplicates.add(set->folder, map.file);
                if (map.md5 != Md5{}) digests.emplace(map.md5, map.key);
            } else {
                fresh.push_back(&map);
            }
        }
        if (fresh.size() == set->maps.size()) {
            kept.push_back(set);
        } else if (!fresh.empty()) {
            auto rest = std::make_shared<SongSet>(*set);
            rest->maps.clear();
            for (const MapInfo* map : fresh) rest->maps.push_back(*map);
            kept.push_back(std::move(rest));
        }
    }
    return kept;
}

}  // namespace

double MapFigures::stars(Rate rate) const {
    std::size_t above = 1;
    while (above + 1 < kIndexedRates.size() && kIndexedRates[above] < rate) ++above;
    const int slower = kIndexedRates[above - 1].percent;
    const double share = static_cast<double>(rate.percent - slower) / (kIndexedRates[above].percent - slower);
    return indexedStars[above - 1] * (1 - share) + indexedStars[above] * share;
}

double MapFigures::rating(Rate rate) const {
    return ratingAtRate(indexedRating, rate);
}

double MapFigures::holdPercent() const {
    return holds == 0 ? 0 : 100.0 * holds / (taps + holds);
}

void LeftOut::add(const std::string& folder, const std::string& file) {
    ++count;
    if (files.size() < kMostNamedLeftOut) files.push_back(folder + file);
}

SongList::SongList(const std::vector<SharedSet>& sets, std::vector<LeftOut> leftOut,
                   std::vector<Collection> collections)
    : leftOut_(std::move(leftOut)), collections_(std::move(collections)) {
    LeftOut duplicates{"The same map is listed from another file."};
    std::vector<SharedSet> unique = withoutDuplicateMaps(sets, duplicates, unlistedCopies_);
    if (duplicates.count > 0) leftOut_.push_back(std::move(duplicates));
    std::ranges::stable_sort(leftOut_, std::ranges::greater{}, &LeftOut::count);

    for (const std::uint32_t index : orderByText(unique, &SongSet::title))
        sets_.push_back(std::move(unique[index]));
    outlineSets();
}

void SongList::outlineSets() {
    std::size_t textBytes = 0;
    for (const SharedSet& set : sets_) {
        textBytes += set->words.size();
        for (const MapInfo& map : set->maps) textBytes += map.foldedVersion.size() + 1;
    }
    // With all the room that it needs, it never moves.
    texts_.reserve(textBytes);
    const std::size_t maps = mapsIn(sets_);
    figures_.reserve(maps);
    versions_.reserve(maps);
    numbers_ = MapKeyIndex(maps);
    outlines_.reserve(sets_.size());
    const auto textFrom = [this](std::size_t start) { return std::string_view(texts_).substr(start); };
    for (const SharedSet& set : sets_) {
        Outline& outline =
            outlines_.emplace_back(Outline{set.get(), set->maps, static_cast<MapNumber>(mapCount())});
        texts_ += set->words;
        outline.words = textFrom(texts_.size() - set->words.size());
        const std::size_t start = texts_.size();
        for (const MapInfo& map : set->maps) {
            numbers_.add(map.key, mapCount());
            figures_.push_back(map);
            texts_ += map.foldedVersion;
            versions_.push_back(textFrom(texts_.size() - map.foldedVersion.size()));
            texts_ += ' ';
        }
        outline.versions = textFrom(start);
    }
    std::uint32_t place = 0;
    for (const std::uint32_t set : orderByText(sets_, &SongSet::artist))
        outlines_[set].placeByArtist = place++;
}

std::size_t SongList::mapCount(std::string_view root) const {
    std::size_t count = 0;
    for (const SharedSet& set : sets_) {
        if (set->folder.starts_with(root)) count += set->maps.size();
    }
    return count;
}

std::optional<SongList::Place> SongList::findByMd5(const Md5& md5) const {
    if (md5 == Md5{}) return std::nullopt;
    for (const SharedSet& set : sets_) {
        const auto map = std::ranges::find(set->maps, md5, &MapInfo::md5);
        if (map != set->maps.end()) return Place{set, &*map};
    }
    const auto copy = unlistedCopies_.find(md5);
    return copy == unlistedCopies_.end() ? std::nullopt : find(copy->second);
}

std::optional<MapNumber> SongList::numberOf(MapKey key) const {
    const std::optional<std::size_t> number = numbers_.find(key);
    return number ? std::optional(static_cast<MapNumber>(*number)) : std::nullopt;
}

std::optional<SongList::Place> SongList::find(MapKey key) const {
    const std::optional<MapNumber> map = numberOf(key);
    if (!map) return std::nullopt;
    const auto set = std::ranges::upper_bound(outlines_, *map, {}, &Outline::firstMap) - 1;
    return Place{sets_[set - outlines_.begin()], &set->maps[*map - set->firstMap]};
}

}  // namespace koolkey
