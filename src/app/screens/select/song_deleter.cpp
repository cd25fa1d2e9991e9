#include "app/screens/select/song_deleter.h"

#include <utility>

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
    if (waiting_.empty() && !unlisted_.empty() && !queue_.busy() && !library_.progress().scanning)
        unlisted_.clear();
    if (waiting_.empty() || shell_.sound.holdsFiles()) return;
    for (const std::filesystem::path& folder : std::exchange(waiting_, {})) {
        queue_.add([recycle = environment_.moveToRecycleBin, folder](Job&) { return recycle(folder); },
                   [this, folder](const Status& moved) {
                       moved ? shell_.notices.tell("It is in the Recycle Bin. Your scores stay.")
                             : shell_.notices.warn(named(utf8(folder), moved.error()).message);
                       sources_.rescan();
                   });
    }
}

}  // namespace koolkey
