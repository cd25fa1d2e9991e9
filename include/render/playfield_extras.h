#pragma once

#include "play/key_strokes.h"
#include "play/standing.h"

namespace koolkey {

// This is what a frame shows besides the play itself. Empty text is left out. Text is set anew, which
// allocates, only in a frame in which it changes.
struct PlayfieldExtras {
    PerLane<std::string_view> laneKeys;  // They are shown until the player is hitting notes.
    std::string_view title;
    std::string_view subtitle;   // It holds the version and mods, say.
    std::optional<double> pace;  // It is an accuracyLead() over the rival.
    std::string_view hint;       // It is in the middle of the stage.
    std::string_view toast;
    std::string_view diagnostics;            // It is in the bottom left corner.
    const KeyStrokes* keyStrokes = nullptr;  // A replay's keys are marked among the notes.
    std::string_view rival = {};
    std::optional<Standing> standing = {};  // Without it, that of the performance's own score is shown.
    // This is the time at which the play began. Without it there is no title card, and no banner at the end.
    std::optional<double> opening = {};
    bool titleCard = true;
    bool paused = false;  // The lanes' keys are shown again.
    int countdown = 0;    // From 1 to 3, it is shown.
    double speed = 1;     // So many of the chart's milliseconds pass in a real one.
};

}  // namespace koolkey
