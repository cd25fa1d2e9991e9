#pragma once

#include <span>

#include "base/time.h"
#include "play/pacer.h"
#include "win32/handles.h"

namespace koolkey {

// Lets the Core thread sleep between frames.
class FramePacer {
public:
    FramePacer();

    // Call it as soon as a frame is presented. `limit` is a frame limit, as in play/pacer.h. It gives the
    // moment to draw: the blank at which the coming frame will be shown when following the display, and
    // otherwise the present.
    Instant waitForNextFrame(int limit, double displayHz = 60);
    // It tells of the frame last waited for.
    const FramePacing& pacing() const { return plan_.pacing; }
    // Sleeps until one of the events is signalled, or for `mostMs`.
    void rest(std::span<const HANDLE> events, DWORD mostMs);

private:
    void sleepUntil(Instant due);

    UniqueHandle timer_;
    FramePlan plan_;
    Instant due_;  // The next frame is due then, under a limit.
};

}  // namespace koolkey
