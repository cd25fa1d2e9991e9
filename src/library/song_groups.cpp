#include "library/song_groups.h"

#include <algorithm>
#include <utility>

#include "base/prefetch.h"

namespace koolkey {

SongGrouper::SongGrouper(SongGrouping grouping, const SongList& songs, const Inputs& inputs) {
    if (grouping == SongGrouping::None) return;
    groups_.reserve(songs.mapCount());
    starts_.reserve(songs.mapCount() + 1);
    switch (grouping) {
        case SongGrouping::Collection:
        case SongGrouping::Pack:
            useCollections(songs, inputs.collections, grouping == SongGrouping::Pack);
            break;
        case SongGrouping::Source: useSources(songs, inputs.importedRoot); break;
        case SongGrouping::Difficulty: useDifficulties(songs, inputs.rate); break;
        case SongGrouping::Grade: useGrades(songs, *inputs.records); break;
        case SongGrouping::None: break;
    }
}

void SongGrouper::addNextMap(std::size_t group) {
    groups_.push_back(static_cast<std::uint32_t>(group));
    starts_.push_back(static_cast<std::uint32_t>(groups_.size()));
}

void SongGrouper::useCollections(const SongList& songs, const std::vector<const Collection*>& collections,
                                 bool onlyPacks) {
    std::vector<std::pair<MapNumber, std::uint32_t>> members;
    std::vector<std::uint32_t> counts(songs.mapCount());
    for (const Collection* collection : collections) {
        if (onlyPacks && !collection->isPack) continue;
        for (const MapKey key : collection->maps) {
            const std::optional<MapNumber> map = songs.numberOf(key);
            if (!map) continue;
            members.emplace_back(*map, static_cast<std::uint32_t>(names_.size()));
            ++counts[*map];
        }
        names_.push_back(collection->name + (collection->game.empty() ? "" : "  ·  " + collection->game));
    }
    for (const std::uint32_t count : counts) starts_.push_back(starts_.back() + std::max(count, 1U));
    groups_.assign(starts_.back(), static_cast<std::uint32_t>(names_.size()));
    names_.emplace_back(onlyPacks ? "In no pack" : "In no collection");
    for (const auto& [map, group] : members) groups_[starts_[map] + --counts[map]] = group;
}

void SongGrouper::useSources(const SongList& songs, const std::string& importedRoot) {
    std::map<const SongSource*, std::string> labels;
    for (const SharedSet& set : songs.sets()) {
        const auto [entry, isNew] = labels.try_emplace(set->source.get());
        if (!isNew) continue;
        const std::string root = set->source->root();
        entry->second =
            root == importedRoot ? "Imported" : (set->source->game().empty() ? root : set->source->game());
        names_.push_back(entry->second);
    }
    std::ranges::sort(names_);
    for (const SharedSet& set : songs.sets()) {
        const std::size_t group =
            std::ranges::lower_bound(names_, labels[set->source.get()]) - names_.begin();
        for (std::size_t map = 0; map < set->maps.size(); ++map) addNextMap(group);
    }
}

void SongGrouper::useDifficulties(const SongList& songs, Rate rate) {
    constexpr int kMostStars = 8;
    names_.emplace_back("Under 1 star");
    for (int stars = 1; stars < kMostStars; ++stars)
        names_.push_back(std::to_string(stars) + " to " + std::to_string(stars + 1) + " stars");
    names_.push_back(std::to_string(kMostStars) + " stars and more");
    for (MapNumber map = 0; map < songs.mapCount(); ++map) {
        // As the stars are shown: 2.996 is 3.00.
        addNextMap(static_cast<std::size_t>(
            std::clamp<double>(songs.figuresOf(map).stars(rate) + 0.005, 0, kMostStars)));
    }
}

void SongGrouper::useGrades(const SongList& songs, const NumberedRecords& records) {
    for (int grade = 0; grade <= static_cast<int>(Grade::D); ++grade)
        names_.push_back("Grade " + std::string(gradeName(static_cast<Grade>(grade))));
    names_.emplace_back("No grade yet");
    for (MapNumber map = 0; map < songs.mapCount(); ++map) {
        const std::optional<Grade> grade = records.of(map).grade;
        addNextMap(grade ? static_cast<std::size_t>(*grade) : names_.size() - 1);
    }
}

// With each group that each map is in, the map's set, and its place in that.
template <class Visit>
void SongGrouper::forEachMember(const FoundSongs& found, Visit visit) const {
    constexpr std::size_t kAhead = 4;
    const std::span<const FoundSet> sets = found.sets;
    for (std::size_t index = 0; index < sets.size(); ++index) {
        // Sorted sets jump about in these tables, of which each leads to the next.
        if (index + 3 * kAhead < sets.size()) {
            prefetch(static_cast<const void*>(sets[index + 3 * kAhead].maps.data()));
            prefetch(sets[index + 3 * kAhead].numbers);
            prefetch(&starts_[*sets[index + 2 * kAhead].numbers]);
            prefetch(&groups_[starts_[*sets[index + kAhead].numbers]]);
        }
        const FoundSet& set = sets[index];
        for (std::size_t i = 0; i < set.maps.size(); ++i) {
            const MapNumber map = set.numbers[i];
            for (std::uint32_t at = starts_[map]; at < starts_[map + 1]; ++at) visit(groups_[at], set, i);
        }
    }
}

// Counts first, so that each map is then put straight into its place.
GroupedSongs SongGrouper::group(FoundSongs found) const {
    if (names_.empty()) return {std::move(found), {}};
    struct Tally {
        int sets = 0;
        int maps = 0;
        const SongSet* lastSet = nullptr;
    };
    std::vector<Tally> tallies(names_.size());
    forEachMember(found, [&](std::uint32_t group, const FoundSet& set, std::size_t) {
        Tally& tally = tallies[group];
        tally = {tally.sets + (tally.lastSet == set.set ? 0 : 1), tally.maps + 1, set.set};
    });

    // From here on, a tally also counts the groups before it.
    std::vector<GroupedSongs::Group> groups;
    Tally before;
    for (std::size_t group = 0; group < tallies.size(); ++group) {
        const Tally own = std::exchange(tallies[group], before);
        if (own.sets > 0) groups.push_back({names_[group], before.sets, own.sets, own.maps});
        before = {before.sets + own.sets, before.maps + own.maps};
    }
    GroupedSongs grouped{FoundSongs(before.maps), std::move(groups)};
    grouped.sets.resize(before.sets);
    forEachMember(found, [&](std::uint32_t group, const FoundSet& set, std::size_t i) {
        Tally& tally = tallies[group];
        if (std::exchange(tally.lastSet, set.set) != set.set)
            grouped.sets[tally.sets++] = {
                set.set, {&grouped.maps[tally.maps], std::size_t{0}}, &grouped.numbers[tally.maps]};
        std::span<const MapInfo* const>& maps = grouped.sets[tally.sets - 1].maps;
        maps = {maps.data(), maps.size() + 1};
        grouped.maps[tally.maps] = set.maps[i];
        grouped.numbers[tally.maps++] = set.numbers[i];
    });
    return grouped;
}

}  // namespace koolkey
