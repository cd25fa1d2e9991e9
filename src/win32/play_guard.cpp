#include "win32/play_guard.h"

#include <mmsystem.h>

namespace koolkey {
namespace {

// It names no target window, as RIDEV_REMOVE demands; raw input then follows the focus.
void registerRawKeyboard(DWORD flags) {
    constexpr USHORT kGenericDesktopPage = 1;
    constexpr USHORT kKeyboardUsage = 6;
    const RAWINPUTDEVICE keyboard{kGenericDesktopPage, kKeyboardUsage, flags, nullptr};
    RegisterRawInputDevices(&keyboard, 1, sizeof keyboard);
}

}  // namespace

PlayGuard::PlayGuard() {
    // Only the flag is wanted: WM_INPUT is left to Windows, and WM_KEYDOWN and Alt+Tab still work.
    registerRawKeyboard(RIDEV_NOHOTKEYS);
    timeBeginPeriod(1);
    SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED);
}

PlayGuard::~PlayGuard() {
    SetThreadExecutionState(ES_CONTINUOUS);
    timeEndPeriod(1);
    registerRawKeyboard(RIDEV_REMOVE);
}

}  // namespace koolkey
