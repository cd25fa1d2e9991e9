#include "app/screens/select/song_deleter.h"

#include "library/import.h"

namespace koolkey {

bool SongDeleter::canDelete(const SongSet& set) const {
    return wasImported(environment_.data, set);
}

std::vector<SharedSet> SongDeleter::setsInFolderOf(const SongSet& set) const {
    std::vector<SharedSet> sets = library_.songs()->sets();
    std::erase_if(sets, [&](const SharedSet& each) { return !each->folder.starts_with(set.folder); });
    return sets;
}

void SongDeleter::deleteFolderOf(const SongSet& set) {
    for (const SharedSet& each : setsInFolderOf(set)) {
        for (const MapInfo& map : each->maps) unlisted_.insert(map.key);
    }
    waiting_.push_back(pathFromUtf8(set.folder).parent_path());
    shell_.sound.releaseFiles();
}

void SongDeleter::update() {
    // Until the scan is over, the list may still hold them.
    if (waiting_.empty() && !library_.progress().scanning) unlisted_.clear();
    if (!waiting_.empty() && !queue_.busy() && !shell_.sound.holdsFiles() && shell_.machine.now() >= retryAt_)
        recycleNext();
}

// A job that is still stopping, or a virus scanner, may hold a file for a moment longer.
void SongDeleter::recycleNext() {
    constexpr int kMostTries = 12;
    constexpr double kRetryMs = 250;
    // A slower refusal may be the player's answer to "Delete for good?", which must not be asked again.
    constexpr double kQuickRefusalMs = 500;
    const std::filesystem::path folder = waiting_.front();
    queue_.add([recycle = environment_.moveToRecycleBin, folder](Job&) { return recycle(folder); },
               [this, folder, startedAt = shell_.machine.now()](const Status& moved) {
                   const Instant now = shell_.machine.now();
                   if (!moved && now - startedAt < kQuickRefusalMs && ++failures_ < kMostTries) {
                       retryAt_ = now + kRetryMs;
                       return;
                   }
                   moved ? shell_.notices.tell("It is in the Recycle Bin. Your scores stay.")
                         : shell_.notices.warn(named(utf8(folder), moved.error()).message);
                   waiting_.pop_front();
                   failures_ = 0;
                   sources_.rescan();
               });
}

}  // namespace koolkey
