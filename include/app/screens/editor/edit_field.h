#pragma once

#include "editor/review.h"
#include "editor/session.h"
#include "ui/ui.h"

namespace koolkey {

// Where the lanes are on the screen, and which time is where. Later times are higher up, as in play.
struct EditField {
    static constexpr double kLaneWidth = 72;
    static constexpr double kMarginWidth = 68;
    static constexpr double kStripWidth = 40;
    static constexpr double kWidth = kLaneCount * kLaneWidth + 2 * kMarginWidth + kStripWidth;
    static constexpr double kNoteHeight = 15;

    // The lanes have a margin at each side, and then comes the strip of the whole song.
    Box sheet() const { return {box.x, box.y, kWidth - kStripWidth, box.height}; }
    Box lanes() const { return sheet().inset(kMarginWidth, 0); }
    Box strip() const { return Box(box).cutRight(kStripWidth).inset(6, 10); }
    double cursorY() const { return box.bottom() - 110; }
    double yOf(double ms) const { return cursorY() - (ms - time) * unitsPerMs; }
    double timeAt(double y) const { return time + (cursorY() - y) / unitsPerMs; }
    // It is outside 0 to 3 beside the lanes.
    int laneAt(double x) const { return static_cast<int>(std::floor((x - lanes().x) / kLaneWidth)); }

    Box box;
    double time = 0;  // It is at the cursor's line.
    double unitsPerMs = 0.2;
};

// All that the field shows.
struct EditScene {
    const EditSession& session;
    const Waveform& waveform;
    const Review& review;
    std::span<const HeardSound> sounds;
    double lagMs = 0;
    EditNotes pending = {};  // These are about to be placed.
    std::optional<EditNote> hovered = {};
    std::optional<Box> band = {};  // It is being dragged around notes.
    bool recording = false;
};

void drawEditField(Ui& ui, const EditField& field, const EditScene& scene);
Color snapColor(int snap);

}  // namespace koolkey
