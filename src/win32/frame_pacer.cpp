#include "win32/frame_pacer.h"

#include <dwmapi.h>

#include <algorithm>

#include "win32/clock.h"

namespace koolkey {
namespace {

std::optional<Blank> askCompositor() {
    DWM_TIMING_INFO timing{};
    timing.cbSize = sizeof timing;
    // Since Windows 8.1 the window must be null.
    if (FAILED(DwmGetCompositionTimingInfo(nullptr, &timing))) return std::nullopt;
    LARGE_INTEGER frequency;
    QueryPerformanceFrequency(&frequency);
    const double msPerTick = 1000.0 / static_cast<double>(frequency.QuadPart);
    return Blank{{static_cast<double>(timing.qpcVBlank) * msPerTick},
                 static_cast<double>(timing.qpcRefreshPeriod) * msPerTick};
}

// In this kind of wait Wine also shows what has been drawn.
void waitForAnyOf(std::span<const HANDLE> events, DWORD mostMs) {
    MsgWaitForMultipleObjectsEx(static_cast<DWORD>(events.size()), events.data(), mostMs, 0, 0);
}

}  // namespace

FramePacer::FramePacer() {
    // It needs Windows 10 1803, and MinGW's headers lack the name.
    constexpr DWORD kHighResolution = 2;
    timer_.reset(CreateWaitableTimerExW(nullptr, nullptr, kHighResolution, TIMER_ALL_ACCESS));
    if (!timer_) timer_.reset(CreateWaitableTimerExW(nullptr, nullptr, 0, TIMER_ALL_ACCESS));
}

Instant FramePacer::waitForNextFrame(int limit, double displayHz) {
    if (limit == kFollowDisplay) {
        const Instant presented = now();
        plan_ = planFrame(plan_, presented, displayHz, askCompositor());
        sleepUntil(plan_.wakeAt);
        plan_ = planAfterWaking(plan_, now());
        return plan_.shownAt;
    }
    plan_ = {.pacing = {displayHz}};
    if (limit == kUnlimitedFrames) {
        SwitchToThread();  // With few cores, the sampler and the mixer come first.
    } else {
        due_ = std::max(due_ + 1000.0 / limit, now());  // It does not catch up after a stall.
        sleepUntil(due_);
    }
    return now();
}

void FramePacer::rest(std::span<const HANDLE> events, DWORD mostMs) {
    plan_ = {};  // The refreshes that pass meanwhile are not missed.
    waitForAnyOf(events, mostMs);
}

void FramePacer::sleepUntil(Instant due) {
    LARGE_INTEGER wait;
    wait.QuadPart = -static_cast<LONGLONG>((due - now()) * 10'000);  // Negative is relative, in 100 ns.
    if (wait.QuadPart >= 0 || !SetWaitableTimer(timer_.get(), &wait, 0, nullptr, nullptr, FALSE)) return;
    HANDLE timer = timer_.get();
    waitForAnyOf({&timer, 1}, 1000);
}

}  // namespace koolkey
