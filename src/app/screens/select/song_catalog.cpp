#include "app/screens/select/song_catalog.h"

#include "base/text.h"
#include "chart/retired_maps.h"

namespace koolkey {

SongCatalog::SongCatalog(Context& context)
    : game_(context),
      songs_(context.library.songs()),
      shelves_(context.profile.data()),
      recount_(context.errands) {}

void SongCatalog::followAllPlays() {
    // A player who has been in another window may have played in another copy.
    if (!game_.news.focused && listedStamp_) listingDue_ = Instant{};
    const bool wanted =
        listingDue_ && game_.time.frameTime() >= *listingDue_ && (game_.news.focused || !listedStamp_);
    if (wanted && !listing_.valid() && game_.library.progress().savedListHasCome()) {
        listingDue_.reset();
        listing_ = std::async(std::launch::async, [this, data = game_.profile.data(), known = listedStamp_,
                                                   mods = game_.profile.mods()] {
            data.platform().lowerThreadPriority();
            PlayListing listing{.stamp = stampOfAllPlays(data)};
            if (listing.stamp == known) return listing;
            AllPlays all = listAllPlays(data, [this] { return !stopping_; });
            if (!all.plays.empty()) listing.records.emplace(all.plays, mods);
            listing.warnings = std::move(all.warnings);
            listing.complete = all.complete;
            return listing;
        });
    }
    if (listing_.valid() && isReady(listing_)) takeListing(listing_.get());
}

void SongCatalog::takeListing(PlayListing listing) {
    constexpr double kRetryMs = 5000;
    const bool listed = records_.listed() || listing.complete;
    changed_ = changed_ || listed != records_.listed();
    if (listing.records) {
        listing.records->catchUpWith(records_);
        game_.errands.discard(
            std::make_shared<PlayRecords>(std::exchange(records_, std::move(*listing.records))));
        changed_ = true;
    }
    if (listed) records_.markListed();
    if (!std::exchange(warnedOfPlays_, true)) game_.notices.warn(listing.warnings);
    listedStamp_ = listing.complete ? std::optional(listing.stamp) : std::nullopt;
    if (!listing.complete) listingDue_ = game_.time.frameTime() + kRetryMs;
}

bool SongCatalog::update() {
    followAllPlays();
    for (const MapKey map : recount_.poll().value_or(std::vector<MapKey>())) readPlaysOf(map);
    finishDeletions();
    if (songs_ != game_.library.songs()) {
        game_.errands.discard(std::exchange(songs_, game_.library.songs()));
        changed_ = true;
    }
    const bool modsChanged = records_.setMods(game_.profile.mods());
    if (changed_ || modsChanged) numbered_.reset();
    if (changed_ || (modsChanged && grouper_ && SongGrouper::followsMods(grouper_->first))) grouper_.reset();
    return std::exchange(changed_, false) || modsChanged;
}

void SongCatalog::readPlaysOf(MapKey map) {
    game_.profile.scores().refresh(map);
    changed_ = records_.set(map, game_.profile.scores().plays(map)) || changed_;
}

void SongCatalog::recount(MapKey selected) {
    std::vector<std::pair<MapKey, int>> known{{selected, records_.of(selected).plays}};
    // The listing of all plays can take many seconds, and the selected set's rows need not wait for it.
    if (const auto place = records_.listed() ? std::nullopt : songs_->find(selected)) {
        for (const MapInfo& map : place->set->maps) {
            if (map.key != selected) known.emplace_back(map.key, records_.of(map.key).plays);
        }
    }
    recount_.start([data = game_.profile.data(), known] {
        std::vector<MapKey> changed;
        for (const auto& [map, plays] : known) {
            if (countPlayFiles(data, map).value_or(plays) != plays) changed.push_back(map);
        }
        return changed;
    });
}

void SongCatalog::lookAgain(MapKey selected) {
    ScoreStore& scores = game_.profile.scores();
    for (const MapKey map : scores.knownMaps()) {
        const std::vector<StoredPlay>& plays = scores.plays(map);
        if (plays.empty()) continue;
        const PlayRecords::Record stored{plays.back().summary.playedAt, static_cast<int>(plays.size())};
        if (stored.isAheadOf(records_.of(map))) changed_ = records_.set(map, plays) || changed_;
    }
    recount(selected);
    Warnings warnings;
    if (shelves_.refresh(warnings)) takeShelves();
    game_.notices.warn(warnings);
}

Result<Replay> SongCatalog::replayOf(const StoredPlay& play) const {
    if (play.summary.fromOsu) return play.replay(game_.profile.data().files());
    ScoreStore& scores = game_.profile.scores();
    scores.refresh(play.summary.map);
    for (const StoredPlay& stored : scores.plays(play.summary.map)) {
        if (stored.summary.playedAt == play.summary.playedAt && stored.summary.score == play.summary.score)
            return stored.replay(game_.profile.data().files());
    }
    return Error{"That play's file is no longer among the scores."};
}

GroupedSongs SongCatalog::search(const std::string& text) {
    const Settings& settings = game_.profile.settings();
    const std::string words = shown.filter + ' ' + text;
    std::vector<MapKey> without = unlisted_;
    for (const MapKey map : kRetiredMaps) {
        if (records_.of(map).plays == 0 && map != settings.lastMap) without.push_back(map);
    }
    if (!numbered_) numbered_.emplace(*songs_, records_);
    SongQuery query{.text = words,
                    .order = settings.sortOrder,
                    .rate = game_.profile.mods().rate,
                    .without = without,
                    .records = &*numbered_};
    SongGrouper::Inputs inputs{.rate = query.rate, .records = query.records};
    for (const ListedCollection& each : collections()) {
        inputs.collections.push_back(each.collection);
        const bool renamed = shown.id != 0 && each.shown.id == shown.id;
        if (each.shown != shown && !renamed) continue;
        shown = each.shown;
        query.collection = each.collection;
        query.without = unlisted_;  // A retired map stays where the player has put it.
    }
    if (shown.kind == Shown::Kind::Collection && !query.collection) shown = {};
    if (shown.kind == Shown::Kind::Favourites) query.favourites = &settings.favourites;
    if (shown.kind == Shown::Kind::Hidden) {
        query.collection = &hidden_;
        query.without = {};
    }
    if (!grouper_ || grouper_->first != settings.grouping) {
        const DataFolder& data = game_.profile.data();
        inputs.importedRoot = folderSource(data.songs(), data.files())->root();
        grouper_.emplace(settings.grouping, SongGrouper(settings.grouping, *songs_, inputs));
    }
    return grouper_->second.group(searchSongs(*songs_, query));
}

void SongCatalog::change(Shelves::Change change) {
    game_.profile.save("collections", shelves_.change(std::move(change)));
    takeShelves();
}

void SongCatalog::takeShelves() {
    own_.clear();
    for (const auto& [id, collection] : shelves().collections)
        own_[id] = {collection.name, "", {collection.maps.begin(), collection.maps.end()}};
    hidden_.maps.assign(shelves().hidden.begin(), shelves().hidden.end());
    unlisted_ = hidden_.maps;
    for (const Deletion& deletion : deletions_)
        unlisted_.insert(unlisted_.end(), deletion.maps.begin(), deletion.maps.end());
    changed_ = true;
}

std::vector<SongCatalog::ListedCollection> SongCatalog::collections() const {
    std::vector<ListedCollection> listed;
    listed.reserve(own_.size() + songs_->collections().size());
    for (const auto& [id, collection] : own_)
        listed.push_back({{Shown::Kind::Collection, collection.name, "", "", id}, &collection});
    std::ranges::stable_sort(listed, {},
                             [](const ListedCollection& each) { return foldCase(each.shown.name); });
    for (const Collection& collection : songs_->collections()) {
        listed.push_back({{Shown::Kind::Collection, collection.name, "", collection.game}, &collection});
    }
    return listed;
}

std::vector<MapKey> SongCatalog::mapsInFolderOf(const SongSet& set) const {
    std::vector<MapKey> keys;
    for (const SharedSet& each : songs_->sets()) {
        if (!each->folder.starts_with(set.folder)) continue;
        for (const MapInfo& map : each->maps) keys.push_back(map.key);
    }
    return keys;
}

void SongCatalog::deleteFolderOf(const SongSet& set) {
    // Windows will not move a folder while the preview, which is fading out, has its music open.
    constexpr std::chrono::milliseconds kUntilFilesAreClosed{700};
    const std::filesystem::path folder = pathFromUtf8(set.folder).parent_path();
    deletions_.push_back(
        {mapsInFolderOf(set),
         std::async(std::launch::async,
                    [&machine = game_.machine, folder, wait = kUntilFilesAreClosed]() -> Status {
                        std::this_thread::sleep_for(wait);
                        const Status moved = machine.moveToRecycleBin(folder);
                        return moved ? moved : named(utf8(folder), moved.error());
                    })});
    takeShelves();
}

void SongCatalog::finishDeletions() {
    for (Deletion& deletion : deletions_) {
        if (!deletion.outcome.valid() || !isReady(deletion.outcome)) continue;
        const Status outcome = deletion.outcome.get();
        outcome ? game_.notices.tell("It is in the Recycle Bin. Your scores stay.")
                : game_.notices.warn(outcome.error().message);
        game_.library.rescan(game_.profile.songSources());
    }
    // Until the scan is over, the list may still hold them.
    if (game_.library.progress().scanning) return;
    if (std::erase_if(deletions_, [](const Deletion& deletion) { return !deletion.outcome.valid(); }) > 0)
        takeShelves();
}

}  // namespace koolkey
