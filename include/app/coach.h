#pragma once

#include <memory>
#include <vector>

#include "coach/course_record.h"
#include "coach/suggestions.h"
#include "library/song_library.h"
#include "plays/play_history.h"
#include "store/collection_store.h"

namespace koolkey {

// All that the coach chooses maps by, at one moment. Each choice goes through the whole library, so a screen
// makes it in a job.
struct CoachSnapshot {
    // See suggestMaps(), suggestStep() and courseOfRank().
    Suggestions suggestions() const;
    std::optional<Suggestion> step(Purpose purpose, double rating) const;
    std::optional<Course> courseOf(std::size_t rank) const;

    std::shared_ptr<const CoachReport> report;
    std::shared_ptr<const SongList> songs;
    SuggestionContext context;
    CourseRecord courses;
};

// What the game knows of the player from their plays, and what it would have them play next.
class Coach {
public:
    Coach(Jobs& jobs, Saver& saver, DataFolder data, const PlayHistory& history, const SongLibrary& library,
          const CollectionStore& collections)
        : reporting_(jobs, Priority::Background),
          history_(history),
          library_(library),
          collections_(collections),
          courses_(jobs, saver, std::move(data)),
          reported_(history.plays()) {}

    // Starts a new report if the plays have changed. Call it each frame.
    void update();

    // It is null until the history has been read. A new report is a new pointer.
    const std::shared_ptr<const CoachReport>& report() const { return report_; }
    // Whether the report has the play that was just made.
    bool hasEveryPlay() const { return report_ && report_->plays.size() == history_.plays()->all().size(); }
    // Whether the report may be about to change.
    bool working() const {
        return history_.work() != PlayHistory::Work::None || reporting_.busy() ||
               reported_ != history_.plays();
    }
    // Counts the plays that are being judged.
    JobProgress progress() const { return history_.progress(); }

    // These give nothing while the plays do not show it.
    std::optional<Pattern> weakestPattern() const {
        return report_ ? report_->weakestPattern() : std::nullopt;
    }
    std::optional<Pattern> patternToWorkOn() const {
        return report_ ? report_->patternToWorkOn() : std::nullopt;
    }
    // Gives the rating that suits the player in that pattern, or in general.
    std::optional<double> levelFor(std::optional<Pattern> pattern = std::nullopt) const;
    std::optional<double> expectedAccuracy(const MapInfo& map, Rate rate) const;

    CoachSnapshot snapshot() const;
    void noteOffered(std::set<MapKey> maps) { offers_.noteOffered(std::move(maps)); }
    // That song is not suggested again for a while.
    void noteBegun(MapKey map) { offers_.noteBegun(map); }
    // Makes the next suggestions other maps.
    void shuffle() { ++shuffles_; }

    CourseStore& courses() { return courses_; }
    const CourseRecord& courseRecord() const { return courses_.record(); }
    Course courseOf(std::string collection, std::span<const MapKey> maps, Rate rate) const;

private:
    JobQueue reporting_;
    const PlayHistory& history_;
    const SongLibrary& library_;
    const CollectionStore& collections_;
    CourseStore courses_;
    std::shared_ptr<const PlayList> reported_;
    std::shared_ptr<const CoachReport> report_;
    OfferLog offers_;
    std::uint64_t shuffles_ = 0;
};

}  // namespace koolkey
