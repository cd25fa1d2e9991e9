#pragma once

#include <atomic>
#include <optional>

#include "audio/device_clock.h"
#include "audio/device_keeper.h"
#include "audio/latest.h"
#include "audio/overlay.h"
#include "audio/playback.h"
#include "audio/song_clock.h"
#include "audio/sound_output.h"
#include "audio/starvation_watch.h"
#include "base/spsc_queue.h"

namespace koolkey {

// Keeps a device open while there is something to hear, feeds it from the mixer and tells the time by it.
class AudioThread {
public:
    AudioThread(SoundOutput& output, DeviceChoice device)
        : output_(output), device_(output, std::move(device)) {}

    // The audio thread calls turn() in a loop, which works and then waits, and closeDevice() last.
    void turn();
    void closeDevice();

    // The frame thread calls these. The playback must live until it has been released.
    void play(Playback& playback);
    void playOver(Sample& sample, float gain);
    DeviceKeeper& device() { return device_; }
    void setVolumes(Volumes volumes) { volumes_.publish(volumes); }
    void setPressOffset(double ms) { pressOffsetMs_ = ms; }
    const ClockLine& clockLine() { return publishedLine_.read(); }
    std::optional<SoundEvent> pollEvent() { return events_.pop(); }

    // Any thread may call it.
    void pressLane(int lane) { pressedLanes_ |= 1U << lane; }

private:
    void takeRequests();
    void takeOverlayRequests();
    void dismissCurrent();
    void loseDevice();
    void leaveStream();
    void beginStream();
    void runOnCounter();
    int waitMs() const;

    bool feedDevice();
    void checkDevice(const SoundOutput::Progress& progress, Instant at);
    void tuneAfterGap(Instant at, double lostMs, bool wasAway);
    bool mayStart(const SoundOutput::Progress& progress) const;
    void mixCurrent(MixBlock& mix);
    void addLeaving(MixBlock& mix);

    bool inPlay() const { return current_ && !current_->isPreview() && !current_->cancelled; }
    double songMs(Instant at) const;
    void publishLine(double offsetMs, double limitMs);
    void report(SoundEvent::Kind kind, double atSongMs, double sizeMs);

    SoundOutput& output_;
    DeviceKeeper device_;

    // Other threads use these too.
    std::atomic<Playback*> waiting_ = nullptr;
    std::atomic<unsigned> pressedLanes_ = 0;
    std::atomic<double> pressOffsetMs_ = 0;
    Latest<Volumes> volumes_;
    Latest<ClockLine> publishedLine_;
    SpscQueue<SoundEvent, 256> events_;
    Overlay overlay_;

    // The stream is what the device has been given since it was opened or reset.
    std::int64_t written_ = 0;
    std::int64_t soundEnd_ = 0;  // Only silence has been written after this frame.
    bool resetWanted_ = false;
    DeviceClock clock_;
    StarvationWatch starvation_;
    Instant streamBeganAt_;
    Instant lastSoundAt_;
    Instant lastWriteAt_;
    Instant lastFollowedAt_;
    int turnsWithoutWrite_ = 0;

    Playback* current_ = nullptr;
    std::optional<std::int64_t>
        songZero_;  // It is the device's frame at song time 0, once `current_` sounds.
    ClockLine line_;
    std::int64_t lateFrames_ = 0;
    Playback* leaving_ = nullptr;
    float leavingGain_ = 0;
};

}  // namespace koolkey
