#pragma once

#include <algorithm>

#include "render/back_buffer.h"
#include "ui/ui.h"

namespace koolkey {

// Draws an opaque panel at the left of a moving playfield. Call it after the playfield has drawn: it is only
// drawn if `changed`, or if the playfield has just drawn over it.
template <class DrawInside>
void sidePanel(Ui& ui, BackBuffer& buffer, double height, bool changed, DrawInside drawInside) {
    constexpr double kWidth = 270;
    constexpr double kTop = 150;
    const Box frame{20, kTop, kWidth, height};
    const auto overdrawn = [area = ui.pixels(frame)](const Rect& dirty) { return dirty.overlaps(area); };
    if (!changed && std::ranges::none_of(buffer.dirty(), overdrawn)) return;
    ui.begin(buffer.canvas());
    ui.panel(frame, kPanel);
    drawInside(frame.inset(16, 14));
    buffer.markDirty(ui.pixels(frame));
}

}  // namespace koolkey
