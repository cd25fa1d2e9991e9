#include <unordered_set>

#include "base/folder_walk.h"

#include "osr_files.h"
#include "play_store.h"
#include "store/osu/osr.h"

namespace koolkey {

// One look at the .osr files. What cannot be read just now stays out of the index, and so is tried again.
class PlayStore::OsuScan {
public:
    OsuScan(PlayStore& store, const SongList& songs, const OsuFolders& osu, Job& job)
        : store_(store),
          songs_(songs),
          job_(job),
          index_(*store.osrIndex_),
          listing_(findOsrFiles(store.data_, osu.folders)) {
        for (const SharedPlay& play : store.all()) {
            if (play->summary.fromOsu) byId_[play->id] = play;
        }
    }

    // Returns the plays that are left out, or nothing if it was stopped.
    std::optional<std::vector<SkippedFiles>> run() {
        if (!readHeaders()) return std::nullopt;
        findMaps();
        if (!judgeNewPlays()) return std::nullopt;
        matchFiles();
        return listing_.skipped.take();
    }

private:
    Result<std::string> read(const OsrFile& file) {
        Result<std::string> bytes = store_.data_.files().read(pathFromUtf8(file.path), kLargestOsrBytes);
        if (!bytes) unread_[file.stamp] = bytes.error().message;
        return bytes;
    }

    bool readHeaders() {
        for (const OsrFile& file : listing_.files) {
            if (index_.contains(file.stamp)) continue;
            if (job_.stop.stopRequested()) return false;
            if (file.map) {
                index_[file.stamp].map = *file.map;
            } else if (const Result<std::string> bytes = read(file)) {
                const Result<OsuScore> header = parseOsrHeader(*bytes);
                index_[file.stamp] = header ? KnownOsr{header->map} : KnownOsr{{}, header.error().message};
            }
        }
        return true;
    }

    void findMaps() {
        if (listing_.files.empty()) return;
        for (const SharedSet& set : songs_.sets()) {
            for (const MapInfo& map : set->maps) maps_.emplace(map.md5, map.key);
        }
        maps_.insert(songs_.unlistedCopies().begin(), songs_.unlistedCopies().end());
        maps_.erase(Md5{});
    }

    SharedPlay playWith(PlayId id) const {
        const auto found = byId_.find(id);
        return found == byId_.end() ? nullptr : found->second;
    }

    // Each map is loaded once, for all its plays.
    bool judgeNewPlays() {
        std::multimap<MapKey, const OsrFile*> due;
        for (const OsrFile& file : listing_.files) {
            const auto osr = index_.find(file.stamp);
            if (osr == index_.end() || !osr->second.refusal.empty() || !maps_.contains(osr->second.map))
                continue;
            const SharedPlay play = playWith(osr->second.play);
            if (!play || !isCurrent(*play)) due.emplace(maps_.at(osr->second.map), &file);
        }
        Result<SharedMap> map = Error{};
        MapKey loaded;
        for (int done = 0; const auto& [key, file] : due) {
            if (job_.stop.stopRequested()) return false;
            const SongList::Place place = *songs_.find(key);
            if (std::exchange(loaded, key) != key) map = place.set->load(*place.map);
            if (map) judge(*file, place, **map);
            job_.report({++done, static_cast<int>(due.size())});
            store_.saveNowAndThen(job_);
        }
        return true;
    }

    void judge(const OsrFile& file, const SongList::Place& place, const LoadedMap& map) {
        const Result<std::string> bytes = read(file);
        if (!bytes) return;
        KnownOsr& known = index_.at(file.stamp);
        const Result<Osr> osr = parseOsr(*bytes);
        if (!osr || osr->autoplay) {
            known.refusal = osr ? "The replay is of autoplay." : osr.error().message;
            return;
        }
        known.play = playIdOf(map.key, osr->mods.rate, *osr->play);
        const SharedPlay before = playWith(known.play);
        if (before && isCurrent(*before)) return;
        Play play{.id = known.play, .summary = summaryOfOsr(*osr, map.key, map.chart), .file = file.path};
        play.summary.artist = place.set->artist;
        play.summary.title = place.set->title;
        play.summary.version = place.map->version;
        // The second release knew a play by its date. Without its osu-plays.index, that is all there is to go
        // by.
        for (const auto& [id, old] : std::map(store_.plays_[map.key])) {
            if (old->file.empty() && old->summary.playedAt == play.summary.playedAt) store_.remove(*old);
        }
        gatherEvidenceOf(play, alignedWith(*osr, map.chart).edges(), map);
        byId_[known.play] = std::make_shared<const Play>(play);
        store_.put(std::move(play));
    }

    // Gives each play its first file, and removes those that were deleted. A play stays while its source is
    // absent.
    void matchFiles() {
        std::unordered_map<std::uint64_t, const OsrFile*> firstFiles;
        std::unordered_set<std::string_view> unjudged;
        std::unordered_set<std::uint64_t> stamps;
        for (const OsrFile& file : listing_.files) {
            if (const std::string reason = reasonToLeaveOut(file); !reason.empty())
                listing_.skipped.add(reason, file.path);
            const auto osr = index_.find(file.stamp);
            if (osr == index_.end() || osr->second.play == 0) {
                unjudged.insert(file.path);
            } else {
                firstFiles.emplace(osr->second.play, &file);
            }
            stamps.insert(file.stamp);
        }
        for (const SharedPlay& play : store_.all()) {
            if (!play->summary.fromOsu || unjudged.contains(play->file)) continue;
            const std::string folder = play->file.substr(0, play->file.rfind(kFolderSeparator) + 1);
            if (const auto first = firstFiles.find(play->id); first == firstFiles.end()) {
                if (listing_.wholeFolders.contains(folder)) store_.remove(*play);
            } else if (first->second->path != play->file) {
                Play moved = *play;
                moved.file = first->second->path;
                store_.put(std::move(moved));
            }
        }
        std::erase_if(index_, [&](const auto& osr) {
            return !stamps.contains(osr.first) && !playWith(osr.second.play);
        });
    }

    std::string reasonToLeaveOut(const OsrFile& file) const {
        if (const auto unread = unread_.find(file.stamp); unread != unread_.end()) return unread->second;
        const KnownOsr& osr = index_.at(file.stamp);
        if (!osr.refusal.empty()) return osr.refusal;
        if (!maps_.contains(osr.map))
            return "Its map is missing or has changed, is converted, or has other than 4 keys.";
        return playWith(osr.play) ? "" : "Its map could not be read.";
    }

    PlayStore& store_;
    const SongList& songs_;
    Job& job_;
    OsrIndex& index_;
    OsrListing listing_;
    std::unordered_map<std::uint64_t, SharedPlay> byId_;
    std::map<std::uint64_t, std::string> unread_;  // It says why, by stamp.
    std::map<Md5, MapKey> maps_;
};

void PlayStore::scanOsu(const SongList& songs, const OsuFolders& osu, Job& job) {
    if (std::exchange(countsOsu_, osu.counts) != osu.counts) listIsStale_ = true;
    if (!osrIndex_) osrIndex_ = osrFile_.load(job.warnings);
    const OsrIndex before = *osrIndex_;
    const std::optional<std::vector<SkippedFiles>> skipped = OsuScan(*this, songs, osu, job).run();
    if (*osrIndex_ != before) osrFile_.save(*osrIndex_, job.warnings);
    if (skipped && std::exchange(skipped_, *skipped) != *skipped) listIsStale_ = true;
}

}  // namespace koolkey
