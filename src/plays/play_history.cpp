#include "plays/play_history.h"

#include <utility>

#include "base/hash.h"
#include "osr_files.h"
#include "play_store.h"
#include "plays/replay_fit.h"
#include "store/osu/osr.h"

namespace koolkey {

PlayHistory::PlayHistory(Jobs& jobs, Saver& saver, DataFolder data, PlayRules rules)
    : queue_(jobs, Priority::Background),
      saver_(saver),
      data_(std::move(data)),
      store_(std::make_shared<PlayStore>(data_)),
      rules_(std::move(rules)) {}

PlayId PlayHistory::add(const Replay& replay, SharedMap map) {
    const auto play = std::make_shared<const Play>(unsavedPlay(data_, replay));
    const auto list = std::make_shared<PlayList>(*plays_);
    list->add(play);
    plays_ = list;
    added_.emplace_back(play, std::move(map));
    saver_.save(
        play->file, [data = data_, play](Warnings&) { return savePlay(data, *play); },
        [this, key = replay.summary.map] { refresh(key); });
    return play->id;
}

void PlayHistory::erase(SharedPlay play) {
    const auto list = std::make_shared<PlayList>(*plays_);
    list->remove(play->id);
    plays_ = list;
    erased_.push_back(std::move(play));
}

void PlayHistory::setRules(PlayRules rules) {
    if (rules != rules_) rulesDue_ = true;
    rules_ = std::move(rules);
}

void PlayHistory::keepOsr(std::string bytes) {
    // The name follows from the content, so a file that is opened twice is kept once.
    const std::filesystem::path file =
        keptOsrFolder(data_) / (formatHex(Hash().add(bytes).value()) + std::string(kOsrExtension));
    const auto save = [data = data_, file, bytes = std::move(bytes)](Warnings&) -> Status {
        data.removeStaleTemporaries(file.parent_path());
        const Status saved = data.save(file, bytes);
        return saved ? saved : Error{msg("replay.unkept", utf8(file.parent_path()), saved.error().message)};
    };
    saver_.save(utf8(file), save, [this] { osuDue_ = true; });
}

void PlayHistory::loadReplay(JobQueue& queue, SharedPlay play, SharedMap map,
                             std::function<void(Result<Replay>)> then) const {
    const bool earlier = rules_.links->latest(play->summary.map) != play->summary.map;
    queue.replace(
        [&files = data_.files(), play = std::move(play), map = std::move(map),
         earlier](Job&) -> Result<Replay> {
            if (earlier) return Error{msg("replay.of_earlier_version")};
            Result<Replay> replay = play->replay(files);
            if (const Status fits = replay ? checkReplayFits(*replay, *map) : Status(); !fits)
                return fits.error();
            return replay;
        },
        std::move(then));
}

void PlayHistory::update(const std::shared_ptr<const SongList>& songs, const OsuFolders& osu) {
    if (songs && (songs != songs_.lock() || osu != osu_)) {
        songs_ = songs;
        osu_ = osu;
        osuDue_ = true;
    }
    if (queue_.busy()) return;
    if (scanDue_ || !mapsDue_.empty() || !added_.empty() || !erased_.empty() || rulesDue_) {
        const bool all = std::exchange(scanDue_, false);
        const auto only = all ? std::nullopt : std::optional(mapsDue_);
        mapsDue_.clear();
        start(all ? Work::Listing : Work::None,
              [only](PlayStore& store, Job& job) { store.scanScores(only, job); });
    } else if (songs && std::exchange(osuDue_, false)) {
        studyDue_ = true;
        start(Work::ReadingOsu,
              [songs, osu](PlayStore& store, Job& job) { store.scanOsu(*songs, osu, job); });
    } else if (songs && std::exchange(studyDue_, false)) {
        start(Work::Studying, [songs](PlayStore& store, Job& job) { store.study(*songs, job); });
    } else if (std::exchange(saveDue_, false)) {
        start(Work::None, &PlayStore::save);
    }
}

void PlayHistory::start(Work work, std::function<void(PlayStore&, Job&)> step) {
    running_ = work;
    rulesDue_ = false;
    const auto run = [store = store_, rules = rules_, added = added_, erased = erased_,
                      step = std::move(step)](Job& job) {
        store->setRules(rules);
        for (const auto& [play, map] : added) store->add(*play, *map);
        for (const SharedPlay& play : erased) store->erase(*play, job);
        step(*store, job);
        return store->takeList();
    };
    queue_.add(run, [this, taken = std::ssize(added_), gone = std::ssize(erased_),
                     work](const std::shared_ptr<const PlayList>& list) {
        added_.erase(added_.begin(), added_.begin() + taken);
        erased_.erase(erased_.begin(), erased_.begin() + gone);
        if (!list) return;
        // Another copy's plays of a map have no evidence yet.
        studyDue_ = studyDue_ || (work == Work::None && taken == 0);
        saveDue_ = true;
        plays_ = list;
        if (added_.empty() && erased_.empty()) return;
        const auto whole = std::make_shared<PlayList>(*plays_);
        for (const auto& each : added_) whole->add(each.first);
        for (const SharedPlay& play : erased_) whole->remove(play->id);
        plays_ = whole;
    });
}

void PlayHistory::close() {
    queue_.cancel();
    start(Work::None, &PlayStore::save);
}

PlayHistory::Work PlayHistory::work() const {
    if (queue_.busy() && running_ != Work::None) return running_;
    return scanDue_ || osuDue_ || studyDue_ || rulesDue_ ? Work::Listing : Work::None;
}

}  // namespace koolkey
