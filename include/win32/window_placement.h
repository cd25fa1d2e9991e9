#pragma once

#include <windows.h>

#include <optional>

#include "base/time.h"

namespace koolkey {

constexpr SIZE kSmallestClient{320, 240};

constexpr SIZE sizeOfRect(const RECT& rect) {
    return {rect.right - rect.left, rect.bottom - rect.top};
}

// A `frame` is the title bar and borders around an empty client area at the origin.
// The size is shrunk, if need be, in the same proportions, until it and its title bar fit the work area. The
// other borders may overhang: they are invisible, and do so when a player drags a window to the edges.
SIZE fittedClient(SIZE client, const RECT& frame, const RECT& work);
// Returns the whole window, in the middle of the work area, with the title bar in reach.
RECT centredWindow(SIZE client, const RECT& frame, const RECT& work);

struct WindowShape {
    SIZE client{};
    RECT monitor{};
    UINT dpi = 0;
    bool free = false;  // It is not maximised, minimised or in fullscreen.
};

// Tells the player's resizes from the rest, as those that nothing else explains. WM_SIZING alone would not
// do: a snap sends none, nor does a drag under Wine.
class ResizeWatch {
public:
    // Call it for every change of place or size. `ours` is one that the game asked for.
    bool isByPlayer(const WindowShape& shape, bool ours, Instant now);
    // Handles for WM_SIZING.
    void noteDrag() { settledAt_ = {}; }

private:
    WindowShape shape_;
    Instant settledAt_;
};

constexpr DWORD kWindowedStyle = WS_OVERLAPPEDWINDOW;

// Adds the title bar and borders.
SIZE outerSize(SIZE client, UINT dpi);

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
