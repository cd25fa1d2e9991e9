#include "library/lazer/lazer_store.h"

#include <algorithm>
#include <chrono>

#include "base/folder_walk.h"
#include "base/hash.h"
#include "base/text.h"
#include "realm_file.h"

namespace koolkey {
namespace {

constexpr std::string_view kLazerSkinPrefix = "lazer:";
constexpr int kLazerCopyAttempts = 8;
constexpr std::chrono::milliseconds kTimeBetweenLazerCopies{15};

// The header is looked at first, so that a database that cannot be used is not copied.
Result<std::string> copyLazerDatabase(ByteSource& file) {
    if (const Result<std::uint64_t> top = realmTopRef(file); !top) return top.error();
    return readWhole(file, kLargestLazerDatabaseBytes);
}

LazerStore::SharedContents usablePartOf(LazerDatabase database) {
    auto contents = std::make_shared<LazerStore::Contents>();
    for (LazerSet& set : database.sets) {
        if (!set.listedFiles().empty()) contents->sets.emplace(std::string(set.id), std::move(set));
    }
    std::erase_if(database.skins,
                  [](const LazerSkinRecord& skin) { return skin.deleted || skin.files.empty(); });
    contents->skins = std::move(database.skins);
    contents->collections = std::move(database.collections);
    contents->mania = std::move(database.mania);
    return contents;
}

}  // namespace

bool isLazerFolder(const FileSystem& disk, const std::filesystem::path& folder) {
    const Result<FolderEntry> database = disk.stat(folder / kLazerDatabaseName);
    return database && !database->isFolder;
}

bool isLazerSkinId(std::string_view text) {
    return text.starts_with(kLazerSkinPrefix);
}

Folder::File LazerStore::locate(const LazerFile& file) const {
    const std::string hash = digestText(file.hash);
    std::string path = folder_ + "files";
    for (const std::size_t digits : {std::size_t{1}, std::size_t{2}, hash.size()})
        (path += kFolderSeparator).append(hash, 0, digits);
    return {file.name, pathFromUtf8(path), {}, &disk_};
}

Folder LazerStore::locate(const std::vector<LazerFile>& files) const {
    std::vector<Folder::File> found;
    found.reserve(files.size());
    for (const LazerFile& file : files) found.push_back(locate(file));
    return Folder(std::move(found));
}

std::shared_ptr<LazerStore> LazerStore::at(const std::filesystem::path& folder, const FileSystem& disk) {
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<LazerStore>> stores;
    const std::string name = folderText(absolutePath(folder).make_preferred());
    const std::scoped_lock lock(mutex);
    std::shared_ptr<LazerStore> store = stores[name].lock();
    if (!store) stores[name] = store = std::make_shared<LazerStore>(name, disk);
    return store;
}

LazerStore::LazerStore(std::string folder, const FileSystem& disk)
    : folder_(std::move(folder)), disk_(disk) {}

// Lazer writes a commit into free space and then turns the header to it, so a copy is whole if the commit is
// the same before and after. The file is opened anew for each step, as it may grow or be replaced.
Status LazerStore::readIfChanged() {
    const std::filesystem::path path = pathFromUtf8(folder_ + std::string(kLazerDatabaseName));
    const auto fromFile = [&](auto read) -> Result<std::string> {
        const auto file = disk_.open(path);
        if (!file) return file.error();
        return read(**file);
    };
    for (int attempt = 0; attempt < kLazerCopyAttempts; ++attempt) {
        if (attempt > 0) disk_.pause(kTimeBetweenLazerCopies);
        const Result<std::string> before = fromFile(realmCommitOf);
        if (!before) return before.error();
        if (*before == commit_) return {};
        const Result<std::string> copy = fromFile(copyLazerDatabase);
        const Result<std::string> after = fromFile(realmCommitOf);
        if (!after || *after != *before) continue;
        if (!copy) return copy.error();
        Result<LazerDatabase> database = parseLazerDatabase(*copy);
        if (!database) return database.error();
        SharedContents contents = usablePartOf(std::move(*database));
        commit_ = *before;
        const std::scoped_lock lock(contentsMutex_);
        contents_.swap(contents);
        return {};
    }
    return Error{msg("lazer.busy")};
}

LazerStore::SharedContents LazerStore::lastRead() {
    const std::scoped_lock lock(contentsMutex_);
    return contents_;
}

Result<LazerStore::SharedContents> LazerStore::latest() {
    const std::scoped_lock lock(reading_);
    const Status read = readIfChanged();
    // An unplugged drive takes the maps' files with it.
    SharedContents contents = read || isLazerFolder(disk_, pathFromUtf8(folder_)) ? lastRead() : nullptr;
    if (!contents) return read.error();
    return contents;
}

Result<LazerStore::SharedContents> LazerStore::known() {
    if (SharedContents contents = lastRead()) return contents;
    return latest();
}

Result<std::vector<ChartPlace>> LazerStore::playableMaps() {
    const Result<SharedContents> contents = known();
    if (!contents) return contents.error();
    std::vector<ChartPlace> places;
    for (const auto& entry : (*contents)->sets) {
        const std::shared_ptr<const LazerSet> set(*contents, &entry.second);
        for (const LazerFile* file : set->playableFiles()) {
            places.push_back({.file = locate(*file),
                              .set = [store = shared_from_this(), set] { return store->locate(set->files); },
                              .shownName = file->name});
        }
    }
    return places;
}

Result<std::vector<LazerSkin>> LazerStore::skins() {
    const Result<SharedContents> contents = known();
    if (!contents) return contents.error();
    std::vector<LazerSkin> skins;
    for (const LazerSkinRecord& each : (*contents)->skins) {
        const std::shared_ptr<const LazerSkinRecord> skin(*contents, &each);
        skins.push_back({skin->name, std::string(kLazerSkinPrefix) + skin->id,
                         [store = shared_from_this(), skin] { return store->locate(skin->files); }});
    }
    std::ranges::stable_sort(skins, {}, [](const LazerSkin& skin) { return foldCase(skin.name); });
    return skins;
}

}  // namespace koolkey
