#include "app/screens/select/song_browser.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace koolkey {

void SongBrowser::show(std::shared_ptr<const SongList> songs, GroupedSongs found, MapKey preferred) {
    const SharedSet before = shared(set());
    const MapInfo* selected = map();
    const auto sameGroup = std::ranges::find(found.groups, openGroup().name, &GroupedSongs::Group::name);
    const int from = sameGroup == found.groups.end() ? 0 : sameGroup->first;
    found_ = std::move(found);
    songs_ = std::move(songs);
    draft_ = nullptr;
    const bool wasDraft = before && before->isDraft;
    const bool kept =
        selectKey(preferred, from) ||
        (selected && (selectKey(selected->key, from) || selectFile(before->folder, *selected, from))) ||
        (wasDraft && selectKey(before->lentMap->key, from));
    if (!kept) set_ = map_ = 0;
    if (wasDraft && set() == before->lender.get()) showDraft(before, selected->key);
}

bool SongBrowser::showDraft(const SharedSet& draft, MapKey preferred) {
    if (draft == draft_ && (!draft || draftAt_ == set_)) return false;
    noteRating();
    if (draft_) found_.sets[draftAt_] = beforeDraft_;
    if (draft_ && draftAt_ == set_) map_ = 0;
    draft_ = draft;
    draftAt_ = set_;
    if (!draft) return true;

    draftMaps_.clear();
    for (const MapInfo& each : draft->maps) draftMaps_.push_back(&each);
    std::ranges::stable_sort(draftMaps_, {}, &MapInfo::indexedRating);
    beforeDraft_ = std::exchange(found_.sets[set_], {draft.get(), draftMaps_});
    selectNearestMap();
    const auto wanted = std::ranges::find(draftMaps_, preferred, &MapInfo::key);
    if (wanted != draftMaps_.end()) map_ = static_cast<int>(wanted - draftMaps_.begin());
    return true;
}

void SongBrowser::noteRating() {
    if (set() && !set()->unmade()) rating_ = map()->rating();
}

void SongBrowser::selectNearestMap() {
    const auto& maps = found_.sets[set_].maps;
    const auto nearest = std::ranges::min_element(
        maps, {}, [this](const MapInfo* each) { return std::abs(each->rating() - rating_); });
    map_ = static_cast<int>(nearest - maps.begin());
}

// If the map itself is not listed, another of its set will do.
bool SongBrowser::selectKey(MapKey key, int searchFrom) {
    const auto place = songs_->find(key);
    if (!place) return false;
    bool anyFound = false;
    for (int step = 0; step < setCount(); ++step) {
        const int index = (searchFrom + step) % setCount();
        const FoundSet& each = found_.sets[index];
        if (each.set != place->set.get()) continue;
        const auto map = std::ranges::find(each.maps, place->map);
        if (anyFound && map == each.maps.end()) continue;
        anyFound = true;
        set_ = index;
        map_ = map == each.maps.end() ? 0 : static_cast<int>(map - each.maps.begin());
        if (map != each.maps.end()) break;
    }
    return anyFound;
}

// A map that has been edited has another key.
bool SongBrowser::selectFile(const std::string& folder, const MapInfo& like, int searchFrom) {
    for (const FoundSet& each : found_.sets) {
        if (each.set->folder != folder) continue;
        for (const MapInfo* candidate : each.maps) {
            if (candidate->file == like.file && candidate->chart == like.chart)
                return selectKey(candidate->key, searchFrom);
        }
    }
    return false;
}

void SongBrowser::moveByMap(int direction) {
    if (found_.sets.empty()) return;
    noteRating();
    map_ += direction;
    if (map_ >= 0 && map_ < mapCount()) return;
    set_ = (set_ + direction + setCount()) % setCount();
    map_ = direction > 0 ? 0 : mapCount() - 1;
}

void SongBrowser::selectSet(int index) {
    if (found_.sets.empty()) return;
    noteRating();
    set_ = std::clamp(index, 0, setCount() - 1);
    selectNearestMap();
}

void SongBrowser::selectGroup(int index) {
    if (!groups().empty())
        selectSet(groups()[std::clamp<std::size_t>(std::max(index, 0), 0, groups().size() - 1)].first);
}

void SongBrowser::selectRandom(std::uint32_t random) {
    constexpr std::size_t kMostRemembered = 200;
    GroupedSongs::Group open = openGroup();
    const auto hasMaps = [](const FoundSet& each) { return !each.set->unmade() && !each.set->isDraft; };
    const auto withMaps =
        static_cast<int>(std::ranges::count_if(found().subspan(open.first, open.count), hasMaps));
    if (withMaps > 1 && set_ < open.first + withMaps) open.count = withMaps;
    if (open.count < 2) return;
    if (beforeRandom_.size() == kMostRemembered) beforeRandom_.erase(beforeRandom_.begin());
    beforeRandom_.push_back(set()->isDraft ? set()->lentMap->key : map()->key);
    selectSet(open.first +
              (set_ - open.first + 1 + static_cast<int>(random % (open.count - 1))) % open.count);
}

void SongBrowser::undoRandom() {
    for (bool selected = false; !selected && !beforeRandom_.empty(); beforeRandom_.pop_back()) {
        selected = selectKey(beforeRandom_.back(), openGroup().first);
    }
}

MapKey SongBrowser::neighbourOf(std::span<const MapKey> going) const {
    for (const int direction : {1, -1}) {
        for (int index = set_; index >= 0 && index < setCount(); index += direction) {
            if (found_.sets[index].set->isDraft) continue;
            for (const MapInfo* each : found_.sets[index].maps) {
                if (std::ranges::find(going, each->key) == going.end()) return each->key;
            }
        }
    }
    return {};
}

int SongBrowser::groupIndex() const {
    return static_cast<int>(std::ranges::upper_bound(found_.groups, set_, {}, &GroupedSongs::Group::first) -
                            found_.groups.begin()) -
           1;
}

GroupedSongs::Group SongBrowser::openGroup() const {
    return groups().empty() ? GroupedSongs::Group{"", 0, setCount()} : groups()[groupIndex()];
}

}  // namespace koolkey
