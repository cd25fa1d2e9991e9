#pragma once

#include <windows.h>

#include <optional>

#include "win32/window_geometry.h"

namespace koolkey {

constexpr DWORD kWindowedStyle = WS_OVERLAPPEDWINDOW;

// Adds the title bar and borders.
SIZE outerSize(SIZE client, UINT dpi);
// Returns the title bar and borders, around an empty client area at the origin.
RECT windowFrame(UINT dpi);

// Moves a window between its frame and the whole of its monitor. It belongs to the window's thread.
class WindowPlacement {
public:
    // Centres a new window on the monitor that it was created on.
    void placeFirst(HWND window, SIZE client, bool fit);
    void setFullscreen(HWND window, bool fullscreen);
    // Call it after a change of resolution or DPI. A window with a frame goes where Windows suggests, if it
    // does.
    void refit(HWND window, const RECT* suggested);
    // Handles WM_WINDOWPOSCHANGING. In fullscreen, a move or resize can only lead to the whole of a monitor.
    void constrain(HWND window, WINDOWPOS& change) const;
    // Handles WM_WINDOWPOSCHANGED. Gives the new client size if the player has resized the window.
    std::optional<SIZE> noteChange(HWND window);
    // Handles for WM_SIZING.
    void noteDrag() { resizes_.noteDrag(); }

private:
    std::optional<WINDOWPLACEMENT> beforeFullscreen_;
    ResizeWatch resizes_;
    int placing_ = 0;  // It is above zero while a change is ours.
};

}  // namespace koolkey
