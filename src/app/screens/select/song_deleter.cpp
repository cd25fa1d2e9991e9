#include "app/screens/select/song_deleter.h"

#include <algorithm>

#include "base/folder_walk.h"
#include "editor/edit_files.h"
#include "workshop/add_song.h"

namespace koolkey {

namespace {

std::set<std::string> chartFilesOf(const SongSet& set, const std::filesystem::path& top) {
    std::set<std::string> names;
    for (const MapInfo& map : set.maps) names.insert(folderPrefix(folderText(top), set.folder) + map.file);
    return names;
}

// Gives how many files stay, or nothing if it cannot be told which are ours.
std::optional<Result<int>> recycleSong(const DataFolder& data, const SongSet& set, bool sharesFolder) {
    if (isEditedCopy(data, set.folder))
        return recycleEditedCopy(data, set.folder, chartFilesOf(set, pathFromUtf8(set.folder).parent_path()));
    const std::filesystem::path top = *importFolderOf(data, set.folder);
    const std::optional<Manifest> manifest = ownFilesIn(data, top);
    if (!manifest) return std::nullopt;
    const std::set<std::string> charts = chartFilesOf(set, top);
    return recycleOwnFiles(data, top, *manifest,
                           {folderPrefix(folderText(top), set.folder), sharesFolder ? &charts : nullptr});
}

void reportDeletion(Notices& notices, const std::optional<Result<int>>& left) {
    if (!left) {
        notices.warn(msg("options.not_deleted"));
    } else if (!*left) {
        notices.warn(left->error().message);
    } else {
        notices.tell(tr(**left > 0 ? "options.deleted_partly" : "options.deleted"));
    }
}

}  // namespace

void SongDeleter::checkCanDelete(JobQueue& queue, const SharedSet& set,
                                 const std::function<void(bool)>& then) const {
    if (isEditedCopy(environment_.data, set->folder)) return then(true);
    const std::optional<std::filesystem::path> top = importFolderOf(environment_.data, set->folder);
    if (!top) return then(false);
    const auto check = [data = environment_.data, set, top = *top](Job&) {
        const std::optional<Manifest> manifest = loadManifest(data, top);
        // Of an earlier release's import, only reading all its files would tell.
        if (!manifest || manifest->files.empty()) return true;
        return std::ranges::any_of(chartFilesOf(*set, top), [&](const std::string& name) {
            return manifest->holds({name, top / pathFromUtf8(name), {}, &data.files()});
        });
    };
    queue.replace(check, then);
}

void SongDeleter::deleteSong(const SharedSet& set) {
    for (const MapInfo& map : set->maps) unlisted_.insert(map.key);
    waiting_.push_back(set);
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
    const SharedSet set = waiting_.front();
    const bool sharesFolder = std::ranges::any_of(library_.songs()->sets(), [&](const SharedSet& other) {
        return other->folder.starts_with(set->folder) &&
               (other->folder != set->folder || other->key != set->key);
    });
    queue_.add(
        [data = environment_.data, set, sharesFolder](Job&) { return recycleSong(data, *set, sharesFolder); },
        [this, startedAt = shell_.machine.now()](const std::optional<Result<int>>& left) {
            const Instant now = shell_.machine.now();
            if (left && !*left && now - startedAt < kQuickRefusalMs && ++failures_ < kMostTries) {
                retryAt_ = now + kRetryMs;
                return;
            }
            reportDeletion(shell_.notices, left);
            waiting_.pop_front();
            failures_ = 0;
            sources_.rescan();
        });
}

}  // namespace koolkey
