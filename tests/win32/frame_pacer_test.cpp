#include "win32/frame_pacer.h"

#include <cmath>

#include "support/harness.h"
#include "win32/clock.h"

namespace koolkey::test {
namespace {

TEST("frame pacer: following the display gives coming blanks, and a limit the moment of waking") {
    const double hz = 500;  // Of no display that a test runs on, so the compositor is never followed.
    FramePacer pacer;
    Instant last = pacer.waitForNextFrame(kFollowDisplay, hz);
    for (int frame = 0; frame < 10; ++frame) {
        const Instant asked = now();
        const Instant shown = pacer.waitForNextFrame(kFollowDisplay, hz);
        CHECK(shown >= asked && shown > last && pacer.pacing().displayHz == hz);
        CHECK_NEAR(std::remainder(shown - last, 1000 / hz), 0, 0.1);
        last = shown;
    }
    for (const int limit : {1000, kUnlimitedFrames}) {
        const Instant asked = now();
        const Instant woke = pacer.waitForNextFrame(limit, hz);
        CHECK(woke >= asked && woke <= now() && !pacer.pacing().locked);
    }
}

}  // namespace
}  // namespace koolkey::test
