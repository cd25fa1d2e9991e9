#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "render/back_buffer.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

constexpr double kMargin = 24;
constexpr double kGap = 12;

// This is a key, or a pair of them, and what it does.
struct Hint {
    Action action;
    std::string label;
    std::optional<Action> second;
};

// Draws at the left of the box, in the middle of its height. Returns its width.
double keyCap(Ui& ui, const Box& box, std::string_view key, bool lit = false);
// Does the same for keys and their label, which can be clicked.
double hint(Ui& ui, const Box& box, const Controls& controls, const Hint& shown);
double hintWidth(Ui& ui, const Controls& controls, const Hint& shown);
// Draws along the bottom of the screen. Returns the rest of the screen.
Box hintBar(Ui& ui, const Controls& controls, const std::vector<Hint>& hints);
// Cuts the bar off the top of `screen`, and returns what is free of it beside the title.
Box titleBar(Ui& ui, Box& screen, std::string_view title);
// Draws along a title bar, from its left. Returns what is free of it.
Box tabRow(Ui& ui, Box bar, std::span<const std::string_view> names, int open,
           const std::function<void(int)>& turnTo);
// Draws a panel with a caption. Returns the space inside.
Box card(Ui& ui, const Box& box, std::string_view caption);

void statTile(Ui& ui, const Box& box, std::string_view caption, std::string_view value, Color color = kText);
void progressBar(const Ui& ui, const Box& box, double share, Color color = kAccent);
void toggleSwitch(const Ui& ui, const Box& box, bool on);
void starShape(const Ui& ui, PointF center, double radius, Color color);
// Draws a lane's key, large.
void laneKeyTile(Ui& ui, const Box& box, std::string_view key, bool down, Color edge = kLine);
void scrollBar(const Ui& ui, const Box& track, double firstShown, double shown, double total);
// Draws a list's scroll bar, and returns its first row to show. A row beyond the selection stays in view, so
// that the mouse can move on.
int scrollToRow(const Ui& ui, const Box& list, int firstShown, int selected, int shown, int count);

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
