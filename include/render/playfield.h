#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "play/key_strokes.h"
#include "play/performance.h"
#include "render/back_buffer.h"
#include "render/hud_layout.h"

namespace koolkey {

// This is what a frame shows besides the play itself. Empty text is left out. Text is set anew, which
// allocates, only in a frame in which it changes.
struct PlayfieldExtras {
    PerLane<std::string_view> laneKeys;  // It is shown before the first note.
    std::string_view title;
    std::string_view subtitle;   // It holds the version and mods, say.
    std::optional<double> pace;  // It counts percentage points of accuracy ahead of the best play.
    std::string_view hint;       // It is in the middle of the stage.
    std::string_view toast;
    std::string_view diagnostics;            // It is in the bottom left corner.
    const KeyStrokes* keyStrokes = nullptr;  // A replay's keys are marked among the notes.
};

// Draws a play into one rectangle of a back buffer. A frame follows from its arguments alone, so time may
// jump either way and the performance may be another each time. Only what differs from the last frame is
// drawn and marked dirty.
class Playfield {
public:
    // It keeps no reference to its arguments. Make a new one when the skin, the style or the size changes.
    Playfield(const Graphics& graphics, const Rect& area, const Skin& skin, const PlayfieldStyle& style);
    ~Playfield();

    const Rect& area() const;
    // An image of the area's size, as loadImage(file, size) gives, is not copied. An empty one removes it.
    void setBackground(SharedImage background);
    void setScrollSpeed(double speed);
    const HudLayout& hud() const;
    // It is quicker than making a new one, if only the display's parts have changed.
    void rearrangeHud(const Skin& skin, const PlayfieldStyle& style);

    // Call it after drawing over the playfield, or before giving it another buffer.
    void invalidate();
    void invalidate(const Rect& part);

    // `time` is in the chart's milliseconds.
    void draw(BackBuffer& buffer, const Performance& performance, double time,
              const PlayfieldExtras& extras = {});

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace koolkey
