#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "coach/play_ledger.h"

namespace koolkey {

struct StudyProgress {
    bool working = true;  // Until the first look at the plays has ended, and during each later one.
    int done = 0;
    int total = 0;  // Of the plays that need judging; 0 while they are being listed.

    int percent() const { return total > 0 ? static_cast<int>(100.0 * done / total) : 0; }

    friend bool operator==(const StudyProgress&, const StudyProgress&) = default;
};

// Keeps a PlayLedger on a thread of its own, which does nothing until it is asked. One thread calls these,
// and only the destructor waits for it.
class PlayStudy {
public:
    explicit PlayStudy(DataFolder data);
    // Stops the work, and saves what has been done.
    ~PlayStudy();
    PlayStudy(const PlayStudy&) = delete;
    PlayStudy& operator=(const PlayStudy&) = delete;

    // Has the stored evidence reported on, which needs no songs.
    void begin();
    // Has it brought in step with our own plays and with those from osu!, in place of any look that is
    // waiting.
    void look(std::shared_ptr<const SongList> songs, std::shared_ptr<const OsuPlayList> osuPlays);
    void add(StoredPlay play, SharedMap map);
    // While paused, as during a play, it leaves the disk and the processor alone.
    void setPaused(bool paused);

    // Call once a frame. True when report() or progress() has changed.
    bool poll();
    // Null until the stored evidence has been read.
    const std::shared_ptr<const CoachReport>& report() const { return shown_.report; }
    StudyProgress progress() const { return shown_.progress; }

private:
    struct Look {
        std::shared_ptr<const SongList> songs;
        std::shared_ptr<const OsuPlayList> osuPlays;
    };

    struct News {
        std::shared_ptr<const CoachReport> report;
        StudyProgress progress;
    };

    template <class Change>
    void order(Change change);
    void run();
    bool mayGoOn();
    void takeAddedPlays(PlayLedger& ledger);
    void catchUp(PlayLedger& ledger, const Look& look);
    void publish(PlayLedger& ledger);

    DataFolder data_;
    News shown_;

    // Of the last look that was complete. Only the thread uses them.
    std::optional<std::uint64_t> stamp_;
    std::shared_ptr<const OsuPlayList> osuPlays_;

    std::mutex mutex_;
    std::condition_variable wake_;
    bool begun_ = false;
    std::atomic<bool> paused_ = false;
    bool stopping_ = false;
    std::optional<Look> look_;
    std::vector<std::pair<StoredPlay, SharedMap>> added_;
    News news_;
    std::thread thread_;
};

}  // namespace koolkey
