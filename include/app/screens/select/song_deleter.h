#pragma once

#include <deque>
#include <set>
#include <vector>

#include "app/shell.h"
#include "app/sources.h"

namespace koolkey {

// Moves the files that Koolkey wrote for a song to the Recycle Bin, in the background.
class SongDeleter {
public:
    // `unlisted` holds the maps that are on their way out, so that they go from the list at once.
    SongDeleter(Shell& shell, const Environment& environment, const SongLibrary& library, Sources& sources,
                std::set<MapKey>& unlisted)
        : shell_(shell),
          environment_(environment),
          library_(library),
          sources_(sources),
          unlisted_(unlisted),
          queue_(shell.jobs, Priority::Save) {}

    // Finds out whether Koolkey wrote the set's maps. That takes a job only for a set among the imports.
    void checkCanDelete(JobQueue& queue, const SharedSet& set, const std::function<void(bool)>& then) const;
    void deleteSong(const SharedSet& set);
    // Call it each frame.
    void update();
    // Windows will not move a folder while a file in it is open, so no music may be opened while this is
    // true.
    bool waitsForSound() const { return !waiting_.empty(); }

private:
    void recycleNext();

    Shell& shell_;
    const Environment& environment_;
    const SongLibrary& library_;
    Sources& sources_;
    std::set<MapKey>& unlisted_;
    JobQueue queue_;
    std::deque<SharedSet> waiting_;  // A set stays here until it is moved or given up.
    int failures_ = 0;
    Instant retryAt_;
};

}  // namespace koolkey
