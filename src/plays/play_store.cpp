#include "play_store.h"

#include <algorithm>
#include <functional>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/text.h"
#include "library/song_index.h"
#include "osr_files.h"
#include "play/performance.h"
#include "plays/replay_fit.h"

namespace koolkey {
namespace {

// The readers' version is raised with every change to patterns or ratings.
constexpr std::uint32_t kStudyVersion = kEvidenceVersion << 16 | kMapReadingVersion;

// The checksum at its end tells one history from another.
std::uint64_t hashOfHistory(std::string_view bytes) {
    return Hash()
        .add(bytes.size())
        .add(bytes.substr(bytes.size() - std::min<std::size_t>(bytes.size(), 4)))
        .value();
}

}  // namespace

PlayStore::PlayStore(DataFolder data)
    : data_(std::move(data)),
      file_(data_, "history.dat", kHistoryFormat, std::bind_front(salvage, data_)),
      osrFile_(data_, kOsrCache) {}

// Whatever can be had from a play's own file or its map is taken from there again.
std::string PlayStore::salvage(const DataFolder& data, std::string_view damaged) {
    const std::string root = folderText(data.root());
    std::vector<SharedPlay> plays;
    for (Play& play : salvageHistory(damaged, root)) {
        play.version = std::min(play.version, std::uint32_t{1});
        if (endsWithIgnoringCase(play.file, kReplayExtension)) {
            if (const Result<Replay> replay = loadReplay(data.files(), pathFromUtf8(play.file))) {
                play.summary = replay->summary;
                play.player = replay->player;
            }
            play.deleted = false;
        }
        plays.push_back(std::make_shared<const Play>(std::move(play)));
    }
    return encodeHistory(plays, root);
}

bool PlayStore::isCurrent(const Play& play) {
    return play.version == kStudyVersion;
}

void PlayStore::gatherEvidenceOf(Play& play, const std::vector<LaneEdge>& edges, const LoadedMap& map,
                                 std::span<const Stall> stalls) {
    play.version = kStudyVersion;
    play.evidence =
        gatherEvidence(judgeRecordedPlay(map.chart, play.summary.mods, edges).performance, stalls);
}

void PlayStore::load(Job& job) {
    if (std::exchange(loaded_, true)) return;
    file_.read(std::bind_front(&PlayStore::takeIn, this), job.warnings);
    migrate(job);
}

bool PlayStore::takeIn(std::string_view bytes) {
    if (hashOfHistory(bytes) == hashOnDisk_) return true;
    std::optional<std::vector<Play>> stored = decodeHistory(bytes, folderText(data_.root()));
    if (!stored) return false;
    hashOnDisk_ = hashOfHistory(bytes);
    const bool unsaved = unsaved_;
    merge(std::move(*stored));
    unsaved_ = unsaved;
    return true;
}

void PlayStore::merge(std::vector<Play> stored) {
    for (Play& play : stored) {
        if (removed_.contains(play.id)) continue;
        const std::map<PlayId, SharedPlay>& ofMap = plays_[play.summary.map];
        const auto known = ofMap.find(play.id);
        if (known == ofMap.end()) {
            put(std::move(play));
            continue;
        }
        Play both = *known->second;
        both.ownByOsu = both.ownByOsu || play.ownByOsu;
        both.deleted = both.deleted || play.deleted;
        if (both.version < play.version) {
            both.version = play.version;
            both.evidence = std::move(play.evidence);
        }
        put(std::move(both));
    }
}

void PlayStore::migrate(Job& job) {
    StoredFile own(data_, "plays.index", kPlayIndexFormat);
    StoredFile osu(data_, "osu-plays.index", kOsuPlayIndexFormat);
    std::vector<Play> plays;
    OsrIndex index;
    own.read(
        [&](std::string_view bytes) {
            std::optional<std::vector<Play>> decoded = decodePlayIndex(bytes);
            if (decoded) plays = std::move(*decoded);
            return decoded.has_value();
        },
        job.warnings);
    osu.read([&](std::string_view bytes) { return migrateOsuPlayIndex(bytes, plays, index); }, job.warnings);
    if (plays.empty() && index.empty()) return;
    osrIndex_ = osrFile_.load(job.warnings);
    osrIndex_->merge(index);
    osrFile_.save(*osrIndex_, job.warnings);
    merge(std::move(plays));
    unsaved_ = true;
    if (own.mayWrite() && osu.mayWrite()) migrated_ = {own.path(), osu.path()};
}

void PlayStore::save(Job& job) {
    saveDue_ = {};
    if (!unsaved_) return;
    load(job);
    std::string bytes;
    const auto encode = [&] { return bytes = encodeHistory(all(), folderText(data_.root())); };
    const Status saved = file_.update(std::bind_front(&PlayStore::takeIn, this), encode, job.warnings);
    if (!file_.warnOnce(saved, job.warnings)) return;
    hashOnDisk_ = hashOfHistory(bytes);
    unsaved_ = false;
    for (const std::filesystem::path& file : std::exchange(migrated_, {})) data_.remove(file);
}

void PlayStore::saveNowAndThen(Job& job) {
    using Clock = std::chrono::steady_clock;
    if (saveDue_ != Clock::time_point() && Clock::now() > saveDue_) save(job);
    if (saveDue_ == Clock::time_point()) saveDue_ = Clock::now() + std::chrono::seconds(30);
}

void PlayStore::put(Play play) {
    removed_.erase(play.id);
    SharedPlay& place = plays_[play.summary.map][play.id];
    if (place && *place == play) return;
    place = std::make_shared<const Play>(std::move(play));
    unsaved_ = listIsStale_ = true;
}

void PlayStore::remove(const Play& play) {
    removed_.insert(play.id);
    plays_[play.summary.map].erase(play.id);
    unsaved_ = listIsStale_ = true;
}

void PlayStore::erase(const Play& play, Job& job) {
    listIsStale_ = true;  // One that cannot be deleted is listed again.
    for (const SharedPlay& stored : all()) {
        if (stored->id != play.id || stored->deleted) continue;
        const bool ours = stored->file.starts_with(folderText(data_.root()));
        const Status gone = ours ? data_.platform().recycle(pathFromUtf8(stored->file)) : Status();
        if (!gone) return job.warnings.push_back(named(stored->file, gone.error()).message);
        if (!stored->summary.fromOsu) return remove(*stored);
        Play hidden = *stored;
        hidden.deleted = true;
        put(std::move(hidden));
    }
}

void PlayStore::add(Play play, const LoadedMap& map) {
    gatherEvidenceOf(play, play.unsaved->edges, map, play.unsaved->stalls);
    put(std::move(play));
}

void PlayStore::scanScores(const std::optional<std::set<MapKey>>& only, Job& job) {
    load(job);
    const bool wasComplete = unlisted_ && unlisted_->empty();
    std::set<MapKey> maps = only.value_or(std::set<MapKey>());
    if (!only || !unlisted_) {
        const Result<std::vector<FolderEntry>> folders = data_.files().list(data_.scores());
        unlisted_.reset();
        if (folders || folders.error().notFound) {
            unlisted_.emplace();
            for (const auto& entry : plays_) maps.insert(entry.first);
            for (const FolderEntry& folder : folders ? *folders : std::vector<FolderEntry>()) {
                if (const std::optional<MapKey> map = parseMapKey(folder.name); map && folder.isFolder)
                    maps.insert(*map);
            }
        }
    }
    if (unlisted_) maps.merge(std::exchange(*unlisted_, {}));
    for (const MapKey map : maps) {
        if ((job.stop.stopRequested() || !scanScoreFolder(map, job)) && unlisted_) unlisted_->insert(map);
    }
    listIsStale_ = listIsStale_ || wasComplete != (unlisted_ && unlisted_->empty());
}

// Returns false if the folder, or a file in it, cannot be read just now.
bool PlayStore::scanScoreFolder(MapKey map, Job& job) {
    const std::string folder = folderText(scoreFolder(data_, map));
    const Result<std::vector<FolderEntry>> entries = data_.files().list(scoreFolder(data_, map));
    if (!entries && !entries.error().notFound) return false;
    std::map<PlayId, SharedPlay> unseen = plays_[map];
    bool whole = true;
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
        if (isTemporaryName(entry.name)) data_.removeStaleTemporaries(scoreFolder(data_, map));
        if (!endsWithIgnoringCase(entry.name, kReplayExtension)) continue;
        const PlayId id = playIdOf(map, entry.name);
        const std::string file = folder + entry.name;
        if (const auto known = unseen.extract(id)) {
            if (known.mapped()->file == file && !known.mapped()->unsaved) continue;
            Play seen = *known.mapped();
            seen.file = file;
            seen.unsaved = nullptr;
            put(std::move(seen));
            continue;
        }
        const Result<std::string> bytes = data_.files().read(pathFromUtf8(file), kLargestReplayBytes);
        Result<Replay> replay = bytes ? decodeReplay(*bytes) : bytes.error();
        if (replay) {
            if (replay->summary.map == map)
                put({.id = id,
                     .summary = std::move(replay->summary),
                     .file = file,
                     .player = replay->player});
            continue;
        }
        whole = whole && bytes;
        const bool damaged = bytes && !isNewerReplay(*bytes);
        const Status dealtWith = damaged ? data_.setAside(pathFromUtf8(file), job.warnings) : replay.error();
        if (!dealtWith && warned_.insert(id).second)
            job.warnings.push_back(named(file, dealtWith.error()).message);
    }
    for (const auto& [id, play] : unseen) {
        if (!play->summary.fromOsu && !play->unsaved) remove(*play);
    }
    return whole;
}

void PlayStore::study(const SongList& songs, Job& job) {
    std::vector<SharedPlay> due = all();
    std::erase_if(due, [&](const SharedPlay& play) {
        return play->summary.fromOsu || isCurrent(*play) ||
               !songs.find(rules_.links->withSameNotes(play->summary.map));
    });
    Result<SharedMap> map = Error{};
    for (std::size_t i = 0; i < due.size() && !job.stop.stopRequested(); ++i) {
        job.report({static_cast<int>(i), static_cast<int>(due.size())});
        if (const MapKey key = due[i]->summary.map; i == 0 || due[i - 1]->summary.map != key) {
            const SongList::Place place = *songs.find(rules_.links->withSameNotes(key));
            map = place.set->load(*place.map);
        }
        if (!map) continue;
        Play play = *due[i];
        if (const Result<Replay> replay = play.replay(data_.files())) {
            gatherEvidenceOf(play, replay->edges, **map, replay->stalls);
            if (!checkReplayFits(*replay, **map)) play.evidence.passages.clear();
            put(std::move(play));
        } else if (warned_.insert(play.id).second) {
            job.warnings.push_back(replay.error().message);
        }
        saveNowAndThen(job);
    }
}

// The plays of one map follow each other.
std::vector<SharedPlay> PlayStore::all() const {
    std::vector<SharedPlay> plays;
    for (const auto& ofMap : plays_) {
        for (const auto& entry : ofMap.second) plays.push_back(entry.second);
    }
    return plays;
}

std::shared_ptr<const PlayList> PlayStore::takeList() {
    if (!std::exchange(listIsStale_, false)) return nullptr;
    std::vector<SharedPlay> plays = all();
    const std::string kept = folderText(keptOsrFolder(data_));
    std::erase_if(plays, [&](const SharedPlay& play) {
        return play->deleted || (play->summary.fromOsu && !rules_.countsOsu && !play->file.starts_with(kept));
    });
    const auto list = std::make_shared<PlayList>(std::move(plays), rules_);
    list->complete = unlisted_ && unlisted_->empty();
    list->skipped = skipped_;
    return list;
}

}  // namespace koolkey
