#pragma once

#include <memory>

#include "app/selection.h"
#include "library/map_lineage.h"
#include "library/song_library.h"
#include "plays/play_list.h"
#include "store/collection_store.h"

namespace koolkey {

// Follows maps through edits, updates and moves, and takes the player's collections, hidden maps, favourites
// and offsets along. Scores stay under their own keys, and are found through links().
class MapTracker {
public:
    MapTracker(Jobs& jobs, const DataFolder& data, const SongLibrary& library, CollectionStore& collections,
               Settings& settings, Selection& selection);

    // Call it each frame outside a play.
    void update(const std::shared_ptr<const PlayList>& plays);
    // It is never null and never changes, so a job may keep it. Only other links are a new pointer.
    const std::shared_ptr<const MapLinks>& links() const { return links_; }
    bool working() const { return queue_.busy() || !learnt_; }

private:
    struct Store;

    void carryCollections();
    void carrySettings();

    JobQueue queue_;
    const SongLibrary& library_;
    CollectionStore& collections_;
    Settings& settings_;
    Selection& selection_;
    std::shared_ptr<Store> store_;  // Only jobs use it.
    std::shared_ptr<const MapLinks> links_ = std::make_shared<const MapLinks>();
    std::weak_ptr<const SongList> songs_;
    std::shared_ptr<const Collections> carried_;
    bool learnt_ = false;    // The last job was given a whole library.
    bool hadPlays_ = false;  // It was given all plays.
};

}  // namespace koolkey
