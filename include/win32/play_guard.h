#pragma once

#include <windows.h>

namespace koolkey {

// Returns whether the keyboard belongs to this thread's window. One that Windows has kept from coming to the
// front is told that it has the focus all the same.
inline bool isInForeground() {
    const HWND front = GetForegroundWindow();
    return front && front == GetActiveWindow();
}

// While it lives, timers tick each millisecond, the Windows key is off, and the display stays on. Nothing of
// it outlasts the process. It belongs to the window's thread, and only while the window has the focus.
class PlayGuard {
public:
    PlayGuard();
    ~PlayGuard();
    PlayGuard(const PlayGuard&) = delete;
    PlayGuard& operator=(const PlayGuard&) = delete;
};

}  // namespace koolkey
