#pragma once

#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

namespace koolkey {

struct Monitor {
    HMONITOR handle = nullptr;  // It is good until the displays change.
    // This is sixteen hex digits that stand for this screen on this socket, however Windows numbers its
    // displays.
    std::string name;
    double hz = 60;
};

MONITORINFOEXW describeMonitor(HMONITOR handle);
// These two ask the display driver, which is too slow for every frame. No window gives the primary.
Monitor monitorOfWindow(HWND window);
std::optional<Monitor> monitorNamed(std::string_view name);

}  // namespace koolkey
