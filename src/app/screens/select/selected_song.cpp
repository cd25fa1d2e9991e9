#include "app/screens/select/selected_song.h"

#include <utility>

namespace koolkey {

void SelectedSong::select(SharedSet set, const MapInfo* map) {
    // The song's preview goes on when its maps arrive.
    if (set && set->isDraft) return select(set->lender, set->lentMap);
    set_ = std::move(set);
    map_ = map;
    if (!map_) return;
    selectedAt_ = shell_.time.frameTime();
    followed_ = false;
}

void SelectedSong::measureLags() {
    std::vector<LagMeter::Request> requests;
    for (const MapInfo& map : set_->maps) {
        // The others only if they cost no more decoding.
        if (map.audio != map_->audio) continue;
        requests.insert(&map == map_ ? requests.begin() : requests.end(),
                        {map.key, [set = set_, &map] { return set->load(map); }});
    }
    syncer_.measure(std::move(requests));
}

void SelectedSong::update() {
    constexpr double kPreviewDelayMs = 120;
    if (!map_) return;
    if (!std::exchange(followed_, true)) {
        shell_.wallpaper.show(
            set_->keyOf(*map_), [set = set_] { return set->open(); }, map_->background, set_->title);
        if (!set_->unmade()) measureLags();
    }
    if (shell_.window.minimised || shell_.time.frameTime() - selectedAt_ <= kPreviewDelayMs) return;
    const Tempo tempo{shell_.preferences.mods().rate, shell_.preferences.settings().keepPitch};
    auto wanted = std::tuple(set_->folder, map_->audio, tempo);
    if (wanted == previewed_) return;
    previewed_ = std::move(wanted);
    shell_.sound.preview({[set = set_] { return set->open(); }, map_->audio, map_->previewMs, tempo});
}

}  // namespace koolkey
