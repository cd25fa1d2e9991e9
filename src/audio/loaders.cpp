#include "audio/loaders.h"

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace koolkey {
namespace {

constexpr std::chrono::milliseconds kTopUpEvery{200};
constexpr std::chrono::milliseconds kLoaderRest{10'000};
constexpr std::chrono::milliseconds kLongestLoaderExit{200};

}  // namespace

struct Loaders::State {
    using Lock = std::unique_lock<std::mutex>;

    struct Loader {
        bool (Playback::*step)(const SystemCodecs&) = nullptr;
        bool holdsFiles = false;
        bool ended = false;
    };

    State(SystemCodecs systemCodecs, SoundOutput& soundOutput)
        : codecs(std::move(systemCodecs)), output(soundOutput) {}

    void run(Loader& loader) {
        Lock lock(mutex);
        while (!loader.ended) {
            const std::uint64_t seen = requests;
            const bool last = quitting;
            runRound(loader, lock);
            loader.ended = last;
            changed.wait_for(lock, playbacks.empty() ? kLoaderRest : kTopUpEvery,
                             [&] { return last || requests != seen; });
        }
        changed.notify_all();
    }

    // Reads, closes and frees outside the lock, because the frame thread takes it too.
    void runRound(Loader& loader, Lock& lock) {
        std::list<std::shared_ptr<Playback>> released;
        for (auto next = playbacks.begin(); next != playbacks.end();) {
            if (const auto one = next++; (*one)->released) released.splice(released.end(), playbacks, one);
        }
        std::shared_ptr<Playback> newest = playbacks.empty() ? nullptr : playbacks.back();
        if (newest && newest->cancelled) newest.reset();
        const bool ownsMusic = &loader == &music;
        const bool mustClose = ownsMusic && std::exchange(closeWanted, false);
        loader.holdsFiles = loader.holdsFiles || newest;
        lock.unlock();

        if (ownsMusic) switchMusic(newest.get(), mustClose);
        if (newest) work(*newest, loader);
        newest.reset();
        released.clear();

        lock.lock();
        loader.holdsFiles = ownsMusic && inUse && inUse->musicIsOpen();
    }

    // A paused song keeps its decoder, so that a retry starts sooner. A preview is never resumed.
    void switchMusic(const Playback* newest, bool mustClose) {
        if (inUse && (mustClose || (newest ? newest->loaded() != inUse : inUse->isPreview()))) {
            std::exchange(inUse, nullptr)->closeMusic();
        }
        if (newest) inUse = newest->loaded();
    }

    void work(Playback& playback, const Loader& loader) {
        try {
            bool announced = playback.ready();
            while (!playback.cancelled && !playback.released && (playback.*loader.step)(codecs)) {
                if (announced || !playback.ready()) continue;
                announced = true;
                const Lock lock(mutex);
                if (!quitting) output.wake();
            }
        } catch (...) {
            return;  // There was no memory even for a warning. The next round tries again.
        }
    }

    const SystemCodecs codecs;
    SoundOutput& output;
    std::shared_ptr<LoadedSchedule> inUse;  // Only the music thread touches it.

    std::mutex mutex;  // It guards all that follows.
    std::condition_variable changed;
    Loader music{&Playback::decodeMusic};
    Loader samples{&Playback::loadSamples};
    std::list<std::shared_ptr<Playback>> playbacks;  // The newest is last.
    std::uint64_t requests = 0;
    bool closeWanted = false;
    bool quitting = false;
};

Loaders::Loaders(SystemCodecs codecs, SoundOutput& output, SoundEngine::Threads threads)
    : state_(std::make_shared<State>(std::move(codecs), output)) {
    if (threads == SoundEngine::Threads::None) return;
    threads_[0] = std::thread([state = state_] { state->run(state->music); });
    threads_[1] = std::thread([state = state_] { state->run(state->samples); });
}

void Loaders::serve(std::shared_ptr<Playback> playback) {
    const State::Lock lock(state_->mutex);
    state_->playbacks.push_back(std::move(playback));
    ++state_->requests;
    state_->changed.notify_all();
}

void Loaders::releaseFiles() {
    const State::Lock lock(state_->mutex);
    state_->closeWanted = true;
    ++state_->requests;
    state_->changed.notify_all();
}

bool Loaders::holdsFiles() const {
    const State::Lock lock(state_->mutex);
    return state_->music.holdsFiles || state_->samples.holdsFiles;
}

void Loaders::workHere() {
    State::Lock lock(state_->mutex);
    state_->runRound(state_->music, lock);
    state_->runRound(state_->samples, lock);
}

void Loaders::stop() {
    if (!threads_[0].joinable()) return;
    State::Lock lock(state_->mutex);
    for (const auto& playback : state_->playbacks) playback->cancelled = true;
    state_->quitting = state_->closeWanted = true;
    ++state_->requests;
    state_->changed.notify_all();
    const bool ended = state_->changed.wait_for(
        lock, kLongestLoaderExit, [this] { return state_->music.ended && state_->samples.ended; });
    lock.unlock();
    for (std::thread& thread : threads_) ended ? thread.join() : thread.detach();
}

}  // namespace koolkey
