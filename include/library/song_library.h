#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/jobs.h"
#include "library/song_list.h"
#include "store/data_folder.h"

namespace koolkey {

class SongScanner;

struct ScanProgress {
    bool scanning = true;
    int foldersDone = 0;
    int foldersFound = 0;  // It grows as the scan goes on.
};

// Finds the player's maps in the background. Not thread-safe.
class SongLibrary {
public:
    // The built-in sets are listed on return. It counts as scanning until the first rescan() has ended.
    SongLibrary(Jobs& jobs, DataFolder data, const SharedSource& builtIn);

    // Keep a copy of the pointer for as long as anything points into the list.
    const std::shared_ptr<const SongList>& songs() const { return songs_; }
    ScanProgress progress() const { return progress_; }

    // Only new and changed files are read. The data folder's imported songs are always a source, and a map
    // that is found twice is listed from the earlier source.
    void rescan(std::vector<SharedSource> sources);
    // Looks at the folder of one set, ahead of any scan. If the index is distrusted, every map there is read
    // again.
    void refresh(const SongSet& set, bool distrusted = false);
    // Loads a map as the latest job of `queue`. If it has gone or was edited, the list is brought up to date.
    void load(JobQueue& queue, MapKey key, std::function<void(Result<SharedMap>)> then,
              IfEdited edited = IfEdited::Refuse);
    // A scan gives stars only at rate 1. From now on, the others are worked out whenever no scan is under
    // way.
    void wantStarsAtAllRates();
    bool findingStars() const { return wantsStars_ && mayLackStars_; }
    // Ends the scan, and queues a save of what it has found.
    void close();

private:
    void startNext();

    JobQueue queue_;
    std::shared_ptr<SongScanner> scanner_;  // After the constructor, only jobs use it.
    std::shared_ptr<const SongList> songs_;
    ScanProgress progress_;
    std::optional<std::vector<SharedSource>> sources_;  // They wait here until their scan begins.
    std::map<std::string, bool> refreshes_;             // It says by folder whether the index is distrusted.
    std::vector<SharedSource> lastSources_;
    bool begun_ = false;
    bool wantsStars_ = false;
    bool mayLackStars_ = true;
};

}  // namespace koolkey
