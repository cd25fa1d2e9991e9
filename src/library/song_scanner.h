#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/folder_walk.h"
#include "folder_scan.h"
#include "library/song_index.h"
#include "library/song_library.h"

namespace koolkey {

// Brings the index up to date with the sources, a few folders at a time. Not thread-safe.
class SongScanner {
public:
    SongScanner(DataFolder data, std::vector<IndexedFolder> builtIn);

    void loadIndex(Job& job) { index_ = file_.load(job.warnings); }
    // Drops a scan that is under way, but keeps what that found.
    void begin(const std::vector<SharedSource>& sources);
    // Scans for a fraction of a second, so that a refresh need not wait for the whole scan.
    void scanSomeFolders(Job& job);
    // Brings one folder up to date. If the index is distrusted, all its charts are read again.
    void refresh(const std::string& folder, bool distrusted, Job& job);
    // Works out the stars at all rates for a few more sets. Call it only between scans.
    void findSomeStars(Job& job);
    // It is false once findSomeStars() has been through all sets.
    bool mayLackStars() const { return starsFrom_.has_value(); }
    // Does nothing unless the index has changed.
    void saveIndex(Job& job);

    ScanProgress progress() const;
    // Gives null if nothing has changed, or if the last list is too recent while work goes on.
    std::shared_ptr<const SongList> takeList();

private:
    struct Root {
        SharedSource source;
        std::string folder;
    };

    struct DueFolder {
        std::string name;
        std::vector<FolderEntry> files;
        LooseMusic music = LooseMusic::None;
    };

    using Clock = std::chrono::steady_clock;

    void adoptIndexedSets(const Root& root);
    // Null if the folder is in none of the sources.
    SharedSource sourceOf(const std::string& folder) const;
    // Null if nothing is indexed in the folder or below it.
    const IndexedFolder* firstIndexedIn(const std::string& folder) const;
    bool isMissing(const std::string& folder) const;
    void noteReachable(const std::string& folder, const Result<std::vector<FolderEntry>>& listing, Job& job);
    FolderWalk::Visit visitNextFolder(Job& job);
    Result<std::vector<FolderEntry>> listAndNoteSet(const std::string& folder);
    bool isRoot(const std::string& folder) const;
    bool liesInSet(const std::string& folder) const;
    LooseMusic looseMusicIn(const std::string& folder, const std::vector<FolderEntry>& files) const;
    void findDueFolders(Clock::time_point until, Job& job);
    void readDueFolders(Clock::time_point until, Job& job);
    bool finished() const { return walk_.finished() && due_.empty(); }
    const IndexedFolder& knownOf(const std::string& folder) const;
    void takeIn(IndexedFolder read);
    void forgetVanishedFolders();
    void readCollections(Job& job);
    void readPackTitle(const std::string& folder, const std::vector<FolderEntry>& files);

    DataFolder data_;
    std::vector<IndexedFolder> builtIn_;
    CacheFile<SongIndex> file_;
    SongIndex index_;
    std::vector<Root> roots_;
    // Folders that could not be listed, as on an unplugged drive. Their sets are hidden, but stay in the
    // index.
    std::set<std::string> missing_;
    FolderWalk walk_;
    std::vector<DueFolder> due_;             // These have been listed, and wait to be read.
    std::set<std::string> setsWithFolders_;  // The sounds below these are a set's or a skin's.
    std::vector<OsuCollection> collections_;
    std::map<std::string, std::string> packTitles_;  // By folder.
    std::set<std::string> collectionFaults_;         // Each is told once.
    std::optional<std::string> starsFrom_;           // The folder at which findSomeStars() goes on.
    Clock::time_point listDue_;
    Clock::time_point saveDue_;
    bool prepared_ = false;
    bool listIsStale_ = true;
    bool indexChanged_ = false;
};

}  // namespace koolkey
