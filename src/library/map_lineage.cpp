#include "library/map_lineage.h"

#include <algorithm>
#include <tuple>

#include "base/hash.h"
#include "chart/generated.h"

namespace koolkey {
namespace {

std::uint64_t hashOfText(std::string_view text) {
    return Hash().add(text).value();
}

MapKey linkOf(const std::unordered_map<MapKey, MapKey>& links, MapKey key) {
    const auto found = links.find(key);
    return found == links.end() ? key : found->second;
}

// Only a map that has gone from the list can have become one with other notes or other names.
bool isVersionOf(const MapSighting& map, const MapSighting& old, bool oldHasGone) {
    const bool notes = map.notes == old.notes;
    const bool music = map.music == old.music && map.music != 0;
    const bool folder = map.folder == old.folder;
    const bool names = map.names == old.names;
    if (!oldHasGone) return notes && names;
    const bool place = folder && map.file == old.file;
    const bool song = names ? notes || music || folder || map.anonymous == 0
                            : (place || (notes && folder) || (music && (notes || folder)));
    return song && (notes || place || map.version == old.version);
}

auto likeness(const MapSighting& a, const MapSighting& b) {
    return std::tuple(a.version == b.version && a.folder == b.folder, a.notes == b.notes,
                      a.version == b.version, a.file == b.file, a.folder == b.folder, b.key);
}

}  // namespace

MapSighting sightingOf(const SongSet& set, const MapInfo& map) {
    return {.key = map.key,
            .lineage = map.key,
            .notes = map.notes,
            .music = map.music,
            .names = hashOfText(withoutMusicMark(set.key)),
            .setKey = hashOfText(set.keyOf(map)),
            .version = hashOfText(map.version),
            .folder = hashOfText(set.folder),
            .file = Hash().add(map.file).add(static_cast<std::uint64_t>(map.chart)).value(),
            .lengthMs = map.lengthMs,
            .anonymous = static_cast<std::uint16_t>(set.creator == kGeneratedCreator ||
                                                    withoutMusicMark(set.key).ends_with("()"))};
}

MapKey MapLinks::withSameNotes(MapKey key) const {
    return linkOf(sameNotes, key);
}

MapKey MapLinks::latest(MapKey key) const {
    return linkOf(versions, key);
}

MapKey MapLinks::firstCopy(MapKey key) const {
    return linkOf(copies, key);
}

const std::vector<std::string>* MapLinks::find(const SetKeyMoves& moves, const std::string& setKey) {
    const auto found = moves.find(hashOfText(setKey));
    return found == moves.end() ? nullptr : &found->second;
}

bool MapLineage::merge(std::string_view bytes) {
    std::optional<StoredFormat::Opened> file = kFormat.open(bytes);
    if (!file) return false;
    std::vector<MapSighting> stored(file->fields.count(sizeof(MapSighting)));
    for (MapSighting& each : stored) each = file->fields.number<MapSighting>();
    if (file->fields.failed() || !file->fields.atEnd()) return false;
    for (const MapSighting& each : stored) {
        const auto [first, last] = seen_.equal_range(each.key);
        if (std::none_of(first, last, [&](const auto& known) { return known.second.setKey == each.setKey; }))
            seen_.emplace(each.key, each);
    }
    return true;
}

std::string MapLineage::encode() const {
    FieldWriter out = kFormat.begin();
    out.count(seen_.size());
    for (const auto& entry : seen_) out.number(entry.second);
    return StoredFormat::finish(std::move(out));
}

std::string MapLineage::salvage(std::string_view damaged) {
    MapLineage kept;
    // The reader never fails on a bad item, so it keeps in step with the items, which are all of one size.
    kFormat.salvage(damaged, [&kept](StoredFormat::Opened& item) {
        const auto seen = item.fields.number<MapSighting>();
        if (seen.key != MapKey{} && seen.lineage != MapKey{} && seen.file != 0 && seen.anonymous <= 1 &&
            seen.hadCopy <= 1)
            kept.put(seen);
    });
    return kept.encode();
}

void MapLineage::addEarlierVersion(MapKey key, MapKey known, bool sameNotes) {
    MapSighting earlier = seen_.find(known)->second;
    earlier.key = key;
    earlier.hadCopy = 0;
    if (!sameNotes) earlier.notes = 0;
    put(earlier);
}

bool MapLineage::put(const MapSighting& seen) {
    for (auto [known, last] = seen_.equal_range(seen.key); known != last; ++known) {
        if (known->second.setKey == seen.setKey) return std::exchange(known->second, seen) != seen;
    }
    seen_.emplace(seen.key, seen);
    return true;
}

bool MapLineage::learn(const SongList& songs) {
    bool changed = false;
    std::vector<MapSighting> fresh;
    std::unordered_set<MapKey> listed;  // It holds lineages.
    for (const SharedSet& set : songs.sets()) {
        // Its key comes from its sound, and so leads from its old tags to its new ones.
        if (set->unmade()) {
            changed = put(sightingOf(*set, set->maps.front())) || changed;
            continue;
        }
        for (const MapInfo& map : set->maps) {
            MapSighting seen = sightingOf(*set, map);
            if (const auto known = seen_.find(map.key); known == seen_.end()) {
                fresh.push_back(seen);
            } else {
                listed.insert(seen.lineage = known->second.lineage);
                seen.hadCopy = known->second.hadCopy;
                changed = put(seen) || changed;
            }
        }
    }
    changed = changed || !fresh.empty();
    if (!fresh.empty()) joinLineages(std::move(fresh), std::move(listed));
    return markCopies(songs) || changed;
}

bool MapLineage::markCopies(const SongList& songs) {
    std::unordered_map<MapKey, MapKey> firstListed;
    std::unordered_set<MapKey> twiceListed;
    for (const auto& [key, seen] : seen_) {
        if (songs.find(key) && firstListed.try_emplace(seen.lineage, key).first->second != key)
            twiceListed.insert(seen.lineage);
    }
    bool changed = false;
    for (auto& [key, seen] : seen_) {
        if (twiceListed.contains(seen.lineage) && songs.find(key))
            changed = std::exchange(seen.hadCopy, std::uint16_t{1}) == 0 || changed;
    }
    return changed;
}

void MapLineage::joinLineages(std::vector<MapSighting> fresh, std::unordered_set<MapKey> listed) {
    // Each rule needs one of these hashes to be equal, so only those maps are compared.
    std::unordered_multimap<std::uint64_t, MapSighting> candidates;
    for (const auto& [key, old] : seen_) {
        if (old.notes == 0) continue;
        candidates.emplace(old.notes ^ old.names, old);
        if (listed.contains(old.lineage)) continue;
        for (const std::uint64_t hash : {old.notes, old.names, old.folder}) candidates.emplace(hash, old);
    }
    // Maps that have kept their notes choose first, so that no other takes their lineage.
    for (const bool sameNotesOnly : {true, false}) {
        std::erase_if(fresh, [&](MapSighting map) {
            std::optional<MapSighting> best;
            for (const std::uint64_t hash : {map.notes ^ map.names, map.notes, map.names, map.folder}) {
                for (auto [at, last] = candidates.equal_range(hash); at != last; ++at) {
                    const MapSighting& old = at->second;
                    if ((sameNotesOnly && map.notes != old.notes) ||
                        !isVersionOf(map, old, !listed.contains(old.lineage)))
                        continue;
                    if (!best || likeness(map, old) > likeness(map, *best)) best = old;
                }
            }
            if (!best && sameNotesOnly) return false;
            if (best) map.lineage = best->lineage;
            listed.insert(map.lineage);
            candidates.emplace(map.notes ^ map.names, map);
            return put(map);
        });
    }
}

MapLinks MapLineage::linksTo(const SongList& songs) const {
    MapLinks links;
    std::unordered_map<MapKey, std::vector<const MapSighting*>> listed;
    for (const auto& [key, seen] : seen_) {
        if (songs.find(key)) listed[seen.lineage].push_back(&seen);
    }
    const auto addOnce = [](std::vector<std::string>& keys, const std::string& key) {
        const auto place = std::ranges::lower_bound(keys, key);
        if (place == keys.end() || *place != key) keys.insert(place, key);
    };
    const auto moveSetKey = [&](std::uint64_t from, const SongSet& set, const MapInfo& map) {
        addOnce(links.favourites[from], set.key);
        addOnce(links.offsets[from], set.keyOf(map));
    };
    std::unordered_map<std::uint64_t, const SongSet*> setsByPlace;
    for (const SharedSet& set : songs.sets())
        setsByPlace[hashOfText(set->folder) ^ hashOfText(withoutMusicMark(set->key))] = set.get();
    std::unordered_set<std::uint64_t> absentFolders;
    for (const std::string& folder : songs.absentFolders) absentFolders.insert(hashOfText(folder));
    for (const auto& [key, old] : seen_) {
        const auto versions = listed.find(old.lineage);
        if (versions == listed.end()) {
            // A set with several music files may have lost the one that its key came from.
            if (const auto set = setsByPlace.find(old.folder ^ old.names); set != setsByPlace.end())
                addOnce(links.favourites[old.setKey], set->second->key);
            continue;
        }
        std::optional<MapKey> sameNotes;
        for (const MapSighting* version : versions->second) {
            if (version->notes == old.notes)
                sameNotes = std::min(sameNotes.value_or(version->key), version->key);
        }
        MapKey latest = key;
        if (!songs.find(key)) {
            latest = links.versions[key] =
                std::ranges::max(versions->second, {}, [&seen = old](const MapSighting* each) {
                    return likeness(seen, *each);
                })->key;
            if (sameNotes) links.sameNotes[key] = *sameNotes;
            if (old.hadCopy != 0 && seen_.find(latest)->second.hadCopy != 0) links.outlivedByCopy.insert(key);
        } else if (sameNotes && *sameNotes != key) {
            links.copies[key] = *sameNotes;
        }
        if (absentFolders.contains(old.folder)) {
            links.absent.insert(key);
            continue;
        }
        const SongList::Place place = *songs.find(latest);
        if (old.setKey != hashOfText(place.set->key)) moveSetKey(old.setKey, *place.set, *place.map);
        // The first two releases knew a set by its names alone.
        moveSetKey(old.names, *place.set, *place.map);
    }
    // A key that is in use stays where it is.
    for (const SharedSet& set : songs.sets()) {
        links.favourites.erase(hashOfText(set->key));
        for (const MapInfo& map : set->maps) links.offsets.erase(hashOfText(set->keyOf(map)));
    }
    return links;
}

}  // namespace koolkey
