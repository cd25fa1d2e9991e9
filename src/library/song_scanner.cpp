#include "song_scanner.h"

#include <algorithm>
#include <chrono>

#include "base/text.h"
#include "chart/stepmania/pack_ini.h"
#include "collection_finder.h"
#include "folder_scan.h"
#include "reading_crew.h"

namespace koolkey {
namespace {

constexpr std::string_view kIndexFileName = "songs.index";
constexpr std::uint64_t kLargestIndexBytes = 512 * kMegabyte;
// Refreshes and news of the scan wait that long.
constexpr std::chrono::milliseconds kTimeForSomeFolders{60};
// More would only queue for the disk.
constexpr unsigned kMostReadingThreads = 4;

// What was made during reading lies between the readers' large buffers. Kept there, it would cut the freed
// room into holes too small for the next ones: in Wine's heap, 20 KB for each map.
IndexedFolder copiedWhole(IndexedFolder folder) {
    for (auto& set : folder.sets) set = std::make_shared<SongSet>(*set);
    return folder;
}

}  // namespace

SongScanner::SongScanner(DataFolder data, std::vector<IndexedFolder> builtIn)
    : data_(std::move(data)), builtIn_(std::move(builtIn)) {}

void SongScanner::loadIndex() {
    const std::filesystem::path file = data_.root() / kIndexFileName;
    const Result<std::string> bytes = data_.files().read(file, kLargestIndexBytes);
    if (!bytes && bytes.error().notFound) return;
    Status usable;
    if (!bytes) {
        usable = bytes.error();
    } else if (isNewerSongIndex(*bytes)) {
        usable = Error{"The file is from a newer Koolkey, so the songs are read anew at each start."};
    } else if (std::optional<SongIndex> index = decodeSongIndex(*bytes)) {
        index_ = std::move(*index);
        listIsStale_ = true;
    } else {
        usable = data_.setAside(file, warnings_);
    }
    mayWriteIndex_ = static_cast<bool>(usable);
    if (!usable) warnings_.push_back(named(utf8(file), usable.error()).message);
}

void SongScanner::saveIndex() {
    if (!indexIsUnsaved()) return;
    data_.removeStaleTemporaries(data_.root());
    // No lock: each copy's index is whole, and a scan makes up for whichever is lost.
    const std::filesystem::path file = data_.root() / kIndexFileName;
    const Status saved = data_.save(file, encodeSongIndex(index_));
    indexChanged_ = !saved;
    const bool firstFailure = !saved && !std::exchange(saveHasFailed_, true);
    if (firstFailure) warnings_.push_back(named(utf8(file), saved.error()).message);
}

void SongScanner::begin(const std::vector<SharedSource>& sources) {
    std::vector<Root> roots{{folderSource(data_.songs(), data_.files())}};
    for (const SharedSource& source : sources) roots.push_back({source});
    walk_ = {};
    for (Root& root : roots) {
        root.folder = root.source->root();
        adoptIndexedSets(root);
        walk_.add(root.folder);
    }
    listIsStale_ = listIsStale_ || !std::ranges::equal(roots, roots_, {}, &Root::folder, &Root::folder);
    roots_ = std::move(roots);
}

void SongScanner::adoptIndexedSets(const Root& root) {
    for (auto at = index_.lower_bound(root.folder); at != index_.end() && at->first.starts_with(root.folder);
         ++at) {
        for (const auto& set : at->second.sets) {
            // One that has a source may be in a list, which never changes.
            if (!set->source) set->source = root.source;
        }
    }
}

void SongScanner::prepareSources() {
    for (const Root& root : roots_) {
        if (const IndexedFolder* first = firstIndexedIn(root.folder)) root.source->catchUp(first->name);
    }
    if (!index_.empty()) readCollections();
}

void SongScanner::readCollections() {
    std::vector<OsuCollection> all;
    for (const Root& root : roots_) {
        const Result<std::vector<OsuCollection>> read = root.source->collections();
        if (read) {
            all.insert(all.end(), read->begin(), read->end());
        } else if (collectionFaults_.insert(read.error().message).second) {
            warnings_.push_back(read.error().message);
        }
    }
    if (all != collections_) listIsStale_ = true;
    collections_ = std::move(all);
}

void SongScanner::readPackTitle(const std::string& folder, const std::vector<FolderEntry>& files) {
    std::string title;
    for (const FolderEntry& file : files) {
        if (!equalsIgnoringCase(file.name, kPackIniName)) continue;
        const Result<std::string> bytes =
            sourceOf(folder)->file(folder, file.name).read(kLargestPackIniBytes);
        if (bytes) title = parsePackIni(*bytes).displayTitle;
    }
    const auto known = packTitles_.find(folder);
    if (title == (known == packTitles_.end() ? "" : known->second)) return;
    listIsStale_ = true;
    if (title.empty()) {
        packTitles_.erase(known);
    } else {
        packTitles_[folder] = title;
    }
}

SharedSource SongScanner::sourceOf(const std::string& folder) const {
    const auto root =
        std::ranges::find_if(roots_, [&](const Root& each) { return folder.starts_with(each.folder); });
    return root == roots_.end() ? nullptr : root->source;
}

const IndexedFolder* SongScanner::firstIndexedIn(const std::string& folder) const {
    const auto first = index_.lower_bound(folder);
    return first != index_.end() && first->first.starts_with(folder) ? &first->second : nullptr;
}

bool SongScanner::isMissing(const std::string& folder) const {
    return std::ranges::any_of(missing_, [&](const std::string& above) { return folder.starts_with(above); });
}

FolderWalk::Visit SongScanner::visitNextFolder() {
    FolderWalk::Visit visit =
        walk_.next([this](const std::string& folder) { return sourceOf(folder)->list(folder); },
                   [this](const std::string& folder, const std::string& name) {
                       if (isTemporaryName(name)) return FolderWalk::Turn::Never;
                       // New sets first, so that a fresh import shows without waiting for the rest to be
                       // checked.
                       return index_.contains(folder) ? FolderWalk::Turn::Last : FolderWalk::Turn::Next;
                   });
    noteReachable(visit.folder, visit.files);
    if (visit.files) readPackTitle(visit.folder, *visit.files);
    return visit;
}

void SongScanner::scanSomeFolders(const std::function<bool()>& mayRead) {
    const auto until = std::chrono::steady_clock::now() + kTimeForSomeFolders;
    const FolderReading reading{mayRead, &data_.platform()};
    std::deque<IndexedFolder> read;
    {
        ReadingCrew crew(std::clamp(std::thread::hardware_concurrency(), 1U, kMostReadingThreads) - 1,
                         data_.platform().lowerThreadPriority);
        do {
            FolderWalk::Visit visit = visitNextFolder();
            if (!visit.files || isSongFolderCurrent(knownOf(visit.folder), *visit.files)) continue;
            crew.add([&reading, known = &read.emplace_back(knownOf(visit.folder)),
                      source = sourceOf(visit.folder), folder = visit.folder,
                      files = std::move(*visit.files)] {
                updateSongFolder(*known, source, folder, files, reading);
            });
        } while (!walk_.finished() && std::chrono::steady_clock::now() < until && mayRead());
    }
    for (const IndexedFolder& folder : read) takeIn(copiedWhole(folder));
    if (!walk_.finished()) return;
    forgetVanishedFolders();
    readCollections();
}

void SongScanner::refresh(const std::string& folder, bool distrusted) {
    const SharedSource source = sourceOf(folder);
    if (!source) return;
    source->catchUp(folder);
    Result<std::vector<FolderEntry>> files = source->list(folder);
    noteReachable(folder, files);
    if (!files) return;
    std::erase_if(*files, [](const FolderEntry& entry) { return entry.isFolder; });
    if (distrusted && index_.erase(folder) > 0) indexChanged_ = listIsStale_ = true;
    IndexedFolder known = knownOf(folder);
    if (updateSongFolder(known, source, folder, *files, {[] { return true; }, &data_.platform()}))
        takeIn(std::move(known));
}

void SongScanner::noteReachable(const std::string& folder, const Result<std::vector<FolderEntry>>& listing) {
    if (listing) {
        if (missing_.erase(folder) > 0) listIsStale_ = true;
        return;
    }
    const bool warns = std::ranges::any_of(roots_, [&](const Root& root) {
        return folder.starts_with(root.folder) && root.source->warnsIfMissing(folder);
    });
    if ((!warns && !firstIndexedIn(folder)) || !missing_.insert(folder).second) return;
    listIsStale_ = true;
    // Without its last separator, as the folder may stand for a file.
    if (warns) warnings_.push_back(named(folder.substr(0, folder.size() - 1), listing.error()).message);
}

const IndexedFolder& SongScanner::knownOf(const std::string& folder) const {
    static const IndexedFolder kUnknown;
    const auto known = index_.find(folder);
    return known == index_.end() ? kUnknown : known->second;
}

void SongScanner::takeIn(IndexedFolder read) {
    indexChanged_ = listIsStale_ = true;
    if (read.empty()) {
        index_.erase(read.name);
    } else {
        IndexedFolder& place = index_[read.name];
        place = std::move(read);
    }
}

void SongScanner::forgetVanishedFolders() {
    std::erase_if(missing_, [this](const std::string& folder) { return !walk_.hasFound(folder); });
    const auto vanished = [this](const SongIndex::value_type& entry) {
        return !walk_.hasFound(entry.first) && !isMissing(entry.first);
    };
    if (std::erase_if(index_, vanished) > 0) indexChanged_ = listIsStale_ = true;
}

ScanProgress SongScanner::progress() const {
    return {.scanning = !walk_.finished(),
            .foldersDone = static_cast<int>(walk_.visitedCount()),
            .foldersFound = static_cast<int>(walk_.foundCount())};
}

std::shared_ptr<const SongList> SongScanner::makeList() {
    listIsStale_ = false;
    std::vector<const IndexedFolder*> folders;
    folders.reserve(builtIn_.size() + index_.size());
    for (const IndexedFolder& folder : builtIn_) folders.push_back(&folder);
    // One source may lie inside another.
    std::unordered_set<const IndexedFolder*> listed;
    for (const Root& root : roots_) {
        for (auto at = index_.lower_bound(root.folder);
             at != index_.end() && at->first.starts_with(root.folder); ++at) {
            if (!isMissing(at->first) && listed.insert(&at->second).second) folders.push_back(&at->second);
        }
    }
    std::vector<SharedSet> sets;
    for (const IndexedFolder* folder : folders)
        sets.insert(sets.end(), folder->sets.begin(), folder->sets.end());
    return std::make_shared<const SongList>(sets, countRefusals(folders),
                                            findCollections(sets, collections_, packTitles_));
}

Warnings SongScanner::takeWarnings() {
    return std::exchange(warnings_, {});
}

}  // namespace koolkey
