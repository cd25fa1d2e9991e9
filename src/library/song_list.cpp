#include "library/song_list.h"

#include <numeric>
#include <span>
#include <unordered_set>

#include "base/text.h"
#include "chart/generated.h"
#include "chart/rating.h"
#include "chart/set_sounds.h"
#include "library/chosen_names.h"
#include "library/music_link.h"

namespace koolkey {
namespace {

// The indices of the sets, in the order of one of their texts. Equal ones keep their order.
std::vector<std::uint32_t> orderByText(const std::vector<SharedSet>& sets, std::string SongSet::* text) {
    std::vector<std::string> folded;
    folded.reserve(sets.size());
    for (const SharedSet& set : sets) folded.push_back(foldCase(composed((*set).*text)));
    std::vector<std::uint32_t> order(sets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order,
                             [&folded](std::uint32_t a, std::uint32_t b) { return folded[a] < folded[b]; });
    return order;
}

// Maps with equal keys keep their order.
std::vector<KeyedMap> mapsByKey(const std::vector<SharedSet>& sets) {
    std::vector<KeyedMap> maps;
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        for (std::uint32_t map = 0; const MapInfo& each : sets[set]->maps)
            maps.push_back({each.key, set, map++});
    }
    std::ranges::sort(maps, {}, [](const KeyedMap& each) {
        return std::pair(each.key.value, std::uint64_t{each.set} << 32 | each.map);
    });
    return maps;
}

std::vector<SharedSet> withoutDuplicateMaps(const std::vector<SharedSet>& sets,
                                            std::span<const KeyedMap> byKey, SkippedFiles& duplicates,
                                            std::map<Md5, MapKey>& digests) {
    const auto mapAt = [&](std::size_t i) { return &sets[byKey[i].set]->maps[byKey[i].map]; };
    std::unordered_set<const MapInfo*> beaten;
    for (std::size_t best = 0, i = 1; i < byKey.size(); ++i) {
        if (byKey[i].key != byKey[best].key) {
            best = i;
        } else {
            beaten.insert(
                mapAt(mapAt(i)->hasMusic() && !mapAt(best)->hasMusic() ? std::exchange(best, i) : i));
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

double MapInfo::stars(Rate rate) const {
    if (rate == Rate{}) return indexedStars;
    if (knowsStarsAt(rate))
        return starsAtRates[static_cast<std::size_t>((rate.percent - Rate::kSlowest) / Rate::kStep)];
    // A note's strain has a part that does not grow with the speed.
    return indexedStars * (0.25 + 0.75 * rate.factor());
}

double MapInfo::rating(Rate rate) const {
    return ratingAtRate(indexedRating, rate);
}

double MapInfo::holdPercent() const {
    return holds == 0 ? 0 : 100.0 * holds / (taps + holds);
}

bool SongSet::generated() const {
    return unmade() || (creator == kGeneratedCreator && containsText(words, kGeneratedTag));
}

Folder SongSet::open() const {
    if (isMusicFile()) return openMusicFile(*this);
    return lender ? withLentMusic(source->open(folder), *this) : source->open(folder);
}

Result<SharedMap> SongSet::load(const MapInfo& map, IfEdited edited) const {
    if (unmade()) return Error{msg("music.not_made")};
    Result<SharedMap> loaded = loadMap(chartInSet(open(), map.file, map.chart));
    if (!loaded) return loaded;
    if ((*loaded)->key != map.key && edited == IfEdited::Refuse)
        return named(map.file, Error{msg("map.changed")});
    if (lender && (*loaded)->music == 0) return Error{msg("music.has_moved", titleUnicode), true};
    const std::optional<ChosenNames> names =
        ChosenNames::read((*loaded)->folder.find(ChosenNames::kFileName));
    if (!names) return loaded;
    LoadedMap renamed = **loaded;
    names->applyTo(renamed.chart.info);
    return std::make_shared<const LoadedMap>(std::move(renamed));
}

void SkippedFiles::add(const std::string& folder, const std::string& file) {
    ++count;
    if (files.size() < kMostNamedSkipped) files.push_back(folder + file);
}

SongList::SongList(const std::vector<SharedSet>& sets, std::vector<SkippedFiles> skipped,
                   std::vector<Collection> collections)
    : places_(mapsByKey(sets)), skipped_(std::move(skipped)), collections_(std::move(collections)) {
    SkippedFiles duplicates{msg("refusal.duplicate")};
    std::vector<SharedSet> unique = withoutDuplicateMaps(sets, places_, duplicates, unlistedCopies_);
    if (duplicates.count > 0) {
        skipped_.push_back(std::move(duplicates));
        places_ = mapsByKey(unique);
    }
    std::ranges::stable_sort(skipped_, std::ranges::greater{}, &SkippedFiles::count);

    std::vector<std::uint32_t> placesByTitle(unique.size());
    for (std::uint32_t place = 0; const std::uint32_t set : orderByText(unique, &SongSet::title)) {
        placesByTitle[set] = place++;
        sets_.push_back(std::move(unique[set]));
    }
    for (KeyedMap& each : places_) each.set = placesByTitle[each.set];
    placesByArtist_.resize(sets_.size());
    for (std::uint32_t place = 0; const std::uint32_t set : orderByText(sets_, &SongSet::artist)) {
        placesByArtist_[set] = place++;
        if (sets_[set]->unmade()) ++unmade_;
    }
}

std::size_t SongList::mapCount(std::string_view root) const {
    std::size_t count = 0;
    for (const SharedSet& set : sets_) {
        if (!set->unmade() &&
            (set->folder.starts_with(root) || (set->lender && set->lender->folder.starts_with(root))))
            count += set->maps.size();
    }
    return count;
}

std::size_t SongList::unmadeCount(std::string_view root) const {
    if (root.empty() || unmade_ == 0) return unmade_;
    return std::ranges::count_if(
        sets_, [root](const SharedSet& set) { return set->unmade() && set->folder.starts_with(root); });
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

std::optional<SongList::Place> SongList::find(MapKey key) const {
    const auto found = std::ranges::lower_bound(places_, key, {}, &KeyedMap::key);
    if (found == places_.end() || found->key != key) return std::nullopt;
    return Place{sets_[found->set], &sets_[found->set]->maps[found->map]};
}

}  // namespace koolkey
