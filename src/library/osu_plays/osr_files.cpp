#include "osr_files.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/text.h"
#include "store/osu/osr.h"
#include "store/osu/scores_db.h"

namespace koolkey {
namespace {

// By their names in lower case. A folder that cannot be listed holds none.
std::map<std::string, OsrFile> osrFilesIn(const FileSystem& disk, const std::filesystem::path& folder) {
    std::map<std::string, OsrFile> files;
    const Result<std::vector<FolderEntry>> entries = disk.list(folder);
    if (!entries) return files;
    const std::string place = folderText(folder);
    for (const FolderEntry& entry : *entries) {
        if (entry.isFolder || !isOsrName(entry.name)) continue;
        Hash stamp;
        stamp.add(place).add(entry.name).add(entry.size).add(static_cast<std::uint64_t>(entry.modified));
        files[foldCase(entry.name)] = {pathFromUtf8(place + entry.name), stamp.value()};
    }
    return files;
}

void addOsrFiles(std::map<std::string, OsrFile> found, std::vector<OsrFile>& files) {
    for (auto& entry : found) files.push_back(std::move(entry.second));
}

void addScoredOsrFiles(const FileSystem& disk, const std::filesystem::path& osuFolder,
                       std::vector<OsrFile>& files, LeftOutPlays& leftOut) {
    const std::filesystem::path folder = osuFolder / "Data" / "r";
    std::map<std::string, OsrFile> replays = osrFilesIn(disk, folder);
    const Result<std::string> bytes = disk.read(osuFolder / "scores.db", kLargestScoresDbBytes);
    const ScoresDb db = bytes ? parseScoresDb(*bytes) : ScoresDb();
    // Data\r keeps the replays of deleted scores too. They are taken only if scores.db cannot tell them
    // apart.
    if (!db.whole) return addOsrFiles(std::move(replays), files);

    for (const OsuScore& score : db.scores) {
        if (score.mode != kOsuManiaMode) continue;
        const std::string name = score.replayName();
        const auto replay = replays.find(name);
        if (const Status taken = checkOsuScore(score); !taken) {
            leftOut.add(taken.error().message, folder / name);
        } else if (replay == replays.end()) {
            leftOut.add("osu! has the score, but no longer its replay.", folder / name);
        } else {
            files.push_back({replay->second.path, replay->second.stamp, score.map});
        }
    }
}

}  // namespace

void LeftOutPlays::add(const std::string& reason, const std::filesystem::path& file) {
    LeftOut& leftOut = byReason_[reason];
    leftOut.reason = reason;
    leftOut.add(folderText(file.parent_path()), utf8(file.filename()));
}

std::vector<LeftOut> LeftOutPlays::take() {
    std::vector<LeftOut> all;
    all.reserve(byReason_.size());
    for (auto& entry : byReason_) all.push_back(std::move(entry.second));
    std::ranges::stable_sort(all, std::greater(), &LeftOut::count);
    return all;
}

std::filesystem::path keptOsrFolder(const DataFolder& data) {
    return data.root() / "osu-replays";
}

std::vector<OsrFile> findOsrFiles(const DataFolder& data,
                                  const std::vector<std::filesystem::path>& osuFolders,
                                  LeftOutPlays& leftOut) {
    std::vector<OsrFile> files;
    addOsrFiles(osrFilesIn(data.files(), keptOsrFolder(data)), files);
    for (const std::filesystem::path& folder : osuFolders) {
        addScoredOsrFiles(data.files(), folder, files, leftOut);
        addOsrFiles(osrFilesIn(data.files(), folder / "Replays"), files);
    }
    return files;
}

}  // namespace koolkey
