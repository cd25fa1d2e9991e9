#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "render/canvas.h"
#include "render/text_cache.h"
#include "render/theme.h"

namespace koolkey {

// This is a rectangle in layout units. Layouts are made by cutting pieces off its sides.
struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    double centerX() const { return x + width / 2; }
    double centerY() const { return y + height / 2; }
    // Returns the place so far across, from 0 to 1.
    double across(double share) const { return x + width * std::clamp(share, 0.0, 1.0); }

    Box inset(double dx, double dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
    Box inset(double all) const { return inset(all, all); }
    Box centered(double innerWidth, double innerHeight) const {
        return inset((width - innerWidth) / 2, (height - innerHeight) / 2);
    }
    // Returns one of `count` equal columns.
    Box column(int index, int count, double gap = 0) const {
        const double each = (width - gap * (count - 1)) / count;
        return {x + index * (each + gap), y, each, height};
    }

    // Each returns the piece, and takes it and the gap away from this box.
    Box cutTop(double size, double gap = 0) {
        const Box piece{x, y, width, size};
        y += size + gap;
        height -= size + gap;
        return piece;
    }
    Box cutBottom(double size, double gap = 0) {
        const Box piece{x, bottom() - size, width, size};
        height -= size + gap;
        return piece;
    }
    Box cutLeft(double size, double gap = 0) {
        const Box piece{x, y, size, height};
        x += size + gap;
        width -= size + gap;
        return piece;
    }
    Box cutRight(double size, double gap = 0) {
        const Box piece{right() - size, y, size, height};
        width -= size + gap;
        return piece;
    }
};

using namespace theme;

struct Style {
    double size = 16;
    Color color = kText;
    Weight weight = Weight::Regular;
    Align align = Align::Left;

    constexpr Style in(Color other) const { return {size, other, weight, align}; }
    constexpr Style centered() const { return {size, color, weight, Align::Center}; }
    constexpr Style atRight() const { return {size, color, weight, Align::Right}; }
};

// These two are in the game's own lettering, which is for titles, buttons and large figures.
constexpr Style kBannerStyle{26, kText, Weight::Display};
constexpr Style kFigureStyle{20, kText, Weight::Display};
constexpr Style kTitleStyle{30, kText, Weight::Bold};
constexpr Style kHeadingStyle{21, kText, Weight::Bold};
constexpr Style kStrongStyle{16, kText, Weight::Semibold};
constexpr Style kBodyStyle{16};
constexpr Style kNoteStyle{14, kMuted};
constexpr Style kCaptionStyle{12, kMuted, Weight::Semibold};

// Draws in layout units, of which any window is at least 1100 wide and 720 high, and remembers what
// can be clicked in the picture that it last drew.
class Ui {
public:
    static constexpr double kCornerRadius = 6;

    struct Written {
        std::string text;
        Rect area;
        bool cut = false;  // Not all of it could be shown.
        Rect ink = {};     // Its letters cover this, or would if the sides of the clip did not hide them.
    };

    explicit Ui(std::unique_ptr<Typesetter> typesetter) : text_(std::move(typesetter)) {}

    // From now on, it keeps there the texts of the last picture, for a test to read and to aim its clicks at.
    void transcribeInto(std::vector<Written>& transcript) { transcript_ = &transcript; }

    // Starts a picture, in which nothing can be clicked yet. The canvas's clip limits what is painted, and
    // not what can be clicked.
    void begin(const Canvas& canvas);
    const Canvas& canvas() const { return canvas_; }
    Box screen() const;
    Rect pixels(const Box& box) const;

    // Until the next call, nothing outside the box is drawn or can be clicked.
    void clipTo(const Box& box);
    void fill(const Box& box, Color color) const;
    void panel(const Box& box, Color color = kBackground.faded(0.78), double radius = kCornerRadius) const;
    // It leans to the right, as the lettering does.
    void slab(const Box& box, Color color) const;
    void horizontalGradient(const Box& box, Color left, Color right) const;
    void verticalGradient(const Box& box, Color top, Color bottom) const;
    void outline(const Box& box, Color color, double radius = kCornerRadius, double thickness = 1.5) const;
    void line(PointF from, PointF to, double thickness, Color color) const;
    void dot(PointF center, double radius, Color color) const;
    void polygon(std::initializer_list<PointF> corners, Color color) const;
    // Draws one line, cut to the box. Returns its width.
    double text(std::string_view text, const Box& box, const Style& style);

    double textWidth(std::string_view text, const Style& style);
    // Draws as many wrapped lines as fit from the top, and returns their height.
    double paragraph(std::string_view text, const Box& box, const Style& style);
    double paragraphHeight(std::string_view text, double width, const Style& style);

    // Both return whether the mouse is over the box. What is drawn later lies on top.
    bool clickable(const Box& box, std::function<void()> onClick);
    // `onDrag` is given how far along the box the mouse is, from 0 to 1, and whether it has just gone down.
    bool draggable(const Box& box, std::function<void(double share, bool starting)> onDrag);
    // Gives the box that was last made clickable or draggable something to do on a right click.
    void withMenu(std::function<void()> onMenu) { hotspots_.back().onMenu = std::move(onMenu); }
    enum class Drag { Ends, GoesOn };
    void forgetClickables(Drag drag = Drag::Ends);

    // Tells a test that what comes next is meant to lie over the texts so far.
    void coverTexts();
    // Counts the key hints in the picture, so that a test can hold each screen to kMostHints.
    void countHint() { ++hints_; }
    int hints() const { return hints_; }
    // The text field that is drawn last has the caret, which the IME's windows follow.
    void placeCaret(const Box& box) { caret_ = pixels(box); }
    const Rect& caret() const { return caret_; }

    // Returns whether the picture should change.
    bool moveMouse(int x, int y);
    // Returns whether it hit something.
    bool pressMouse(int x, int y);
    void releaseMouse() { dragged_.reset(); }
    void pressRightButton(int x, int y);
    // Returns the place in layout units.
    PointF mouse() const { return {mouseX_ / scale_, mouseY_ / scale_}; }

private:
    struct Hotspot {
        Rect area;
        std::function<void()> onClick;
        std::function<void(double, bool)> onDrag;
        std::function<void()> onMenu = nullptr;
    };

    Font font(const Style& style) const;
    Rect inkOf(const Rect& line, Font lineFont) const;
    PointF pixels(PointF point) const { return {point.x * scale_, point.y * scale_}; }
    const Hotspot* hotspotAt(int x, int y) const;
    void drag(int x, int y, bool starting) const;

    Canvas whole_{nullptr, {}};
    Canvas canvas_ = whole_;
    Rect reach_;
    Rect caret_;
    double scale_ = 1;
    TextCache text_;
    std::vector<Hotspot> hotspots_;
    std::optional<Hotspot> dragged_;
    std::vector<Written>* transcript_ = nullptr;
    int hints_ = 0;
    int mouseX_ = -1;
    int mouseY_ = -1;
};

}  // namespace koolkey
