#include "library/song_library.h"

#include <utility>

#include "folder_scan.h"
#include "song_scanner.h"

namespace koolkey {

SongLibrary::SongLibrary(Jobs& jobs, DataFolder data, const SharedSource& builtIn)
    : queue_(jobs, Priority::Background),
      scanner_(std::make_shared<SongScanner>(std::move(data), readWholeSource(builtIn))),
      songs_(scanner_->takeList()) {
    queue_.add([scanner = scanner_](Job& job) { return scanner->loadIndex(job), Status(); },
               [this](const Status&) { startNext(); });
}

void SongLibrary::rescan(std::vector<SharedSource> sources) {
    sources_ = lastSources_ = std::move(sources);
    progress_ = {};
    begun_ = true;
    startNext();
}

void SongLibrary::refresh(const SongSet& set, bool distrusted) {
    // A folder of music may hold thousands of files, and none of them is a map.
    if (set.unmade() || set.isDraft) return;
    refreshes_[set.folder] |= distrusted;
    startNext();
}

void SongLibrary::wantStarsAtAllRates() {
    wantsStars_ = true;
    startNext();
}

void SongLibrary::startNext() {
    if (!begun_ || queue_.busy() || (!progress_.scanning && refreshes_.empty() && !findingStars())) return;
    struct Step {
        std::shared_ptr<const SongList> songs;
        ScanProgress progress;
        bool mayLackStars = false;
    };
    const auto work = [scanner = scanner_, sources = std::exchange(sources_, std::nullopt),
                       refreshes = std::exchange(refreshes_, {})](Job& job) -> Result<Step> {
        if (sources) scanner->begin(*sources);
        for (const auto& [folder, distrusted] : refreshes) scanner->refresh(folder, distrusted, job);
        if (scanner->progress().scanning) {
            // The saved list is shown before any folder is listed.
            if (!sources) scanner->scanSomeFolders(job);
        } else if (refreshes.empty()) {
            scanner->findSomeStars(job);
        }
        return Step{scanner->takeList(), scanner->progress(), scanner->mayLackStars()};
    };
    queue_.add(work, [this](const Result<Step>& step) {
        if (step && step->songs) songs_ = step->songs;
        if (!sources_) progress_ = step ? step->progress : ScanProgress{false};
        mayLackStars_ = step && step->mayLackStars;
        startNext();
    });
}

void SongLibrary::load(JobQueue& queue, MapKey key, std::function<void(Result<SharedMap>)> then,
                       IfEdited edited) {
    const std::optional<SongList::Place> place = songs_->find(key);
    const auto work = [place, edited](Job&) -> Result<SharedMap> {
        if (!place) return Error{msg("map.not_listed")};
        return place->set->load(*place->map, edited);
    };
    queue.replace(work, [this, place, key, then = std::move(then)](const Result<SharedMap>& map) {
        if (place && place->set->lender && !map && map.error().notFound) rescan(lastSources_);
        if (place && (!map || (*map)->key != key)) refresh(*place->set, true);
        then(map);
    });
}

void SongLibrary::close() {
    begun_ = false;
    queue_.cancel();
    queue_.add([scanner = scanner_](Job& job) { scanner->saveIndex(job); });
}

}  // namespace koolkey
