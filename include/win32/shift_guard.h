#pragma once

#include <windows.h>

namespace koolkey {

// While it lives, Shift starts neither Sticky Keys, by five presses, nor Filter Keys, by being held. A
// feature that is on is in use, and keeps its shortcut. There is one at a time.
class ShiftGuard {
public:
    using SystemParameters = BOOL(WINAPI*)(UINT, UINT, PVOID, UINT);

    explicit ShiftGuard(SystemParameters parameters = SystemParametersInfoW);
    ~ShiftGuard() { restore(); }
    ShiftGuard(const ShiftGuard&) = delete;
    ShiftGuard& operator=(const ShiftGuard&) = delete;

    // The change is never saved, but outlasts the process until the player signs out. So a crash calls this
    // too, from any thread.
    static void restore();
};

}  // namespace koolkey
