#pragma once

#include <memory>
#include <vector>

#include "coach/suggestions.h"
#include "library/song_library.h"
#include "plays/play_history.h"
#include "store/collection_store.h"

namespace koolkey {

// What the game knows of the player from their plays, and what it would have them play next.
class Coach {
public:
    Coach(Jobs& jobs, const PlayHistory& history, const SongLibrary& library,
          const CollectionStore& collections)
        : reporting_(jobs, Priority::Background),
          history_(history),
          library_(library),
          collections_(collections),
          reported_(history.plays()) {}

    // Starts a new report if the plays have changed. Call it each frame.
    void update();
    // That song is not suggested again for a while.
    void noteBegun(MapKey map);

    // It is null until the history has been read. A new report is a new pointer.
    const std::shared_ptr<const CoachReport>& report() const { return report_; }
    // Whether the report may be about to change.
    bool working() const {
        return history_.work() != PlayHistory::Work::None || reporting_.busy() ||
               reported_ != history_.plays();
    }
    // Counts the plays that are being judged.
    JobProgress progress() const { return history_.progress(); }
    // Gives nothing unless it is beyond chance.
    std::optional<Pattern> weakestPattern() const {
        return report_ ? report_->weakestPattern() : std::nullopt;
    }
    // It goes through the whole library.
    Advice advice() const;
    // Makes advice() give other maps.
    void shuffle() { ++shuffles_; }

private:
    JobQueue reporting_;
    const PlayHistory& history_;
    const SongLibrary& library_;
    const CollectionStore& collections_;
    std::shared_ptr<const PlayList> reported_;
    std::shared_ptr<const CoachReport> report_;
    std::vector<MapKey> begun_;
    std::uint64_t shuffles_ = 0;
};

}  // namespace koolkey
