#include "audio/sound_engine.h"

#include <chrono>
#include <future>
#include <map>

#include "audio/audio_thread.h"
#include "audio/loaders.h"

namespace koolkey {

namespace {

constexpr std::chrono::milliseconds kLongestDeviceClosing{400};

}  // namespace

// The audio thread shares ownership of these, since a device call may return after the engine has gone.
struct SoundEngine::Parts {
    Parts(std::unique_ptr<SoundOutput> soundOutput, const SystemCodecs& codecs, DeviceChoice device,
          Threads threads)
        : output(std::move(soundOutput)),
          audioThread(*output, std::move(device)),
          loaders(codecs, *output, threads) {}

    void start(std::shared_ptr<LoadedSchedule> what, double fromMs, HitSoundTiming timing) {
        const auto playback = std::make_shared<Playback>(std::move(what), ++playbacksStarted, fromMs, timing);
        current = playback;
        loaders.serve(playback);
        audioThread.play(*playback);
    }

    // An audio thread that is stuck in the device cannot say so, and the play must go on without it.
    void takeAudioEvents() {
        clock.follow(audioThread.clockLine());
        if (!clock.waitsForDevice() || !audioThread.device().hung()) return;
        const Instant at = output->now();
        if (!audioThread.device().failed()) hangEvent = {SoundEvent::Kind::DeviceLost, clock.timeAt(at), 0};
        clock.runOnCounter(at);
        cancelCurrent();
    }

    void cancelCurrent() const {
        if (const auto playback = current.lock()) playback->cancelled = true;
    }

    void runAudioThread() {
        output->runUrgently([this] {
            while (!quitting) audioThread.turn();
            audioThread.closeDevice();
        });
        ended.set_value();
    }

    std::unique_ptr<SoundOutput> output;
    std::map<std::string, Sample> overlaySamples;
    AudioThread audioThread;
    Loaders loaders;
    std::atomic<bool> quitting = false;
    std::thread thread;
    std::promise<void> ended;
    std::future<void> end = ended.get_future();

    std::shared_ptr<LoadedSchedule> loaded;
    std::weak_ptr<Playback> current;
    std::uint64_t playbacksStarted = 0;
    SongClock clock;
    std::optional<SoundEvent> hangEvent;
};

SoundEngine::SoundEngine(std::unique_ptr<SoundOutput> output, const SystemCodecs& codecs, DeviceChoice device,
                         Threads threads)
    : parts_(std::make_shared<Parts>(std::move(output), codecs, std::move(device), threads)) {
    if (threads == Threads::None) return;
    parts_->thread = std::thread([parts = parts_] { parts->runAudioThread(); });
}

SoundEngine::~SoundEngine() {
    if (!parts_->thread.joinable()) return;
    const auto deadline = std::chrono::steady_clock::now() + kLongestDeviceClosing;
    parts_->quitting = true;
    parts_->output->wake();
    parts_->loaders.stop();
    const bool ended = parts_->end.wait_until(deadline) == std::future_status::ready;
    ended ? parts_->thread.join() : parts_->thread.detach();
}

void SoundEngine::work() {
    parts_->loaders.workHere();
    parts_->audioThread.turn();
}

void SoundEngine::chooseDevice(const DeviceChoice& device) {
    parts_->audioThread.device().choose(device);
}

DeviceStatus SoundEngine::deviceStatus() const {
    return parts_->audioThread.device().status();
}

void SoundEngine::setVolumes(Volumes volumes) {
    parts_->audioThread.setVolumes(volumes);
}

void SoundEngine::setPressOffset(double ms) {
    parts_->audioThread.setPressOffset(ms);
}

void SoundEngine::load(SoundSchedule schedule) {
    releaseFiles();
    parts_->loaded = std::make_shared<LoadedSchedule>(std::move(schedule), parts_->loaded.get());
}

void SoundEngine::play(double fromMs, HitSoundTiming timing) {
    pause();
    if (!parts_->loaded) load({});
    if (parts_->audioThread.device().hung()) {
        parts_->clock.start(++parts_->playbacksStarted, fromMs);
        parts_->clock.runOnCounter(parts_->output->now());
    } else {
        parts_->start(parts_->loaded, fromMs, timing);
        parts_->clock.start(parts_->playbacksStarted, fromMs);
    }
}

void SoundEngine::pause() {
    parts_->clock.follow(parts_->audioThread.clockLine());
    parts_->clock.hold(parts_->output->now());
    parts_->cancelCurrent();
}

void SoundEngine::releaseFiles() {
    pause();
    parts_->loaders.releaseFiles();
}

bool SoundEngine::holdsFiles() const {
    return parts_->loaders.holdsFiles();
}

void SoundEngine::stop() {
    releaseFiles();
    parts_->loaded.reset();
}

void SoundEngine::preview(Preview preview) {
    releaseFiles();
    parts_->start(std::make_shared<LoadedSchedule>(std::move(preview)), 0, HitSoundTiming::AtNoteTimes);
}

void SoundEngine::playOver(const Folder::File& file, float gain) {
    Sample& sample = parts_->overlaySamples.try_emplace(file.name, file, Tempo{}).first->second;
    if (!sample.loaded()) {
        if (const auto opened = sample.open({})) sample.load(*opened);
    }
    parts_->audioThread.playOver(sample, gain);
}

double SoundEngine::songTimeAt(Instant instant) {
    parts_->takeAudioEvents();
    return parts_->clock.timeAt(instant);
}

double SoundEngine::forecastSongTime(Instant now, Instant instant) {
    parts_->takeAudioEvents();
    return parts_->clock.forecast(now, instant);
}

void SoundEngine::pressLane(int lane) {
    parts_->audioThread.pressLane(lane);
}

std::optional<SoundEvent> SoundEngine::pollEvent() {
    parts_->takeAudioEvents();
    if (const std::optional<SoundEvent> event = parts_->audioThread.pollEvent()) return event;
    return std::exchange(parts_->hangEvent, std::nullopt);
}

Warnings SoundEngine::takeWarnings() {
    return parts_->loaded ? parts_->loaded->takeWarnings() : Warnings{};
}

}  // namespace koolkey
