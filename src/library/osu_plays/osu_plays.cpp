#include "library/osu_plays/osu_plays.h"

#include <algorithm>
#include <unordered_set>

#include "base/hash.h"
#include "library/osu_plays/osu_play_index.h"
#include "osr_files.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

// By the keys and not the date, which differs in a copy that came from osu!'s website.
std::uint64_t identityOfPlay(const Osr& osr, MapKey map) {
    Hash hash;
    hash.add(map.value).add(static_cast<std::uint64_t>(osr.mods.rate.percent));
    for (const LaneEdge& edge : osr.play->edges)
        hash.add(static_cast<std::uint64_t>(edge.time) * kLaneCount + static_cast<std::uint64_t>(edge.lane));
    return hash.value();
}

// One listing, step by step. What cannot be read just now stays out of the index, and so is tried again.
class OsuPlayLister {
public:
    OsuPlayLister(const DataFolder& data, const std::vector<std::filesystem::path>& osuFolders)
        : data_(data), files_(findOsrFiles(data, osuFolders, leftOut_)) {}

    // False if it was stopped. What it has learnt until then is kept.
    bool bringIndexUpToDate(const SongList& songs, const MayGoOn& mayGoOn, const OsuPlayProgress& progress) {
        if (files_.empty()) return true;
        OsuPlayIndex stored = loadOsuPlayIndex(data_);
        for (const OsrFile& file : files_) index_.insert(stored.extract(file.stamp));
        changed_ = !stored.empty();
        bool complete = readHeaders(mayGoOn);
        findMaps(songs);
        complete = complete && judgeNewPlays(mayGoOn, progress);
        if (changed_) saveOsuPlayIndex(data_, index_);
        return complete;
    }

    OsuPlayList list() {
        OsuPlayList list;
        std::unordered_set<std::uint64_t> seen;
        for (const OsrFile& file : files_) {
            const std::string reason = reasonToLeaveOut(file);
            if (!reason.empty()) leftOut_.add(reason, file.path);
            const auto indexed = index_.find(file.stamp);
            if (indexed == index_.end() || !indexed->second.summary) continue;
            const IndexedOsr& osr = indexed->second;
            if (!seen.insert(osr.identity).second) continue;
            if (reason.empty()) {
                list.plays.push_back({.summary = namedSummary(osr), .file = file.path});
                list.stamp += file.stamp ^ osr.identity;
            } else {
                list.withoutMap.push_back({.summary = *osr.summary, .file = file.path});
                list.stamp += file.stamp;
            }
        }
        std::ranges::stable_sort(list.plays, {},
                                 [](const StoredPlay& play) { return play.summary.playedAt; });
        list.leftOut = leftOut_.take();
        return list;
    }

private:
    Result<std::string> read(const OsrFile& file) {
        Result<std::string> bytes = data_.files().read(file.path, kLargestOsrBytes);
        if (!bytes) unread_[file.stamp] = bytes.error().message;
        return bytes;
    }

    bool readHeaders(const MayGoOn& mayGoOn) {
        for (const OsrFile& file : files_) {
            if (index_.contains(file.stamp)) continue;
            if (!mayGoOn()) return false;
            if (file.map) {
                index_[file.stamp].map = *file.map;
            } else if (const Result<std::string> bytes = read(file)) {
                const Result<OsuScore> header = parseOsrHeader(*bytes);
                index_[file.stamp] =
                    header ? IndexedOsr{header->map} : IndexedOsr{{}, header.error().message};
            }
            changed_ = changed_ || index_.contains(file.stamp);
        }
        return true;
    }

    void findMaps(const SongList& songs) {
        for (const auto& entry : index_) maps_[entry.second.map] = {};
        for (const SharedSet& set : songs.sets()) {
            for (const MapInfo& map : set->maps) {
                const auto wanted = maps_.find(map.md5);
                if (wanted != maps_.end() && map.md5 != Md5{}) wanted->second = {set, &map};
            }
        }
        for (const auto& [md5, key] : songs.unlistedCopies()) {
            const auto wanted = maps_.find(md5);
            if (wanted != maps_.end()) wanted->second = songs.find(key).value_or(SongList::Place());
        }
        std::erase_if(maps_, [](const auto& entry) { return entry.second.map == nullptr; });
    }

    // Each map is loaded once, for all its plays.
    bool judgeNewPlays(const MayGoOn& mayGoOn, const OsuPlayProgress& progress) {
        std::map<Md5, std::vector<const OsrFile*>> due;
        int total = 0;
        for (const OsrFile& file : files_) {
            const auto osr = index_.find(file.stamp);
            if (osr == index_.end() || !osr->second.refusal.empty() || osr->second.summary) continue;
            if (!maps_.contains(osr->second.map)) continue;
            due[osr->second.map].push_back(&file);
            ++total;
        }
        int done = 0;
        for (const auto& [md5, files] : due) {
            if (!mayGoOn()) return false;
            const SongList::Place& place = maps_.at(md5);
            const Result<SharedMap> map = place.set->load(*place.map);
            for (const OsrFile* file : files) {
                if (!mayGoOn()) return false;
                if (map && (*map)->key == place.map->key) judge(*file, **map);
                if (progress) progress(++done, total);
            }
        }
        return true;
    }

    void judge(const OsrFile& file, const LoadedMap& map) {
        const Result<std::string> bytes = read(file);
        if (!bytes) return;
        changed_ = true;
        IndexedOsr& entry = index_.at(file.stamp);
        const Result<Osr> osr = parseOsr(*bytes);
        if (!osr) {
            entry.refusal = osr.error().message;
        } else if (osr->autoplay) {
            entry.refusal = "The replay is of autoplay.";
        } else {
            entry.identity = identityOfPlay(*osr, map.key);
            PlaySummary& summary = entry.summary.emplace(summaryOfOsr(*osr, map.key, map.chart));
            summary.artist = summary.title = summary.version = "";
        }
    }

    std::string reasonToLeaveOut(const OsrFile& file) const {
        if (const auto unread = unread_.find(file.stamp); unread != unread_.end()) return unread->second;
        const IndexedOsr& osr = index_.at(file.stamp);
        if (!osr.refusal.empty()) return osr.refusal;
        if (!maps_.contains(osr.map))
            return "Its map is missing or has changed, is converted, or has other than 4 keys.";
        return osr.summary ? "" : "Its map could not be read.";
    }

    PlaySummary namedSummary(const IndexedOsr& osr) const {
        const SongList::Place& place = maps_.at(osr.map);
        PlaySummary summary = *osr.summary;
        summary.map = place.map->key;
        summary.artist = place.set->artist;
        summary.title = place.set->title;
        summary.version = place.map->version;
        return summary;
    }

    const DataFolder& data_;
    LeftOutPlays leftOut_;
    std::vector<OsrFile> files_;
    OsuPlayIndex index_;
    bool changed_ = false;
    std::map<std::uint64_t, std::string> unread_;  // Why, by stamp.
    std::map<Md5, SongList::Place> maps_;          // Those that were played and are listed.
};

}  // namespace

std::vector<const StoredPlay*> OsuPlayList::of(MapKey map) const {
    std::vector<const StoredPlay*> found;
    for (const StoredPlay& play : plays) {
        if (play.summary.map == map) found.push_back(&play);
    }
    return found;
}

std::vector<std::filesystem::path> osuFoldersOf(const std::vector<FoundGame>& games,
                                                const Settings& settings) {
    for (const FoundGame& game : games) {
        if (!game.scoreFolders.empty() && !settings.gamesTurnedOff.contains(game.id))
            return game.scoreFolders;
    }
    return {};
}

Status keepOsr(const DataFolder& data, std::string_view bytes) {
    // The name follows from the content, so a file that is opened twice is kept once.
    const std::filesystem::path folder = keptOsrFolder(data);
    data.removeStaleTemporaries(folder);
    const Status saved =
        data.save(folder / (formatHex(Hash().add(bytes).value()) + std::string(kOsrExtension)), bytes);
    if (saved) return {};
    return named("A replay could not be kept in " + utf8(folder), saved.error());
}

OsuPlayList listOsuPlays(const DataFolder& data, const std::vector<std::filesystem::path>& osuFolders,
                         const SongList& songs, const MayGoOn& mayGoOn, const OsuPlayProgress& progress) {
    OsuPlayLister lister(data, osuFolders);
    if (!lister.bringIndexUpToDate(songs, mayGoOn, progress)) return {.complete = false};
    return lister.list();
}

}  // namespace koolkey
