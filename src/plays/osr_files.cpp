#include "osr_files.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/text.h"
#include "store/osu/osr.h"

namespace koolkey {
namespace {

// The keys are the names in lower case.
Result<std::map<std::string, OsrFile>> osrFilesIn(const FileSystem& disk, const std::string& folder) {
    std::map<std::string, OsrFile> files;
    const Result<std::vector<FolderEntry>> entries = disk.list(pathFromUtf8(folder));
    if (!entries) return entries.error();
    for (const FolderEntry& entry : *entries) {
        if (entry.isFolder || !isOsrName(entry.name)) continue;
        Hash stamp;
        stamp.add(folder).add(entry.name).add(entry.size).add(static_cast<std::uint64_t>(entry.modified));
        files[foldCase(entry.name)] = {folder + entry.name, stamp.value()};
    }
    return files;
}

void addOsrFiles(const FileSystem& disk, const std::string& folder, OsrListing& listing) {
    const auto files = osrFilesIn(disk, folder);
    if (!files) return;
    listing.wholeFolders.insert(folder);
    for (const auto& entry : *files) listing.files.push_back(entry.second);
}

// Data\r keeps the replays of deleted scores too, so only those that scores.db names are taken.
void addScoredOsrFiles(const FileSystem& disk, const std::filesystem::path& osuFolder, OsrListing& listing) {
    const std::string folder = folderText(osuFolder / "Data" / "r");
    const auto replays = osrFilesIn(disk, folder);
    if (!replays) return;
    const Result<std::string> bytes = disk.read(osuFolder / "scores.db", kLargestScoresDbBytes);
    const ScoresDb db = bytes ? parseScoresDb(*bytes) : ScoresDb();
    if (db.whole) {
        listing.wholeFolders.insert(folder);
    } else if (!replays->empty()) {
        listing.skipped.add(
            msg("replay.scores_unread", bytes ? msg("file.cut_or_damaged") : bytes.error().message),
            utf8(osuFolder / "scores.db"));
    }
    for (const OsuScore& score : db.scores) {
        if (score.mode != kOsuManiaMode) continue;
        const std::string name = score.replayName();
        const auto replay = replays->find(name);
        if (const Status taken = checkOsuScore(score); !taken) {
            listing.skipped.add(taken.error().message, folder + name);
        } else if (replay == replays->end()) {
            listing.skipped.add(msg("replay.gone_from_osu"), folder + name);
            listing.scoresWithoutReplay.insert(foldCase(folder + name));
        } else {
            listing.files.push_back({replay->second.path, replay->second.stamp, score});
        }
    }
}

}  // namespace

void SkippedPlays::add(const Message& reason, const std::string& file) {
    SkippedFiles& skipped = byReason_[reason.english()];
    skipped.reason = reason;
    skipped.add("", file);
}

std::vector<SkippedFiles> SkippedPlays::take() {
    std::vector<SkippedFiles> all;
    all.reserve(byReason_.size());
    for (auto& entry : byReason_) all.push_back(std::move(entry.second));
    std::ranges::stable_sort(all, std::greater(), &SkippedFiles::count);
    return all;
}

std::filesystem::path keptOsrFolder(const DataFolder& data) {
    return data.root() / "osu-replays";
}

OsrListing findOsrFiles(const DataFolder& data, const std::vector<std::filesystem::path>& osuFolders) {
    OsrListing listing;
    addOsrFiles(data.files(), folderText(keptOsrFolder(data)), listing);
    for (const std::filesystem::path& folder : osuFolders) {
        if (!data.files().exists(folder)) continue;  // Its drive may be unplugged.
        addScoredOsrFiles(data.files(), folder, listing);
        addOsrFiles(data.files(), folderText(folder / "Replays"), listing);
    }
    return listing;
}

}  // namespace koolkey
