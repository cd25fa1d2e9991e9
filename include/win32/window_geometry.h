#pragma once

#include <windows.h>

#include "base/time.h"

// These work out the sizes and places of windows without asking Windows anything. A `frame` is the title bar
// and borders around an empty client area at the origin.
namespace koolkey {

constexpr SIZE kSmallestClient{320, 240};

constexpr SIZE sizeOfRect(const RECT& rect) {
    return {rect.right - rect.left, rect.bottom - rect.top};
}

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

}  // namespace koolkey
