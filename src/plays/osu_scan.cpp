#include <unordered_set>

#include "base/folder_walk.h"

#include "base/text.h"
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
          ownNames_(osu.ownNames),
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
            // What was migrated lacks the player's name.
            const auto known = index_.find(file.stamp);
            if (known != index_.end() && !(known->second.player.empty() && known->second.refusal.empty()))
                continue;
            if (job_.stop.stopRequested()) return false;
            const Result<std::string> bytes = file.score ? Result<std::string>("") : read(file);
            if (!bytes) continue;
            const Result<OsuScore> header = file.score ? *file.score : parseOsrHeader(*bytes);
            KnownOsr& osr = index_[file.stamp];
            osr = header ? KnownOsr{header->map, {}, header->player, osr.play}
                         : KnownOsr{{}, header.error().message};
            // A friend's offline replay must not be taken for the guest plays of this PC.
            if (!file.score && osr.player == kGuest) osr.player += " (replay file)";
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
            known.refusal = osr ? msg("replay.autoplay") : osr.error().message;
            return;
        }
        known.play = playIdOf(map.key, osr->mods.rate, *osr->play);
        const SharedPlay before = playWith(known.play);
        if (before && isCurrent(*before)) return;
        if (before && before->summary.map != map.key) store_.remove(*before);  // The history was damaged.
        Play play = before ? *before : Play{.id = known.play, .file = file.path};
        play.summary = summaryOfOsr(*osr, map.key, map.chart);
        play.player = known.player;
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

    // Gives each play its first file and its player, and removes those that were deleted. A play stays while
    // its source is absent.
    void matchFiles() {
        std::unordered_map<std::string_view, PlayId> byPath;
        for (const auto& [id, play] : byId_) byPath[play->file] = id;
        std::unordered_map<PlayId, Play> found;
        std::unordered_set<std::uint64_t> stamps;
        for (const OsrFile& file : listing_.files) {
            stamps.insert(file.stamp);
            const KnownOsr osr = index_.contains(file.stamp) ? index_.at(file.stamp) : KnownOsr();
            // A file whose map has gone cannot be judged again, so its path has to tell.
            const SharedPlay known =
                playWith(osr.play == 0 && byPath.contains(file.path) ? byPath.at(file.path) : osr.play);
            if (!known) {
                listing_.skipped.add(reasonToLeaveOut(file), file.path);
                continue;
            }
            const auto [play, isFirst] = found.try_emplace(known->id, *known);
            if (isFirst) play->second.file = file.path;
            if ((isFirst || file.score) && !osr.player.empty()) play->second.player = osr.player;
            const auto isPlayer = [&osr](const std::string& name) {
                return foldCase(name) == foldCase(osr.player);
            };
            if (std::ranges::any_of(ownNames_, isPlayer) || (file.score && osr.player == kGuest))
                play->second.ownByOsu = true;
        }
        for (const SharedPlay& play : store_.all()) {
            const std::string folder = play->file.substr(0, play->file.rfind(kFolderSeparator) + 1);
            if (const auto seen = found.find(play->id); seen != found.end()) {
                store_.put(std::move(seen->second));
            } else if (play->summary.fromOsu && listing_.wholeFolders.contains(folder) &&
                       !listing_.scoresWithoutReplay.contains(foldCase(play->file))) {
                store_.remove(*play);
            }
        }
        std::erase_if(index_, [&](const auto& osr) {
            return !stamps.contains(osr.first) && !playWith(osr.second.play);
        });
    }

    Message reasonToLeaveOut(const OsrFile& file) const {
        if (const auto unread = unread_.find(file.stamp); unread != unread_.end()) return unread->second;
        const KnownOsr& osr = index_.at(file.stamp);
        if (!osr.refusal.empty()) return osr.refusal;
        if (!maps_.contains(osr.map)) return msg("replay.map_missing");
        return msg("replay.map_unreadable");
    }

    PlayStore& store_;
    const SongList& songs_;
    Job& job_;
    const std::vector<std::string>& ownNames_;
    OsrIndex& index_;
    OsrListing listing_;
    std::unordered_map<std::uint64_t, SharedPlay> byId_;
    std::map<std::uint64_t, Message> unread_;  // It says why, by stamp.
    std::map<Md5, MapKey> maps_;
};

void PlayStore::scanOsu(const SongList& songs, const OsuFolders& osu, Job& job) {
    if (!osrIndex_) osrIndex_ = osrFile_.load(job.warnings);
    const OsrIndex before = *osrIndex_;
    const std::optional<std::vector<SkippedFiles>> skipped = OsuScan(*this, songs, osu, job).run();
    if (*osrIndex_ != before) osrFile_.save(*osrIndex_, job.warnings);
    if (skipped && std::exchange(skipped_, *skipped) != *skipped) listIsStale_ = true;
}

}  // namespace koolkey
