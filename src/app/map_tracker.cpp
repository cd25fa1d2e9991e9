#include "app/map_tracker.h"

#include "plays/early_versions.h"
#include "store/cache_file.h"

namespace koolkey {

struct MapTracker::Store {
    // Without plays, the library is not whole yet.
    MapLinks update(const SongList& songs, const PlayList* plays, Job& job) {
        const auto parse = [this](std::string_view bytes) { return lineage.merge(bytes); };
        if (!file.mayWrite()) file.read(parse, job.warnings);
        // Without what is stored, every map would be taken for a new one.
        if (plays && file.mayWrite()) {
            unsaved = lineage.learn(songs) || unsaved;
            unsaved = early.addTo(lineage, songs, plays->all(), data.files(), job.stop) || unsaved;
        }
        if (unsaved) {
            // Another copy of the game may have seen more.
            const Status saved = file.update(parse, [this] { return lineage.encode(); }, job.warnings);
            unsaved = !file.warnOnce(saved, job.warnings);
        }
        return lineage.linksTo(songs);
    }

    DataFolder data;
    StoredFile file{data, "maps.dat", MapLineage::kFormat, MapLineage::salvage};
    MapLineage lineage = {};
    EarlyVersions early = {};
    bool unsaved = false;
    // The last links are freed by the next job, since that would take the frame thread 5 ms.
    std::shared_ptr<const MapLinks> retired = {};
};

MapTracker::MapTracker(Jobs& jobs, const DataFolder& data, const SongLibrary& library,
                       CollectionStore& collections, Settings& settings, Selection& selection)
    : queue_(jobs, Priority::Background),
      library_(library),
      collections_(collections),
      settings_(settings),
      selection_(selection),
      store_(std::make_shared<Store>(Store{data})) {}

void MapTracker::update(const std::shared_ptr<const PlayList>& plays) {
    if (queue_.busy()) return;
    // During a scan, a map that seems to have gone may only be yet to come.
    const bool whole = !library_.progress().scanning;
    if (songs_.lock() == library_.songs() && whole == learnt_ && (hadPlays_ || !plays->complete)) {
        if (whole && carried_ != collections_.current()) carryCollections();
        return;
    }
    songs_ = library_.songs();
    learnt_ = whole;
    hadPlays_ = plays->complete;
    const auto work = [store = store_, songs = library_.songs(), plays, whole, before = links_](Job& job) {
        MapLinks links = store->update(*songs, whole ? plays.get() : nullptr, job);
        store->retired = before;
        // New links have the list of plays and the coach's report made anew.
        return links == *before ? before : std::make_shared<const MapLinks>(std::move(links));
    };
    queue_.add(work, [this, whole](const std::shared_ptr<const MapLinks>& links) {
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
            if (links_->absent.contains(key)) continue;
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
