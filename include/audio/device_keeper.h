#pragma once

#include <atomic>
#include <limits>
#include <mutex>
#include <optional>

#include "audio/buffer_tuner.h"
#include "audio/device_choice.h"
#include "audio/sound_output.h"

namespace koolkey {

// Opens the device, chooses its buffer and watches whether it answers. Its lock is never held during a call
// to the device, and the audio thread takes it only when the device or the choice changes.
class DeviceKeeper {
public:
    enum class Event {
        None,
        Changed,  // Another device is open, or none.
        Lost,     // The devices could not be listed in time.
    };

    DeviceKeeper(SoundOutput& output, DeviceChoice choice);

    // The frame thread calls these.
    void choose(const DeviceChoice& choice);
    DeviceStatus status();
    // Tells whether the audio thread is stuck in a call to the device.
    bool hung();
    // Tells whether the status has a problem other than a hang.
    bool failed() const { return failed_; }

    // The audio thread calls the rest. It may call the device only between these two.
    void beginTurn() { busySince_ = output_.now().ms; }
    void endTurn() { busySince_ = kNotBusy; }

    // Starts listing the devices, so that `advance` opens the right one unless it is open already.
    void seek();
    bool seeking() const { return seeking_; }
    Event advance();
    bool isOpen() const { return openName_.has_value(); }
    // A device that has failed counts as back only once it has played something.
    void heardPlaying();
    // Tells whether a play should go on in silence instead of waiting.
    bool givenUp() const;
    void lose();
    void close();

    int bufferMs() const { return fixedMs_.value_or(tuner_.lengthMs()); }
    // Returns null while the player has fixed the buffer's length.
    BufferTuner* tuner() { return fixedMs_ ? nullptr : &tuner_; }
    void publishBuffer();

private:
    static constexpr double kNotBusy = std::numeric_limits<double>::infinity();

    double patienceMs() const;
    void takeChoice();
    Event open();
    void fail(Message problem);

    SoundOutput& output_;

    // Both threads use these.
    std::atomic<double> busySince_ = kNotBusy;
    std::atomic<bool> failed_ = false;
    std::atomic<bool> everOpened_ = false;
    std::atomic<bool> choiceChanged_ = true;
    std::atomic<int> publishedMs_ = 0;
    std::atomic<int> publishedTunedMs_ = 0;
    std::mutex mutex_;
    DeviceChoice chosen_;
    BufferLengths tuned_;  // The entry of `name_` is older than `publishedTunedMs_`.
    std::string name_;
    Message problem_;

    // Only the frame thread uses these.
    double overdueTurn_ = kNotBusy;
    Instant overdueAt_;

    // Only the audio thread uses these.
    std::optional<std::string> wanted_;
    std::optional<int> fixedMs_;
    BufferTuner tuner_;
    bool seeking_ = false;
    Instant listingSince_;
    std::optional<std::string> openName_;
    Instant openedAt_;
    std::optional<Instant> retryAt_;
};

}  // namespace koolkey
