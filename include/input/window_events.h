#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "base/geometry.h"
#include "input/text_input.h"

namespace koolkey {

// This is how the window stands, and what has happened to it since the last frame.
struct WindowEvents {
    int width = 0;
    int height = 0;
    bool focused = false;
    bool minimised = false;
    Point mouse{-1, -1};
    Point pressedAt{-1, -1};  // This is where the left or right button last went down.
    // Windows is shutting down: closeRequested comes with it. The game must save at once, ask nothing, then
    // stopPumping().
    bool sessionEnding = false;
    double displayHz = 60;  // This is the exact rate of the window's monitor.

    bool closeRequested = false;
    bool needsPresent = false;
    bool dragged = false;  // A drag by the title bar or border stops key sampling.
    double wheelSteps = 0;
    TypedText text;
    std::vector<std::filesystem::path> offeredPaths;  // They were dropped, or picked in a dialog.
    std::optional<std::filesystem::path> savePath;
    // These are to be stored for the next start. Each comes only when the player has changed it.
    std::optional<Size> chosenSize;
    std::optional<std::string> chosenMonitor;
};

struct WindowOptions {
    std::string monitor;  // It is a chosenMonitor. If it is empty or has gone, the primary is used.
    bool fit = false;     // It shrinks a first window that is larger than the work area.
    // This is how long a shutdown waits for stopPumping(). Windows calls a program hung after five seconds.
    std::uint32_t mostSavingMs = 4000;
};

enum class InputMode {
    Menu,
    Text,     // The IME is on.
    Tapping,  // Lanes are sampled between rests of 1 ms, and nothing may interrupt.
    Play,     // This is Tapping without a cursor.
};

enum class Picking { Folder, Files, Picture };

}  // namespace koolkey
