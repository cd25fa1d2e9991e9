#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "render/canvas.h"
#include "render/text_cache.h"
#include "render/theme.h"
#include "ui/box.h"

namespace koolkey {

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
    static constexpr double kCornerRadius = 10;

    struct Written {
        std::string text;
        Rect area;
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
    void panel(const Box& box, Color color = kPanel.faded(0.92), double radius = kCornerRadius) const;
    void outline(const Box& box, Color color, double radius = kCornerRadius, double thickness = 1.5) const;
    void line(PointF from, PointF to, double thickness, Color color) const;
    void dot(PointF center, double radius, Color color) const;
    void polygon(std::initializer_list<PointF> corners, Color color) const;
    // Draws one line, cut to the box. Returns its width.
    double text(std::string_view text, const Box& box, const Style& style);
    

    double textWidth(std::string_view text, const Style& style);
    // Draws wrapped text from the top, and returns its height.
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

    // Returns whether the picture should change.
    bool moveMouse(int x, int y);
    // Returns whether it hit something.
    bool pressMouse(int x, int y);
    void releaseMouse();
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
    PointF pixels(PointF point) const { return {point.x * scale_, point.y * scale_}; }
    const Hotspot* hotspotAt(int x, int y) const;
    void drag(int x, int y, bool starting) const;

    Canvas whole_{nullptr, {}};
    Canvas canvas_ = whole_;
    Rect reach_;
    double scale_ = 1;
    TextCache text_;
    std::vector<Hotspot> hotspots_;
    std::optional<Hotspot> dragged_;
    std::vector<Written>* transcript_ = nullptr;
    int mouseX_ = -1;
    int mouseY_ = -1;
};

}  // namespace koolkey
