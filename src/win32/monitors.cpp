#include "win32/monitors.h"

#include <vector>

#include "base/hash.h"
#include "win32/wide.h"

namespace koolkey {
namespace {

// Drivers give 0 or 1 for "the hardware's default".
bool isRealRefreshRate(double hz) {
    return hz >= 10 && hz <= 2000;
}

// A path leads from a part of the desktop, which GDI names, to a screen. This returns 0 if there is none.
double exactRateOf(std::wstring_view gdiName) {
    UINT32 pathCount = 0;
    UINT32 modeCount = 0;
    if (GetDisplayConfigBufferSizes(QDC_ONLY_ACTIVE_PATHS, &pathCount, &modeCount) != ERROR_SUCCESS) return 0;
    std::vector<DISPLAYCONFIG_PATH_INFO> paths(pathCount);
    std::vector<DISPLAYCONFIG_MODE_INFO> modes(modeCount);
    // It fails if the displays have just changed, but then WM_DISPLAYCHANGE follows.
    if (QueryDisplayConfig(QDC_ONLY_ACTIVE_PATHS, &pathCount, paths.data(), &modeCount, modes.data(),
                           nullptr) != ERROR_SUCCESS) {
        return 0;
    }
    paths.resize(pathCount);
    for (const DISPLAYCONFIG_PATH_INFO& path : paths) {
        DISPLAYCONFIG_SOURCE_DEVICE_NAME source{};
        source.header = {DISPLAYCONFIG_DEVICE_INFO_GET_SOURCE_NAME, sizeof source, path.sourceInfo.adapterId,
                         path.sourceInfo.id};
        if (DisplayConfigGetDeviceInfo(&source.header) != ERROR_SUCCESS) continue;
        const auto [frames, seconds] = path.targetInfo.refreshRate;
        if (gdiName == source.viewGdiDeviceName && seconds != 0) return static_cast<double>(frames) / seconds;
    }
    return 0;
}

double refreshRateOfDisplay(const wchar_t* gdiName) {
    if (const double hz = exactRateOf(gdiName); isRealRefreshRate(hz)) return hz;
    DEVMODEW mode{};
    mode.dmSize = sizeof mode;
    const bool known = EnumDisplaySettingsW(gdiName, ENUM_CURRENT_SETTINGS, &mode) &&
                       isRealRefreshRate(mode.dmDisplayFrequency);
    return known ? mode.dmDisplayFrequency : Monitor().hz;
}

// GDI's own names, such as \\.\DISPLAY2, are dealt anew when a laptop is docked or a driver updated.
std::string lastingNameOfDisplay(const wchar_t* gdiName) {
    DISPLAY_DEVICEW screen{};
    screen.cb = sizeof screen;
    const bool known = EnumDisplayDevicesW(gdiName, 0, &screen, EDD_GET_DEVICE_INTERFACE_NAME) &&
                       screen.DeviceID[0] != L'\0';
    return formatHex(Hash().add(narrow(known ? screen.DeviceID : gdiName)).value());
}

Monitor monitorOfHandle(HMONITOR handle) {
    const MONITORINFOEXW info = describeMonitor(handle);
    return {handle, lastingNameOfDisplay(info.szDevice), refreshRateOfDisplay(info.szDevice)};
}

BOOL CALLBACK collectMonitor(HMONITOR handle, HDC /*dc*/, LPRECT /*place*/, LPARAM handles) {
    reinterpret_cast<std::vector<HMONITOR>*>(handles)->push_back(handle);
    return TRUE;
}

}  // namespace

MONITORINFOEXW describeMonitor(HMONITOR handle) {
    MONITORINFOEXW monitor{};
    monitor.cbSize = sizeof monitor;
    GetMonitorInfoW(handle, &monitor);
    return monitor;
}

Monitor monitorOfWindow(HWND window) {
    return monitorOfHandle(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY));
}

std::optional<Monitor> monitorNamed(std::string_view name) {
    std::vector<HMONITOR> handles;
    EnumDisplayMonitors(nullptr, nullptr, collectMonitor, reinterpret_cast<LPARAM>(&handles));
    for (HMONITOR handle : handles) {
        if (lastingNameOfDisplay(describeMonitor(handle).szDevice) == name) return monitorOfHandle(handle);
    }
    return std::nullopt;
}

}  // namespace koolkey
