#include "base/folder.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <unordered_map>

#include "base/folder_walk.h"
#include "base/lru_cache.h"
#include "base/storable_name.h"
#include "base/text.h"

namespace koolkey {

// One level of a folder that holds sets.
struct PackListing {
    std::string place;
    std::int64_t modified = 0;
    std::chrono::steady_clock::time_point listed;
    Folder files;
    std::unordered_map<std::string, std::string> foldersByKey;
};

namespace {

// As many as an archive may hold. A map saved straight into a home folder must not list the whole disk.
constexpr std::size_t kMostListed = 20'000;
constexpr std::string_view kAboveMark = "..\n/";

std::string lookupKey(std::string_view name) {
    std::string folded = foldCase(composed(name));
    std::ranges::replace(folded, '\\', '/');
    std::string key;
    for (const std::string_view part : split(folded, '/')) {
        if (part.empty() || part == ".") continue;
        if (!key.empty()) key += '/';
        key += part;
    }
    return key;
}

// Where the last name starts in a folder's text.
std::size_t lastNameAt(const std::string& folder) {
    constexpr char kSeparators[] = {'/', kFolderSeparator, '\0'};
    return folder.size() < 2 ? 0 : folder.find_last_of(kSeparators, folder.size() - 2) + 1;
}

std::string lastNameOf(const std::string& folder) {
    const std::size_t at = lastNameAt(folder);
    return folder.substr(at, folder.size() - at - 1);
}

// From the root, and ending in the folder's own name rather than in dots.
std::string fullFolderText(const std::string& folder) {
    std::string text = folderText(absolutePath(pathFromUtf8(folder)));
    for (int up = 0; lastNameAt(text) > 0; text.resize(lastNameAt(text))) {
        const std::string name = lastNameOf(text);
        if (name == "..") {
            ++up;
        } else if (name != "." && !name.empty() && up-- == 0) {
            break;
        }
    }
    return text;
}

std::shared_ptr<const PackListing> listPack(const FileSystem& disk, const std::string& place,
                                            std::int64_t modified) {
    PackListing pack{place, modified};
    std::vector<Folder::File> files;
    if (const Result<std::vector<FolderEntry>> entries = disk.list(pathFromUtf8(place))) {
        for (const FolderEntry& entry : *entries) {
            if (entry.isFolder) {
                pack.foldersByKey.emplace(lookupKey(entry.name), entry.name);
            } else {
                files.push_back({entry.name, pathFromUtf8(place + entry.name), {}, &disk});
            }
        }
    }
    pack.files = Folder(std::move(files));
    pack.listed = std::chrono::steady_clock::now();
    return std::make_shared<const PackListing>(std::move(pack));
}

// Each song of a pack asks for the pack's listing, so large ones are kept. Not for long, as some file
// systems do not date a folder's changes.
std::shared_ptr<const PackListing> recentPackListing(const FileSystem& disk, const std::string& place) {
    constexpr std::size_t kFewestEntriesKept = 16;
    constexpr std::size_t kMostPacksKept = 4;
    constexpr std::chrono::seconds kKeptFor{2};
    static std::mutex mutex;
    static LruCache<std::string, std::shared_ptr<const PackListing>> kept(kMostPacksKept);

    const Result<FolderEntry> entry = disk.stat(pathFromUtf8(place));
    const std::int64_t modified = entry ? entry->modified : 0;
    {
        const std::scoped_lock lock(mutex);
        const auto* known = kept.use(place);
        if (known && (*known)->modified == modified &&
            std::chrono::steady_clock::now() - (*known)->listed < kKeptFor)
            return *known;
    }
    std::shared_ptr<const PackListing> pack = listPack(disk, place, modified);
    if (pack->foldersByKey.size() + pack->files.files().size() >= kFewestEntriesKept) {
        const std::scoped_lock lock(mutex);
        kept.put(place, pack);
    }
    return pack;
}

}  // namespace

struct Folder::Listing {
    std::vector<File> files;
    std::unordered_map<std::string, std::size_t> byKey;
    const FileSystem* disk = nullptr;
    std::string place;  // As by folderText(); empty for files in memory.

    // Listed when first asked for.
    mutable std::mutex mutex;
    mutable std::shared_ptr<const PackListing> pack;
    mutable std::unordered_map<std::string, Folder> neighbours;
};

Folder::File Folder::File::holding(std::string name, std::string bytes) {
    const auto owned = std::make_shared<const std::string>(std::move(bytes));
    return {std::move(name), {}, *owned, nullptr, owned};
}

Result<std::unique_ptr<ByteSource>> Folder::File::open() const {
    if (path.empty()) return viewBytes(bytes);
    return disk->open(path);
}

Result<std::string> Folder::File::read(std::uint64_t limit) const {
    return readWhole(open(), limit);
}

Folder::Folder() : Folder(std::vector<File>{}) {}

Folder::Folder(std::vector<File> files) : Folder(std::move(files), nullptr, "") {}

Folder::Folder(std::vector<File> files, const FileSystem* disk, std::string place) {
    auto listing = std::make_shared<Listing>();
    listing->disk = disk;
    listing->place = std::move(place);
    std::ranges::sort(files, {}, &File::name);
    for (std::size_t i = 0; i < files.size(); ++i) listing->byKey.emplace(lookupKey(files[i].name), i);
    listing->files = std::move(files);
    listing_ = std::move(listing);
}

Folder Folder::onDisk(const FileSystem& disk, const std::filesystem::path& root) {
    const std::string top = folderText(root);
    std::vector<File> files;
    FolderWalk walk;
    walk.add(top);
    while (!walk.finished() && files.size() + walk.visitedCount() < kMostListed) {
        const FolderWalk::Visit visit = walk.next(disk);
        if (!visit.files) continue;
        const std::string prefix = folderPrefix(top, visit.folder);
        for (const FolderEntry& file : *visit.files) {
            files.push_back({prefix + file.name, pathFromUtf8(visit.folder + file.name), {}, &disk});
        }
    }
    return {std::move(files), &disk, top};
}

const Folder::File* Folder::find(std::string_view name,
                                 std::initializer_list<std::string_view> extensions) const {
    if (name.starts_with(kAboveMark)) return findAbove(name.substr(kAboveMark.size()), extensions);
    const auto exactly = [this](const std::string& key) -> const File* {
        auto found = listing_->byKey.find(key);
        // An import renames the files whose names Windows cannot store.
        if (found == listing_->byKey.end()) found = listing_->byKey.find(storableName(key));
        return found == listing_->byKey.end() ? nullptr : &listing_->files[found->second];
    };
    const std::string written = lookupKey(name);
    if (written.empty()) return nullptr;
    const std::size_t dot = written.find_last_of("./");
    const std::string bare =
        dot != std::string::npos && written[dot] == '.' ? written.substr(0, dot) : written;
    if (const File* file = exactly(written)) return file;
    for (const std::string* stem : {&written, &bare}) {
        for (const std::string_view extension : extensions) {
            if (const File* file = exactly(*stem + std::string(extension))) return file;
        }
    }
    return extensions.size() > 0 ? exactly(bare) : nullptr;
}

const Folder::File* Folder::findAbove(std::string_view name,
                                      std::initializer_list<std::string_view> extensions) const {
    if (listing_->place.empty() || name.find('\n') != std::string_view::npos) return nullptr;
    const std::scoped_lock lock(listing_->mutex);
    if (!listing_->pack) {
        const std::string own = fullFolderText(listing_->place);
        if (lastNameAt(own) == 0) return nullptr;
        listing_->pack = recentPackListing(*listing_->disk, own.substr(0, lastNameAt(own)));
    }
    const PackListing& pack = *listing_->pack;
    const std::string key = lookupKey(name);
    const std::size_t slash = key.find('/');
    if (slash == std::string::npos) return pack.files.find(key, extensions);
    const auto folder = pack.foldersByKey.find(key.substr(0, slash));
    if (folder == pack.foldersByKey.end()) return nullptr;
    const auto [neighbour, isNew] = listing_->neighbours.try_emplace(folder->first);
    if (isNew) neighbour->second = onDisk(*listing_->disk, pathFromUtf8(pack.place + folder->second));
    return neighbour->second.find(key.substr(slash + 1), extensions);
}

std::string Folder::nameAbove(std::string_view name) {
    return std::string(kAboveMark) + std::string(name);
}

std::string Folder::name() const {
    return listing_->place.empty() ? "" : lastNameOf(fullFolderText(listing_->place));
}

const std::vector<Folder::File>& Folder::files() const {
    return listing_->files;
}

}  // namespace koolkey
