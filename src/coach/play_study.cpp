#include "coach/play_study.h"

#include <chrono>
#include <utility>

namespace koolkey {

PlayStudy::PlayStudy(DataFolder data) : data_(std::move(data)), thread_([this] { run(); }) {}

template <class Change>
void PlayStudy::order(Change change) {
    const std::scoped_lock lock(mutex_);
    change();
    wake_.notify_all();
}

PlayStudy::~PlayStudy() {
    order([this] { stopping_ = true; });
    thread_.join();
}

void PlayStudy::begin() {
    order([this] { begun_ = true; });
}

void PlayStudy::look(std::shared_ptr<const SongList> songs, std::shared_ptr<const OsuPlayList> osuPlays) {
    shown_.progress.working = true;
    order([&] {
        begun_ = news_.progress.working = true;
        look_ = {std::move(songs), std::move(osuPlays)};
    });
}

void PlayStudy::add(StoredPlay play, SharedMap map) {
    order([&] {
        begun_ = true;
        added_.emplace_back(std::move(play), std::move(map));
    });
}

void PlayStudy::setPaused(bool paused) {
    // A keystroke pauses, and must not wait for the lock. Resuming takes it, or the wake-up could be missed.
    if (paused)
        paused_ = true;
    else if (paused_)
        order([this] { paused_ = false; });
}

bool PlayStudy::poll() {
    // The other thread has a low priority, and may be kept waiting while it holds the lock.
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || (news_.report == shown_.report && news_.progress == shown_.progress)) return false;
    shown_ = news_;
    return true;
}

void PlayStudy::run() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || (begun_ && !paused_); });
    if (stopping_ && added_.empty()) return;
    lock.unlock();
    data_.platform().lowerThreadPriority();
    PlayLedger ledger(data_);
    while (mayGoOn()) {
        takeAddedPlays(ledger);
        publish(ledger);
        lock.lock();
        wake_.wait(lock, [this] { return stopping_ || look_ || !added_.empty(); });
        const std::optional<Look> look = std::exchange(look_, std::nullopt);
        lock.unlock();
        if (look && mayGoOn()) catchUp(ledger, *look);
    }
    takeAddedPlays(ledger);
    // What cannot be saved is judged again at the next start.
    static_cast<void>(ledger.save());
}

bool PlayStudy::mayGoOn() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || !paused_; });
    return !stopping_;
}

void PlayStudy::takeAddedPlays(PlayLedger& ledger) {
    std::vector<std::pair<StoredPlay, SharedMap>> added;
    order([&] { added.swap(added_); });
    for (const auto& [play, map] : added) ledger.add(play, *map);
}

void PlayStudy::catchUp(PlayLedger& ledger, const Look& look) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::seconds kTimeBetweenSaves{30};
    const std::uint64_t stamp = stampOfAllPlays(data_);
    if (stamp != stamp_ || look.osuPlays != osuPlays_ || ledger.awaitsMapIn(*look.songs)) {
        const AllPlays found = playsToStudy(data_, *look.osuPlays, [this] { return mayGoOn(); });
        Clock::time_point saveDue = Clock::now() + kTimeBetweenSaves;
        // Song select tells of damaged plays.
        ledger.catchUp(found, *look.songs, [&](int done, int total) {
            order([&] { news_.progress = {true, done, total}; });
            if (!mayGoOn()) return false;
            if (Clock::now() >= saveDue) {
                static_cast<void>(ledger.save());
                saveDue = Clock::now() + kTimeBetweenSaves;
            }
            return true;
        });
        stamp_ = found.complete ? std::optional(stamp) : std::nullopt;
        osuPlays_ = look.osuPlays;
    }
    if (!mayGoOn()) return;
    takeAddedPlays(ledger);
    publish(ledger);
    static_cast<void>(ledger.save());
    order([this] { news_.progress = {look_.has_value()}; });
}

void PlayStudy::publish(PlayLedger& ledger) {
    if (!ledger.changed()) return;
    // Swapped, so that a report nobody took is freed outside the lock.
    auto report = std::make_shared<const CoachReport>(ledger.report());
    order([&] { news_.report.swap(report); });
}

}  // namespace koolkey
