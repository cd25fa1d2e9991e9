#include "app/map_tracker.h"

#include "store/cache_file.h"

namespace koolkey {

struct MapTracker::Store {
    std::shared_ptr<const MapLinks> update(const SongList& songs, bool whole, Warnings& warnings) {
        const auto read = [&] {
            file.read([this](std::string_view bytes) { return lineage.merge(bytes); }, warnings);
        };
        if (!file.mayWrite()) read();
        // Without what is stored, every map would be taken for a new one.
        if (whole && file.mayWrite()) unsaved = lineage.learn(songs) || unsaved;
        if (unsaved) {
            const auto lock = data.lock();
            read();  // Another copy of the game may have seen more.
            unsaved = !file.write(lineage.encode(), warnings);
        }
        return std::make_shared<const MapLinks>(lineage.linksTo(songs));
    }

    DataFolder data;
    StoredFile file{data, "maps.dat", MapLineage::kFormat};
    MapLineage lineage = {};
    bool unsaved = false;
};

MapTracker::MapTracker(Jobs& jobs, const DataFolder& data, const SongLibrary& library,
                       CollectionStore& collections, Settings& settings, Selection& selection)
    : queue_(jobs, Priority::Background),
      library_(library),
      collections_(collections),
      settings_(settings),
      selection_(selection),
      store_(std::make_shared<Store>(Store{data})) {}

void MapTracker::update() {
    if (queue_.busy()) return;
    // During a scan, a map that seems to have gone may only be yet to come.
    const bool whole = !library_.progress().scanning;
    if (songs_.lock() == library_.songs() && whole == learnt_) {
        if (whole && carried_ != collections_.current()) carryCollections();
        return;
    }
    songs_ = library_.songs();
    learnt_ = whole;
    queue_.add([store = store_, songs = library_.songs(),
                whole](Job& job) { return store->update(*songs, whole, job.warnings); },
               [this, whole](const std::shared_ptr<const MapLinks>& links) {
                   links_ = links;
                   if (!whole) return;
                   carryCollections();
                   carrySettings();
               });
}

void MapTracker::carryCollections() {
    using Kind = Collections::Change::Kind;
    const auto carry = [this](const std::set<MapKey>& maps, std::uint64_t id, Kind add, Kind remove) {
        std::vector<MapKey> old;
        std::vector<MapKey> latest;
        for (const MapKey key : maps) {
            // A map may have been hidden just because it was a copy.
            if (add == Kind::Hide && links_->outlivedByCopy.contains(key)) continue;
            if (links_->latest(key) != key) latest.push_back(links_->latest(old.emplace_back(key)));
        }
        if (old.empty()) return;
        collections_.change({add, id, "", latest});
        collections_.change({remove, id, "", old});
    };
    const std::shared_ptr<const Collections> before = collections_.current();
    for (const auto& [id, collection] : before->own) carry(collection.maps, id, Kind::Add, Kind::Remove);
    carry(before->hidden, 0, Kind::Hide, Kind::Show);
    carried_ = collections_.current();
}

void MapTracker::carrySettings() {
    for (const std::string& key : std::set(settings_.favourites)) {
        const std::vector<std::string>* keys = MapLinks::find(links_->favourites, key);
        if (!keys) continue;
        settings_.favourites.erase(key);
        settings_.favourites.insert(keys->begin(), keys->end());
    }
    for (const auto& [key, ms] : std::map(settings_.setOffsets)) {
        const std::vector<std::string>* keys = MapLinks::find(links_->offsets, key);
        if (!keys) continue;
        bool moved = false;
        for (const std::string& each : *keys) moved = settings_.setOffsets.emplace(each, ms).second || moved;
        if (moved) settings_.setOffsets.erase(key);
    }
    selection_.choose(links_->latest(selection_.map()));
}

}  // namespace koolkey
