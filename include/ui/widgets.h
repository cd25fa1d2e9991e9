#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/message.h"
#include "render/back_buffer.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

constexpr double kMargin = 24;
constexpr double kGap = 12;

// A screen shows no more key hints than this, the one for all keys among them.
constexpr int kMostHints = 6;
// The hints are along the bottom, and above them is a line that is kept free for notices.
constexpr double kHintBarHeight = 38;
constexpr double kNoticeHeight = 36;

// Draws at the left of the box, in the middle of its height. Returns its width.
double keyCap(Ui& ui, const Box& box, std::string_view key, bool lit = false);
// Does the same for keys and their label, which can be clicked.
double hint(Ui& ui, const Box& box, const Controls& controls, const Hint& shown);
double hintWidth(Ui& ui, const Controls& controls, const Hint& shown);
// Draws the first few hints along the bottom, and the key that lists all. Returns the rest of the screen,
// whose last 16 units must stay empty.
Box hintBar(Ui& ui, Controls& controls, const std::vector<Hint>& hints);
// Draws the same in another place, for a menu that must leave the bottom of the window in sight.
void hintBarIn(Ui& ui, const Box& bar, Controls& controls, const std::vector<Hint>& hints);

// A screen has one Primary button at most: what Enter does.
enum class ButtonKind { Plain, Lit, Primary };
// Without `onClick` it is greyed out.
void button(Ui& ui, const Box& box, std::string_view label, std::function<void()> onClick,
            ButtonKind kind = ButtonKind::Plain);
// It does the action.
void button(Ui& ui, const Box& box, std::string_view label, const Controls& controls, Action action,
            ButtonKind kind = ButtonKind::Plain);
// Returns the width that a Plain or Lit button needs.
double buttonWidth(Ui& ui, std::string_view label);
// Draws a small coloured label at the left of the box, in the middle of its height. Returns its width.
double tag(Ui& ui, const Box& box, std::string_view label, Color color);
double tagWidth(Ui& ui, std::string_view label);
// Returns the style, made smaller as far as it takes for the text to fit, but not below `leastShare` of it.
Style shrunkToFit(Ui& ui, std::string_view text, double width, Style style, double leastShare = 0.6);
// Draws one line in that style.
void drawFitted(Ui& ui, std::string_view text, const Box& box, const Style& style, double leastShare = 0.6);
// Cuts the bar off the top of `screen`, and returns what is free of it beside the title.
Box titleBar(Ui& ui, Box& screen, std::string_view title);
// Draws along a title bar, from its left. The names are keys of the catalogue. Returns what is free of it.
Box tabRow(Ui& ui, Box bar, std::span<const std::string_view> nameKeys, int open,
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
