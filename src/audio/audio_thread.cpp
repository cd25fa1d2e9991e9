#include "audio/audio_thread.h"

namespace koolkey {
namespace {

// Silence is played this long before the device is closed, so that a retry finds the clock settled.
constexpr double kLingerMs = 3000;
constexpr int kListingWaitMs = 2;
// Even if it ends on a 15.6 ms timer tick, it is shorter than any tuned buffer. So a longer pause between
// turns was not the device's doing.
constexpr int kDeviceWaitMs = 20;
constexpr int kIdleWaitMs = 1000;
// A playback starts with only so much music decoded, so a longer queue fills by degrees.
constexpr double kFirstFillMs = 200;
// A lost device may just keep its blocks. Turns are counted too: the whole machine may have slept.
constexpr double kDeadAfterMs = 2000;
constexpr int kDeadAfterTurns = 50;
constexpr double kLeastUnderrunMs = 1;
constexpr float kPreviewFadeOutFrames = framesIn(200);
constexpr float kPlayFadeOutFrames = kBlockFrames;

void releasePlayback(Playback*& playback) {
    if (playback) std::exchange(playback, nullptr)->released = true;
}

}  // namespace

void AudioThread::play(Playback& playback) {
    Playback* neverTaken = waiting_.exchange(&playback);
    releasePlayback(neverTaken);
    output_.wake();
}

void AudioThread::playOver(Sample& sample, float gain) {
    overlay_.request(sample, gain);
    output_.wake();
}

void AudioThread::turn() {
    device_.beginTurn();
    takeRequests();
    takeOverlayRequests();
    const DeviceKeeper::Event event = device_.advance();
    if (event == DeviceKeeper::Event::Changed) {
        leaveStream();
        beginStream();
    }
    if (event == DeviceKeeper::Event::Lost || (device_.isOpen() && !feedDevice())) loseDevice();
    if (inPlay() && device_.givenUp()) runOnCounter();
    if (current_ || leaving_ || overlay_.sounding()) {
        lastSoundAt_ = output_.now();
    } else if (output_.now() - lastSoundAt_ > kLingerMs) {
        closeDevice();
    }
    device_.endTurn();
    output_.wait(waitMs());
}

int AudioThread::waitMs() const {
    if (device_.seeking()) return kListingWaitMs;
    return device_.isOpen() ? kDeviceWaitMs : kIdleWaitMs;
}

void AudioThread::takeRequests() {
    Playback* next = waiting_.exchange(nullptr);
    if (next || (current_ && current_->cancelled)) dismissCurrent();
    if (!next) return;
    current_ = next;
    // Streams are reported to drift over hours. Previews fade into each other, so they share one.
    resetWanted_ = !next->isPreview();
    if (resetWanted_ && device_.tuner()) device_.tuner()->beginStream();
    // A new default is followed only between plays: it has an offset of its own.
    device_.seek();
}

void AudioThread::takeOverlayRequests() {
    const bool asked = overlay_.takeRequests();
    if (device_.isOpen() || device_.seeking()) return;
    // A device that has failed is tried again in its own time, and a late sound would only puzzle.
    if (asked && !device_.failed()) {
        device_.seek();
    } else {
        overlay_.silence();
    }
}

void AudioThread::dismissCurrent() {
    if (songZero_) {
        releasePlayback(leaving_);
        leaving_ = std::exchange(current_, nullptr);
        leavingGain_ = 1;
    }
    releasePlayback(current_);
    songZero_.reset();
    lateFrames_ = 0;
}

void AudioThread::closeDevice() {
    leaveStream();
    device_.close();
}

void AudioThread::loseDevice() {
    // Closing may never end, so the play is seen to first.
    if (inPlay()) {
        if (!device_.failed()) report(SoundEvent::Kind::DeviceLost, songMs(output_.now()), 0);
        runOnCounter();
    }
    leaveStream();
    device_.lose();
}

void AudioThread::leaveStream() {
    songZero_.reset();
    releasePlayback(leaving_);
}

void AudioThread::beginStream() {
    written_ = soundEnd_ = 0;
    clock_.restart(0);
    starvation_ = {};
    streamBeganAt_ = lastSoundAt_ = lastWriteAt_ = lastFollowedAt_ = output_.now();
}

void AudioThread::runOnCounter() {
    const Instant at = output_.now();
    publishLine(songMs(at) - at.ms, ClockLine::kOnCounter);
    songZero_.reset();
    releasePlayback(current_);
}

bool AudioThread::feedDevice() {
    std::optional<SoundOutput::Progress> progress = output_.progress();
    if (!progress) return false;
    const Instant at = output_.now();
    if (progress->playedFrames > 0) device_.heardPlaying();
    checkDevice(*progress, at);
    if (mayStart(*progress)) {
        if (inPlay()) overlay_.silence();
        if (std::exchange(resetWanted_, false) && written_ > 0) {
            if (!output_.reset()) return false;
            beginStream();
            progress.emplace();
        }
        songZero_ = written_ - current_->mixer().position();
    }

    const double queueMs = std::min<double>(device_.bufferMs(), kFirstFillMs + (at - streamBeganAt_));
    for (int queued = progress->queuedBlocks; queued * msAt(kBlockFrames) < queueMs; ++queued) {
        if (songZero_ || leaving_) soundEnd_ = written_ + kBlockFrames;
        MixBlock mix{};
        mixCurrent(mix);
        addLeaving(mix);
        // A play never waits for these sounds, so they do not count toward `soundEnd_`.
        overlay_.addTo(mix, inPlay() && !songZero_);
        PcmBlock pcm;
        std::ranges::transform(mix, pcm.begin(), toPcm);
        if (!output_.write(pcm)) return false;
        written_ += kBlockFrames;
        lastWriteAt_ = at;
        turnsWithoutWrite_ = 0;
    }
    if (songZero_ && clock_.running()) {
        publishLine(clock_.offsetMs() - msAt(*songZero_), msAt(written_ - *songZero_));
    }
    return ++turnsWithoutWrite_ < kDeadAfterTurns || at - lastWriteAt_ < kDeadAfterMs;
}

bool AudioThread::mayStart(const SoundOutput::Progress& progress) const {
    if (songZero_ || !current_ || current_->cancelled || !current_->ready()) return false;
    if (device_.seeking() || device_.failed()) return false;
    // A reset in the middle of a sound would click.
    return !resetWanted_ || (!leaving_ && progress.playedFrames >= soundEnd_);
}

void AudioThread::checkDevice(const SoundOutput::Progress& progress, Instant at) {
    const double writtenMs = msAt(written_);
    const double playedMs = msAt(progress.playedFrames);
    const double queuedMs = progress.queuedBlocks * msAt(kBlockFrames);
    const double elapsedMs = at - std::exchange(lastFollowedAt_, at);
    // If the whole process was held up, the driver's thread has yet to hand the blocks back.
    const bool wasAway = elapsedMs > device_.bufferMs();
    const double dryMs = at.ms + clock_.offsetMs() - writtenMs;

    std::optional<StarvationWatch::Loss> gap;
    if ((progress.queuedBlocks == 0 || wasAway) && clock_.running() && dryMs >= kLeastUnderrunMs) {
        gap = {writtenMs, dryMs};
        clock_.restart(writtenMs);
        starvation_ = {};
    } else {
        gap = starvation_.observe(at, std::min(playedMs, writtenMs), writtenMs - queuedMs);
        if (gap) clock_.restart(0);
        const std::optional<double> jump = clock_.observe(at, playedMs);
        // A loss is reported once, as an underrun.
        if (jump && songZero_ && !starvation_.suspicious()) {
            report(SoundEvent::Kind::ClockCorrection, songMs(at), *jump);
        }
    }

    if (gap) {
        if (songZero_) report(SoundEvent::Kind::Underrun, gap->atPositionMs - msAt(*songZero_), gap->ms);
        tuneAfterGap(at, gap->ms, wasAway);
    } else if (device_.tuner() && songZero_ && at - streamBeganAt_ >= StarvationWatch::kSettlingMs &&
               !wasAway) {
        device_.tuner()->ranCalmly(elapsedMs, writtenMs - playedMs, current_->isPreview());
    }
    device_.publishBuffer();
}

void AudioThread::tuneAfterGap(Instant at, double lostMs, bool wasAway) {
    BufferTuner* tuner = device_.tuner();
    if (!tuner || resetWanted_ || at - streamBeganAt_ < StarvationWatch::kSettlingMs) return;
    if (wasAway) {
        tuner->stalled(lostMs);
    } else if (tuner->starved(at, lostMs) == BufferTuner::Remedy::ResetStream) {
        // What is playing stops here, and starts again from the same sample on the fresh stream.
        songZero_.reset();
        resetWanted_ = true;
    }
}

void AudioThread::mixCurrent(MixBlock& mix) {
    const unsigned pressed = pressedLanes_.exchange(0);
    if (!songZero_) return;
    Mixer& mixer = current_->mixer();
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (pressed & (1U << lane)) mixer.press(lane, songMs(output_.now()) - pressOffsetMs_);
    }
    const std::int64_t blockStart = mixer.position();
    const std::int64_t late = mixer.render(mix, volumes_.read());
    if (late == 0 && lateFrames_ > 0) {
        report(SoundEvent::Kind::MusicLate, msAt(blockStart - lateFrames_), msAt(lateFrames_));
    }
    lateFrames_ = late == 0 ? 0 : lateFrames_ + late;
}

void AudioThread::addLeaving(MixBlock& mix) {
    if (!leaving_) return;
    MixBlock fading;
    leaving_->mixer().render(fading, volumes_.read());
    // A play waits for the fade to end.
    const float step = 1 / (leaving_->isPreview() && !inPlay() ? kPreviewFadeOutFrames : kPlayFadeOutFrames);
    for (std::size_t i = 0; i < mix.size(); i += 2) {
        leavingGain_ = std::max(leavingGain_ - step, 0.0F);
        mix[i] += leavingGain_ * fading[i];
        mix[i + 1] += leavingGain_ * fading[i + 1];
    }
    if (leavingGain_ < step) releasePlayback(leaving_);
}

double AudioThread::songMs(Instant at) const {
    const double fromMs = msAt(current_->from);
    if (line_.play != current_->id) return fromMs;
    return std::max(fromMs, std::min(at.ms + line_.offsetMs, line_.limitMs));
}

void AudioThread::publishLine(double offsetMs, double limitMs) {
    line_ = {current_->id, offsetMs, limitMs};
    publishedLine_.publish(line_);
}

void AudioThread::report(SoundEvent::Kind kind, double atSongMs, double sizeMs) {
    if (inPlay()) events_.push({kind, atSongMs, sizeMs});
}

}  // namespace koolkey
