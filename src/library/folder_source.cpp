#include <algorithm>
#include <mutex>

#include "base/folder_walk.h"
#include "library/lazer/lazer_store.h"
#include "library/song_source.h"

namespace koolkey {
namespace {

// A data folder of osu!lazer may lie anywhere in it. Its database then shows as a folder, as in
// lazerSource(), so a folder's name alone says who is to answer for it.
class FolderSource final : public SongSource {
public:
    FolderSource(const std::filesystem::path& folder, const FileSystem& disk, GameFolder game, bool warns)
        : root_(folderSourceRoot(folder)), disk_(disk), game_(std::move(game)), warns_(warns) {}

    std::string root() const override { return root_; }
    std::string game() const override { return game_.name; }

    Result<std::vector<FolderEntry>> list(const std::string& folder) const override {
        if (const SharedSource lazer = lazerAt(folder)) return lazer->list(folder);
        Result<std::vector<FolderEntry>> entries = disk_.list(pathFromUtf8(folder));
        if (!entries) return entries;
        std::erase_if(*entries,
                      [](const FolderEntry& entry) { return entry.isFolder && entry.hiddenBySystem; });
        const auto database = std::ranges::find(*entries, kLazerDatabaseName, &FolderEntry::name);
        if (database != entries->end()) {
            database->isFolder = true;
            std::erase_if(*entries, [](const FolderEntry& entry) { return entry.name == "files"; });
        }
        return entries;
    }

    Folder::File file(const std::string& folder, const std::string& name) const override {
        const SharedSource lazer = lazerAt(folder);
        return lazer ? lazer->file(folder, name)
                     : Folder::File{name, pathFromUtf8(folder + name), {}, &disk_};
    }

    Folder open(const std::string& folder) const override {
        const SharedSource lazer = lazerAt(folder);
        return lazer ? lazer->open(folder) : Folder::onDisk(disk_, pathFromUtf8(folder));
    }

    void catchUp(const std::string& folder) const override {
        if (const SharedSource lazer = lazerAt(folder)) lazer->catchUp(folder);
    }

    bool warnsIfMissing(const std::string& folder) const override {
        const SharedSource lazer = lazerAt(folder);
        return lazer ? lazer->warnsIfMissing(folder) : warns_ && folder == root_;
    }

    Result<std::vector<OsuCollection>> collections() const override {
        Result<std::vector<OsuCollection>> all = readCollectionDb();
        if (!all) return named(utf8(game_.collectionDb), all.error());
        for (const auto& lazer : lazersMet()) {
            Result<std::vector<OsuCollection>> more = lazer.second->collections();
            if (!more) return more;
            all->insert(all->end(), more->begin(), more->end());
        }
        return all;
    }

private:
    Result<std::vector<OsuCollection>> readCollectionDb() const {
        if (game_.collectionDb.empty()) return std::vector<OsuCollection>();
        const Result<std::string> bytes = disk_.read(game_.collectionDb, kLargestCollectionDbBytes);
        if (!bytes && bytes.error().notFound) return std::vector<OsuCollection>();
        if (!bytes) return bytes.error();
        return parseCollectionDb(*bytes);
    }

    // Null for a folder on the disk.
    SharedSource lazerAt(const std::string& folder) const {
        const std::size_t at = folder.find(databasePart_, root_.size() - 1);
        if (at == std::string::npos) return nullptr;
        const std::string dataFolder = folder.substr(0, at + 1);
        const std::scoped_lock lock(mutex_);
        SharedSource& lazer = lazers_[dataFolder];
        if (!lazer) lazer = lazerSource(LazerStore::at(pathFromUtf8(dataFolder), disk_));
        return lazer;
    }

    std::map<std::string, SharedSource> lazersMet() const {
        const std::scoped_lock lock(mutex_);
        return lazers_;
    }

    std::string root_;
    std::string databasePart_ = kFolderSeparator + std::string(kLazerDatabaseName) + kFolderSeparator;
    const FileSystem& disk_;
    GameFolder game_;
    bool warns_;

    mutable std::mutex mutex_;
    mutable std::map<std::string, SharedSource> lazers_;
};

}  // namespace

std::string folderSourceRoot(const std::filesystem::path& folder) {
    return folderText(absolutePath(folder).make_preferred());
}

SharedSource folderSource(const std::filesystem::path& folder, const FileSystem& disk, bool warnsIfMissing) {
    return std::make_shared<FolderSource>(folder, disk, GameFolder{}, warnsIfMissing);
}

SharedSource gameSource(const std::filesystem::path& folder, const FileSystem& disk, GameFolder game) {
    return std::make_shared<FolderSource>(folder, disk, std::move(game), false);
}

}  // namespace koolkey
