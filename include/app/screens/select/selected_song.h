#pragma once

#include "app/map_syncer.h"
#include "app/shell.h"
#include "library/song_list.h"

namespace koolkey {

// What goes on in the background for the selected map: its wallpaper, its preview and its lag.
class SelectedSong {
public:
    SelectedSong(Shell& shell, MapSyncer& syncer) : shell_(shell), syncer_(syncer) {}

    // Null if nothing is selected. The map lives as long as the set.
    void select(SharedSet set, const MapInfo* map);
    // Each frame. Nothing is loaded before it.
    void update();
    // After something else has had the sound.
    void restartPreview() { previewed_.reset(); }

private:
    void measureLags();

    Shell& shell_;
    MapSyncer& syncer_;
    SharedSet set_;
    const MapInfo* map_ = nullptr;
    Instant selectedAt_;
    bool followed_ = true;
    std::optional<std::tuple<std::string, std::string, Tempo>> previewed_;
};

}  // namespace koolkey
