#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "plays/play_list.h"
#include "store/saver.h"

namespace koolkey {

class PlayStore;

struct OsuFolders {
    std::vector<std::filesystem::path> folders;  // They are osu! stable's own, which hold scores.db.
    std::vector<std::string> ownNames;           // The settings of osu! and osu!lazer call the player so.

    friend bool operator==(const OsuFolders&, const OsuFolders&) = default;
};

// Every play, ours and osu!'s. Lists, filters, grades and the coach all ask it. Not thread-safe.
class PlayHistory {
public:
    enum class Work { None, Listing, ReadingOsu, Studying };

    PlayHistory(Jobs& jobs, Saver& saver, DataFolder data, PlayRules rules);

    // It is never null and never changes, so a job may keep it. A change gives a new one.
    const std::shared_ptr<const PlayList>& plays() const { return plays_; }
    // Lists the play at once, and saves it in the background.
    PlayId add(const Replay& replay, SharedMap map);
    // Takes the play off the list at once, and deletes it in the background.
    void erase(SharedPlay play);
    void setRules(PlayRules rules);
    // Copies the bytes of a .osr into the data folder, where it counts like those in osu!'s.
    void keepOsr(std::string bytes);
    // Reads a play's keys as the latest job of `queue`. Those of an earlier version of a map are refused.
    void loadReplay(JobQueue& queue, SharedPlay play, SharedMap map,
                    std::function<void(Result<Replay>)> then) const;

    // Takes in what other copies of the game or osu! have saved, and what the player has removed.
    void refresh() { scanDue_ = osuDue_ = true; }
    // Does the same for our own plays of one map, which costs one listing.
    void refresh(MapKey map) { mapsDue_.insert(map); }
    // Starts the next job that is due. Call it each frame, with null while the songs are being scanned.
    void update(const std::shared_ptr<const SongList>& songs, const OsuFolders& osu);
    // Ends the work, and queues a save of what it has found.
    void close();

    // It is None once every play that can be has been judged.
    Work work() const;
    JobProgress progress() const { return queue_.progress(); }

private:
    using Added = std::vector<std::pair<SharedPlay, SharedMap>>;

    void start(Work work, std::function<void(PlayStore&, Job&)> step);

    JobQueue queue_;
    Saver& saver_;
    DataFolder data_;
    std::shared_ptr<PlayStore> store_;  // Only jobs use it.
    std::shared_ptr<const PlayList> plays_ = std::make_shared<const PlayList>();
    Added added_;  // The store has yet to take these in.
    std::weak_ptr<const SongList> songs_;
    OsuFolders osu_;
    PlayRules rules_;
    std::vector<SharedPlay> erased_;
    std::set<MapKey> mapsDue_;
    Work running_ = Work::None;
    bool scanDue_ = true;
    bool osuDue_ = true;
    bool studyDue_ = true;
    bool saveDue_ = false;
    bool rulesDue_ = false;
};

}  // namespace koolkey
