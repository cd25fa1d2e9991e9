#include "song_scanner.h"

#include <algorithm>

#include "base/text.h"
#include "chart/formats.h"
#include "chart/stepmania/pack_ini.h"
#include "collection_finder.h"
#include "folder_scan.h"
#include "library/manifest.h"
#include "library/music_link.h"
#include "stars_at_rates.h"

namespace koolkey {
namespace {

constexpr std::chrono::milliseconds kTimeForSomeFolders{200};
constexpr std::size_t kFoldersReadAtOnce = 24;
// Each new list costs the scan a sort, and song select a search.
constexpr std::chrono::seconds kTimeBetweenLists{1};
constexpr std::chrono::seconds kTimeBetweenIndexSaves{30};

bool holdsSetOrSkin(const std::vector<FolderEntry>& files) {
    return std::ranges::any_of(files, [](const FolderEntry& file) {
        return !file.isFolder && (formatOfFile(file.name) || unreadFormatOf(file.name) ||
                                  equalsIgnoringCase(file.name, "skin.ini"));
    });
}

}  // namespace

SongScanner::SongScanner(DataFolder data, std::vector<IndexedFolder> builtIn)
    : data_(std::move(data)), builtIn_(std::move(builtIn)), file_(data_, kSongCache) {}

void SongScanner::saveIndex(Job& job) {
    if (indexChanged_) indexChanged_ = !file_.save(index_, job.warnings);
    saveDue_ = Clock::now() + kTimeBetweenIndexSaves;
}

void SongScanner::begin(const std::vector<SharedSource>& sources) {
    saveDue_ = Clock::now() + kTimeBetweenIndexSaves;
    prepared_ = false;
    std::vector<Root> roots{{folderSource(data_.songs(), data_.files())}};
    for (const SharedSource& source : sources) roots.push_back({source});
    walk_ = {};
    due_.clear();
    starsFrom_ = "";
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

void SongScanner::readCollections(Job& job) {
    std::vector<OsuCollection> all;
    for (const Root& root : roots_) {
        const Result<std::vector<OsuCollection>> read = root.source->collections();
        if (read) {
            all.insert(all.end(), read->begin(), read->end());
        } else if (collectionFaults_.insert(read.error().message.english()).second) {
            job.warnings.push_back(read.error().message);
        }
    }
    if (all != collections_) listIsStale_ = true;
    collections_ = std::move(all);
}

void SongScanner::readPackTitle(const std::string& folder, const std::vector<FolderEntry>& files) {
    std::string title;
    for (const FolderEntry& file : files) {
        if (file.onlineOnly || !equalsIgnoringCase(file.name, kPackIniName)) continue;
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

bool SongScanner::isRoot(const std::string& folder) const {
    return std::ranges::count(roots_, folder, &Root::folder) > 0;
}

bool SongScanner::liesInSet(const std::string& folder) const {
    return setsWithFolders_.contains(folder.substr(0, folder.rfind(kFolderSeparator, folder.size() - 2) + 1));
}

// A stray chart in a folder that the player has added must not hide all the music below it.
Result<std::vector<FolderEntry>> SongScanner::listAndNoteSet(const std::string& folder) {
    Result<std::vector<FolderEntry>> entries = sourceOf(folder)->list(folder);
    if (entries && std::ranges::any_of(*entries, &FolderEntry::isFolder) && !isRoot(folder) &&
        (liesInSet(folder) || holdsSetOrSkin(*entries))) {
        setsWithFolders_.insert(folder);
    } else {
        setsWithFolders_.erase(folder);
    }
    return entries;
}

LooseMusic SongScanner::looseMusicIn(const std::string& folder, const std::vector<FolderEntry>& files) const {
    const bool isSet = holdsSetOrSkin(files);
    const auto isGames = [&folder](const Root& root) {
        return folder.starts_with(root.folder) && !root.source->game().empty();
    };
    if ((!isRoot(folder) && (isSet || liesInSet(folder))) || std::ranges::any_of(roots_, isGames) ||
        importFolderOf(data_, folder))
        return LooseMusic::None;
    return isSet ? LooseMusic::Named : LooseMusic::All;
}

// It runs beside the reading of other folders, so it must not change the index or the roots.
void SongScanner::findDueFolders(Clock::time_point until, Job& job) {
    while (!walk_.finished() && due_.size() < kFoldersReadAtOnce && Clock::now() < until &&
           !job.stop.stopRequested()) {
        FolderWalk::Visit visit = visitNextFolder(job);
        if (!visit.files) continue;
        const LooseMusic music = looseMusicIn(visit.folder, *visit.files);
        if (!isSongFolderCurrent(knownOf(visit.folder), *visit.files, music))
            due_.push_back({std::move(visit.folder), std::move(*visit.files), music});
    }
}

// One thread finds the next folders meanwhile, or the others would wait for that.
void SongScanner::readDueFolders(Clock::time_point until, Job& job) {
    const auto end = due_.begin() + std::min<std::ptrdiff_t>(std::ssize(due_), kFoldersReadAtOnce);
    std::vector<DueFolder> batch(std::make_move_iterator(due_.begin()), std::make_move_iterator(end));
    due_.erase(due_.begin(), end);
    struct Read {
        IndexedFolder folder;
        bool late = false;
    };
    std::vector<Read> read(batch.size());
    job.forEach(1 + batch.size(), [&](std::size_t task) {
        if (task == 0) return findDueFolders(until, job);
        const DueFolder& folder = batch[task - 1];
        Read& own = read[task - 1];
        const auto isLate = [&own, until] { return own.late = own.late || Clock::now() >= until; };
        updateSongFolder(own.folder = knownOf(folder.name), sourceOf(folder.name), folder.name, folder.files,
                         {job.stop, &data_.platform(), folder.music, isLate});
    });
    for (std::size_t i = 0; i < batch.size(); ++i) {
        takeIn(std::move(read[i].folder));
        // What was cut short comes last, so that one large folder does not hold up the others.
        if (read[i].late) due_.push_back(std::move(batch[i]));
    }
}

FolderWalk::Visit SongScanner::visitNextFolder(Job& job) {
    FolderWalk::Visit visit =
        walk_.next([this](const std::string& folder) { return listAndNoteSet(folder); },
                   [this](const std::string& folder, const std::string& name) {
                       if (isTemporaryName(name)) return FolderWalk::Turn::Never;
                       // New sets first, so that a fresh import shows without waiting for the rest to be
                       // checked.
                       return index_.contains(folder) ? FolderWalk::Turn::Last : FolderWalk::Turn::Next;
                   });
    noteReachable(visit.folder, visit.files, job);
    if (visit.files) readPackTitle(visit.folder, *visit.files);
    return visit;
}

void SongScanner::scanSomeFolders(Job& job) {
    if (!std::exchange(prepared_, true) && !index_.empty()) {
        // Neither opening a listed set nor the collections need then wait for the scan.
        for (const Root& root : roots_) {
            if (const IndexedFolder* first = firstIndexedIn(root.folder)) root.source->catchUp(first->name);
        }
        listDue_ = {};
        return readCollections(job);
    }
    const Clock::time_point until = Clock::now() + kTimeForSomeFolders;
    while (!finished() && Clock::now() < until && !job.stop.stopRequested()) {
        if (due_.empty()) findDueFolders(until, job);
        readDueFolders(until, job);
    }
    if (finished()) {
        forgetVanishedFolders();
        readCollections(job);
    }
    if (finished() || Clock::now() >= saveDue_) saveIndex(job);
}

void SongScanner::refresh(const std::string& folder, bool distrusted, Job& job) {
    const SharedSource source = sourceOf(folder);
    if (!source) return;
    source->catchUp(folder);
    Result<std::vector<FolderEntry>> files = source->list(folder);
    noteReachable(folder, files, job);
    if (!files) return;
    std::erase_if(*files, [](const FolderEntry& entry) { return entry.isFolder; });
    for (DueFolder& waiting : due_) {
        if (waiting.name == folder) waiting.files = *files;
    }
    if (distrusted && index_.erase(folder) > 0) indexChanged_ = listIsStale_ = true;
    IndexedFolder known = knownOf(folder);
    if (!updateSongFolder(known, source, folder, *files,
                          {{}, &data_.platform(), looseMusicIn(folder, *files)}))
        return;
    takeIn(std::move(known));
    starsFrom_ = "";
    listDue_ = {};
    if (finished()) saveIndex(job);
}

void SongScanner::findSomeStars(Job& job) {
    if (!starsFrom_) return;
    std::vector<std::shared_ptr<SongSet>*> lacking;
    const auto gather = [&lacking](IndexedFolder& folder) {
        for (auto& set : folder.sets) {
            if (set->source && lacksStarsAtSomeRate(*set)) lacking.push_back(&set);
        }
    };
    if (starsFrom_->empty()) std::ranges::for_each(builtIn_, gather);
    auto next = index_.lower_bound(*starsFrom_);
    for (; next != index_.end() && lacking.size() < kFoldersReadAtOnce; ++next) {
        if (!isMissing(next->first)) gather(next->second);
    }
    starsFrom_ = next == index_.end() ? std::nullopt : std::optional(next->first);

    std::vector<std::shared_ptr<SongSet>> rated(lacking.size());
    job.forEach(lacking.size(),
                [&](std::size_t i) { rated[i] = withStarsAtAllRates(**lacking[i], job.stop); });
    for (std::size_t i = 0; i < rated.size(); ++i) {
        if (!rated[i]) continue;
        listIsStale_ = true;
        indexChanged_ = indexChanged_ || index_.contains(rated[i]->folder);
        *lacking[i] = std::move(rated[i]);
    }
    if (!starsFrom_ || Clock::now() >= saveDue_) saveIndex(job);
}

void SongScanner::noteReachable(const std::string& folder, const Result<std::vector<FolderEntry>>& listing,
                                Job& job) {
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
    if (warns) job.warnings.push_back(named(folder.substr(0, folder.size() - 1), listing.error()).message);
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
    return {.scanning = !finished(),
            .foldersDone = static_cast<int>(walk_.visitedCount()),
            .foldersFound = static_cast<int>(walk_.foundCount())};
}

std::shared_ptr<const SongList> SongScanner::takeList() {
    const bool working = !finished() || (starsFrom_ && !starsFrom_->empty());
    if (!listIsStale_ || (working && Clock::now() < listDue_)) return nullptr;
    listIsStale_ = false;
    // The first songs of a scan are shown at once.
    if (!index_.empty()) listDue_ = Clock::now() + kTimeBetweenLists;
    std::vector<const IndexedFolder*> folders;
    folders.reserve(builtIn_.size() + index_.size());
    for (const IndexedFolder& folder : builtIn_) folders.push_back(&folder);
    // One source may lie inside another.
    std::unordered_set<const IndexedFolder*> listed;
    std::vector<std::string> absent;
    for (const Root& root : roots_) {
        for (auto at = index_.lower_bound(root.folder);
             at != index_.end() && at->first.starts_with(root.folder); ++at) {
            if (!listed.insert(&at->second).second) continue;
            isMissing(at->first) ? absent.push_back(at->first) : folders.push_back(&at->second);
        }
    }
    std::vector<SharedSet> sets;
    for (const IndexedFolder* folder : folders)
        sets.insert(sets.end(), folder->sets.begin(), folder->sets.end());
    std::vector<SkippedFiles> skipped = countRefusals(folders);
    SkippedFiles withoutMusic{msg("music.not_found")};
    lendMusic(sets, withoutMusic);
    if (withoutMusic.count > 0) skipped.push_back(std::move(withoutMusic));
    const auto list = std::make_shared<SongList>(sets, std::move(skipped),
                                                 findCollections(sets, collections_, packTitles_));
    list->absentFolders = std::move(absent);
    return list;
}

}  // namespace koolkey
