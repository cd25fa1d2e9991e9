#include "win32/window_placement.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include "win32/clock.h"
#include "win32/handles.h"
#include "win32/monitors.h"

namespace koolkey {
namespace {

MONITORINFOEXW monitorOf(HWND window) {
    return describeMonitor(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY));
}

void placeWindow(HWND window, const RECT& at) {
    SetWindowPos(window, nullptr, at.left, at.top, at.right - at.left, at.bottom - at.top,
                 SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
}

RECT windowFrame(UINT dpi) {
    RECT frame{};
    AdjustWindowRectExForDpi(&frame, kWindowedStyle, FALSE, 0, dpi);
    return frame;
}

// Counts one more for as long as the result lives.
auto countOneMore(int& count) {
    ++count;
    return own(&count, [](int* counted) { --*counted; });
}

}  // namespace

SIZE fittedClient(SIZE client, const RECT& frame, const RECT& work) {
    const SIZE room = sizeOfRect(work);
    const double scale = std::min(static_cast<double>(room.cx) / client.cx,
                                  static_cast<double>(room.cy + frame.top) / client.cy);
    if (scale >= 1) return client;
    return {std::max(kSmallestClient.cx, std::lround(client.cx * scale)),
            std::max(kSmallestClient.cy, std::lround(client.cy * scale))};
}

RECT centredWindow(SIZE client, const RECT& frame, const RECT& work) {
    const SIZE room = sizeOfRect(work);
    const LONG left = work.left + std::max(0L, (room.cx - client.cx) / 2);
    const LONG top = work.top - frame.top + std::max(0L, (room.cy + frame.top - client.cy) / 2);
    return {left + frame.left, top + frame.top, left + client.cx + frame.right,
            top + client.cy + frame.bottom};
}

bool ResizeWatch::isByPlayer(const WindowShape& shape, bool ours, Instant now) {
    // A window manager may answer one change with several more.
    constexpr double kSettlingMs = 1000;
    const WindowShape before = std::exchange(shape_, shape);
    if (ours || !before.free || !shape.free || before.dpi != shape.dpi ||
        !EqualRect(&before.monitor, &shape.monitor))
        settledAt_ = now + kSettlingMs;
    return now >= settledAt_ && (before.client.cx != shape.client.cx || before.client.cy != shape.client.cy);
}

SIZE outerSize(SIZE client, UINT dpi) {
    const SIZE frame = sizeOfRect(windowFrame(dpi));
    return {client.cx + frame.cx, client.cy + frame.cy};
}

void WindowPlacement::placeFirst(HWND window, SIZE client, bool fit) {
    const auto ours = countOneMore(placing_);
    const RECT work = monitorOf(window).rcWork;
    const RECT frame = windowFrame(GetDpiForWindow(window));
    placeWindow(window, centredWindow(fit ? fittedClient(client, frame, work) : client, frame, work));
}

void WindowPlacement::setFullscreen(HWND window, bool fullscreen) {
    if (fullscreen == beforeFullscreen_.has_value()) return;
    const auto ours = countOneMore(placing_);
    const LONG_PTR style = GetWindowLongPtrW(window, GWL_STYLE);
    if (fullscreen) {
        beforeFullscreen_ = WINDOWPLACEMENT{sizeof(WINDOWPLACEMENT)};
        GetWindowPlacement(window, &*beforeFullscreen_);
        // The taskbar stays over a window that counts as maximised. The placement maximises it again.
        SetWindowLongPtrW(window, GWL_STYLE, style & ~LONG_PTR{kWindowedStyle | WS_MAXIMIZE});
        refit(window, nullptr);
    } else {
        const WINDOWPLACEMENT before = *beforeFullscreen_;
        beforeFullscreen_.reset();
        SetWindowLongPtrW(window, GWL_STYLE, style | kWindowedStyle);
        SetWindowPos(window, nullptr, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
        SetWindowPlacement(window, &before);
    }
}

void WindowPlacement::refit(HWND window, const RECT* suggested) {
    const auto ours = countOneMore(placing_);
    if (beforeFullscreen_) {
        placeWindow(window, monitorOf(window).rcMonitor);
    } else if (suggested) {
        placeWindow(window, *suggested);
    }
}

void WindowPlacement::constrain(HWND window, WINDOWPOS& change) const {
    constexpr UINT kStays = SWP_NOMOVE | SWP_NOSIZE;
    if (!beforeFullscreen_ || (change.flags & kStays) == kStays || IsIconic(window)) return;
    const RECT asked{change.x, change.y, change.x + change.cx, change.y + change.cy};
    const RECT whole = (change.flags & kStays) != 0
                           ? monitorOf(window).rcMonitor
                           : describeMonitor(MonitorFromRect(&asked, MONITOR_DEFAULTTONEAREST)).rcMonitor;
    change.x = whole.left;
    change.y = whole.top;
    change.cx = whole.right - whole.left;
    change.cy = whole.bottom - whole.top;
    change.flags &= ~kStays;
}

std::optional<SIZE> WindowPlacement::noteChange(HWND window) {
    RECT client{};
    GetClientRect(window, &client);
    const WindowShape shape{sizeOfRect(client), monitorOf(window).rcMonitor, GetDpiForWindow(window),
                            !beforeFullscreen_ && !IsZoomed(window) && !IsIconic(window)};
    return resizes_.isByPlayer(shape, placing_ > 0, now()) ? std::optional(shape.client) : std::nullopt;
}

}  // namespace koolkey
