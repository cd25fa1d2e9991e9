#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "audio/frames.h"
#include "base/result.h"
#include "base/time.h"

namespace koolkey {

// The system's sound devices, one open at a time. Only the audio thread uses it, `now` and `wake` aside.
// A call that reaches the driver may never return.
class SoundOutput {
public:
    static constexpr int kMostQueuedBlocks = 50;

    struct Progress {
        std::int64_t playedFrames = 0;  // They are counted since the device was opened or reset.
        int queuedBlocks = 0;           // These are not yet handed back, though they may have been played.
    };

    virtual ~SoundOutput() = default;

    // Runs the audio thread's whole life, at the priority that sound needs.
    virtual void runUrgently(const std::function<void()>& life) { life(); }

    // The devices are listed on another thread. `resolve` and `open` go by the last list that was finished.
    virtual void startListing() = 0;
    virtual bool listing() = 0;
    // Returns the device that `open` would take: the wanted one if it is there, else the default.
    virtual std::string resolve(const std::string& wanted) = 0;
    // Returns the name of the device.
    virtual Result<std::string> open(const std::string& wanted) = 0;
    virtual void close() = 0;

    // These three fail when the device has gone.
    virtual std::optional<Progress> progress() = 0;
    virtual bool write(const PcmBlock& block) = 0;
    virtual bool reset() = 0;

    // Blocks until the device hands a block back, `wake` is called or the time is up.
    virtual void wait(int mostMs) = 0;
    virtual void wake() = 0;
    virtual Instant now() const = 0;
};

}  // namespace koolkey
