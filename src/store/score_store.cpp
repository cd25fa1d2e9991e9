#include "store/score_store.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/hash.h"
#include "base/text.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

std::filesystem::path scoresRoot(const DataFolder& data) {
    return data.root() / "scores";
}

std::filesystem::path scoreFolder(const DataFolder& data, MapKey map) {
    return scoresRoot(data) / mapKeyText(map);
}

std::int64_t dateOfPlay(const StoredPlay& play) {
    return play.summary.playedAt;
}

// None if it cannot be listed just now. A folder that is not there holds no plays.
std::optional<std::vector<std::filesystem::path>> replaysIn(const DataFolder& data,
                                                            const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    const Result<std::vector<FolderEntry>> entries = data.files().list(folder);
    if (!entries) return entries.error().notFound ? std::optional(files) : std::nullopt;
    for (const FolderEntry& entry : *entries) {
        if (endsWithIgnoringCase(entry.name, kReplayExtension))
            files.push_back(folder / pathFromUtf8(entry.name));
    }
    return files;
}

std::optional<StoredPlay> readStoredPlay(const DataFolder& data, const std::filesystem::path& file,
                                         Warnings& warnings) {
    const Result<std::string> bytes = data.files().read(file, kLargestReplayBytes);
    Result<Replay> replay = bytes ? decodeReplay(*bytes) : bytes.error();
    if (replay) return StoredPlay{.summary = std::move(replay->summary), .file = file};

    // A file that cannot be read just now may be sound.
    const bool damaged = bytes && !isNewerReplay(*bytes);
    const Status dealtWith = damaged ? data.setAside(file, warnings) : replay.error();
    if (!dealtWith) warnings.push_back(named(utf8(file), dealtWith.error()).message);
    return std::nullopt;
}

}  // namespace

bool isSameChallenge(const Mods& a, const Mods& b) {
    return a.rate == b.rate && a.noHolds == b.noHolds && a.noMines == b.noMines &&
           a.noScrollChanges == b.noScrollChanges;
}

bool isBetterPlay(const PlaySummary& a, const PlaySummary& b) {
    const auto merit = [](const PlaySummary& play) {
        return std::tuple(!play.failed, play.score.accuracy(), play.score.total);
    };
    return merit(a) > merit(b);
}

const StoredPlay* bestPlay(const std::vector<StoredPlay>& plays, const Mods& mods) {
    const StoredPlay* found = nullptr;
    for (const StoredPlay& play : plays) {
        if (play.summary.failed || !isSameChallenge(play.summary.mods, mods)) continue;
        if (found == nullptr || isBetterPlay(play.summary, found->summary)) found = &play;
    }
    return found;
}

Result<Replay> StoredPlay::replay(const FileSystem& files) const {
    if (unsaved) return *unsaved;
    if (summary.fromOsu) {
        const Result<Osr> osr = loadOsr(files, file);
        if (!osr) return named(utf8(file), osr.error());
        return Replay{summary, osr->edges(), osr->play};
    }
    Result<Replay> loaded = loadReplay(files, file);
    if (!loaded) return named(utf8(file), loaded.error());
    return loaded;
}

ScoreStore::ScoreStore(DataFolder data) : data_(std::move(data)) {}

SaveJob ScoreStore::add(const Replay& replay) {
    std::string bytes = encodeReplay(replay);
    // The name follows from the content, so no other play is ever written over, and no lock is needed.
    const std::string name = std::to_string(replay.summary.playedAt) + '-' +
                             formatHex(Hash().add(bytes).value()) + std::string(kReplayExtension);
    const std::filesystem::path file = scoreFolder(data_, replay.summary.map) / name;
    std::vector<StoredPlay>& ofMap = maps_[replay.summary.map].plays;
    ofMap.insert(std::ranges::upper_bound(ofMap, replay.summary.playedAt, {}, dateOfPlay),
                 {replay.summary, file, std::make_shared<const Replay>(replay)});
    return [data = data_, file, bytes = std::move(bytes)](Warnings&) -> Status {
        data.removeStaleTemporaries(file.parent_path());
        const Status saved = data.save(file, bytes);
        if (saved) return {};
        return named("A score could not be saved in " + utf8(scoresRoot(data)), saved.error());
    };
}

bool ScoreStore::refresh(MapKey map) {
    OfMap& known = maps_[map];
    const auto files = replaysIn(data_, scoreFolder(data_, map));
    if (!files) return false;
    known.listed = true;
    std::set<std::filesystem::path> fresh(files->begin(), files->end());
    bool changed = std::erase_if(known.plays, [&](const StoredPlay& play) {
                       return !play.unsaved && !fresh.contains(play.file);
                   }) > 0;
    for (StoredPlay& play : known.plays) {
        if (fresh.erase(play.file) > 0) play.unsaved.reset();
    }
    for (const std::filesystem::path& file : fresh) {
        Warnings warnings;
        std::optional<StoredPlay> play = readStoredPlay(data_, file, warnings);
        if (play && play->summary.map == map) {
            known.plays.push_back(std::move(*play));
            changed = true;
        } else if (known.skipped.insert(utf8(file)).second) {
            warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
        }
    }
    if (changed) std::ranges::stable_sort(known.plays, {}, dateOfPlay);
    return changed;
}

const std::vector<StoredPlay>& ScoreStore::plays(MapKey map) {
    if (!maps_[map].listed) refresh(map);
    return maps_[map].plays;
}

const StoredPlay* ScoreStore::best(MapKey map, const Mods& mods) {
    return bestPlay(plays(map), mods);
}

std::vector<MapKey> ScoreStore::knownMaps() const {
    std::vector<MapKey> keys;
    for (const auto& [key, known] : maps_) {
        if (!known.plays.empty()) keys.push_back(key);
    }
    return keys;
}

Warnings ScoreStore::takeWarnings() {
    return std::exchange(warnings_, {});
}

std::optional<int> countPlayFiles(const DataFolder& data, MapKey map) {
    const auto files = replaysIn(data, scoreFolder(data, map));
    return files ? std::optional(static_cast<int>(files->size())) : std::nullopt;
}

AllPlays listPlayFiles(const DataFolder& data, const MayGoOn& mayGoOn) {
    AllPlays all;
    const Result<std::vector<FolderEntry>> folders = data.files().list(scoresRoot(data));
    if (!folders) return {.complete = folders.error().notFound};
    for (const FolderEntry& folder : *folders) {
        const std::optional<MapKey> map = parseMapKey(folder.name);
        if (!folder.isFolder || !map) continue;
        if (!mayGoOn()) return {.complete = false};
        const auto files = replaysIn(data, scoresRoot(data) / folder.name);
        if (!files) {
            all.complete = false;
            continue;
        }
        for (const std::filesystem::path& file : *files)
            all.plays.push_back({.summary = {.map = *map}, .file = file});
    }
    return all;
}

AllPlays listAllPlays(const DataFolder& data, const MayGoOn& mayGoOn) {
    AllPlays all = listPlayFiles(data, mayGoOn);
    for (const StoredPlay& listed : std::exchange(all.plays, {})) {
        if (!mayGoOn()) return {.complete = false};
        std::optional<StoredPlay> play = readStoredPlay(data, listed.file, all.warnings);
        if (play && play->summary.map == listed.summary.map) all.plays.push_back(std::move(*play));
    }
    std::ranges::stable_sort(all.plays, {}, dateOfPlay);
    return all;
}

std::uint64_t stampOfAllPlays(const DataFolder& data) {
    const Result<std::vector<FolderEntry>> folders = data.files().list(scoresRoot(data));
    std::uint64_t stamp = 0;
    if (!folders) return stamp;
    for (const FolderEntry& folder : *folders)
        stamp += Hash().add(folder.name).add(static_cast<std::uint64_t>(folder.modified)).value();
    return stamp;
}

}  // namespace koolkey
