#include "ui/ui.h"

namespace koolkey {

void Ui::begin(const Canvas& canvas) {
    constexpr double kLeastWidth = 1100;
    constexpr double kLeastHeight = 720;
    canvas_ = whole_ = canvas;
    reach_ = canvas.bounds();
    scale_ = std::min(canvas.bounds().width / kLeastWidth, canvas.bounds().height / kLeastHeight);
    hotspots_.clear();
    hints_ = 0;
    if (transcript_) transcript_->clear();
}

Box Ui::screen() const {
    return {0, 0, canvas_.bounds().width / scale_, canvas_.bounds().height / scale_};
}

Rect Ui::pixels(const Box& box) const {
    const auto at = [this](double units) { return roundToInt(units * scale_); };
    Rect area = Rect::between(at(box.x), at(box.y), at(box.right()), at(box.bottom()));
    // A hairline must not vanish in a small window.
    if (box.width > 0) area.width = std::max(area.width, 1);
    if (box.height > 0) area.height = std::max(area.height, 1);
    return area;
}

void Ui::clipTo(const Box& box) {
    reach_ = pixels(box).intersection(whole_.bounds());
    canvas_ = whole_.clipped(reach_);
}

Font Ui::font(const Style& style) const {
    return {std::max(roundToInt(style.size * scale_), 4), style.weight};
}

Rect Ui::inkOf(const Rect& line, Font lineFont) const {
    const int height = lineFont.pixels * 7 / 10;
    return Rect{line.x, line.y + (line.height - height) / 2, line.width, height}.intersection(
        {line.x, reach_.y, line.width, reach_.height});
}

void Ui::fill(const Box& box, Color color) const {
    canvas_.fill(pixels(box), color);
}

void Ui::panel(const Box& box, Color color, double radius) const {
    canvas_.fillRounded(pixels(box), radius * scale_, color);
}

void Ui::slab(const Box& box, Color color) const {
    const Rect area = pixels(box);
    canvas_.fillSlanted(area, 0.16 * area.height, color);
}

void Ui::horizontalGradient(const Box& box, Color left, Color right) const {
    canvas_.horizontalGradient(pixels(box), left, right);
}

void Ui::verticalGradient(const Box& box, Color top, Color bottom) const {
    canvas_.verticalGradient(pixels(box), top, bottom);
}

void Ui::outline(const Box& box, Color color, double radius, double thickness) const {
    canvas_.outlineRounded(pixels(box), radius * scale_, std::max(thickness * scale_, 1.0), color);
}

void Ui::line(PointF from, PointF to, double thickness, Color color) const {
    canvas_.line(pixels(from), pixels(to), thickness * scale_, color);
}

void Ui::dot(PointF center, double radius, Color color) const {
    canvas_.fillCircle(pixels(center), radius * scale_, color);
}

void Ui::polygon(std::initializer_list<PointF> corners, Color color) const {
    std::vector<PointF> placed;
    for (const PointF corner : corners) placed.push_back(pixels(corner));
    canvas_.fillPolygon(placed, color);
}

double Ui::text(std::string_view text, const Box& box, const Style& style) {
    const Rect taken = text_.draw(canvas_, text, pixels(box), font(style), style.color, style.align);
    if (transcript_ && taken.overlaps(reach_))
        transcript_->push_back({std::string(text), taken.intersection(reach_),
                                text_.width(text, font(style)) > pixels(box).width,
                                inkOf(taken, font(style))});
    return taken.width / scale_;
}

double Ui::textWidth(std::string_view text, const Style& style) {
    // It has a pixel to spare, so that rounding a box of this width cannot cut the text.
    return (text_.width(text, font(style)) + 1) / scale_;
}

double Ui::paragraph(std::string_view text, const Box& box, const Style& style) {
    const Rect area = pixels(box);
    Rect place{area.x, area.y, area.width, font(style).lineHeight()};
    bool cut = false;
    Rect ink;
    for (const std::string& line : text_.wrap(text, font(style), area.width)) {
        cut = place.bottom() > area.bottom() && place.y > area.y;
        if (cut) break;
        const Rect taken = text_.draw(canvas_, line, place, font(style), style.color, style.align);
        ink = ink.united(inkOf(taken, font(style)));
        place.y += place.height;
    }
    if (transcript_)
        transcript_->push_back({std::string(text), {area.x, area.y, area.width, place.y - area.y}, cut, ink});
    return (place.y - area.y) / scale_;
}

double Ui::paragraphHeight(std::string_view text, double width, const Style& style) {
    const auto lines = text_.wrap(text, font(style), static_cast<int>(width * scale_) - 1);
    return (static_cast<int>(lines.size()) * font(style).lineHeight() + 1) / scale_;
}

bool Ui::clickable(const Box& box, std::function<void()> onClick) {
    hotspots_.push_back({pixels(box).intersection(reach_), std::move(onClick), nullptr});
    return hotspots_.back().area.contains(mouseX_, mouseY_);
}

bool Ui::draggable(const Box& box, std::function<void(double, bool)> onDrag) {
    hotspots_.push_back({pixels(box).intersection(reach_), nullptr, std::move(onDrag)});
    return hotspots_.back().area.contains(mouseX_, mouseY_);
}

void Ui::forgetClickables(Drag drag) {
    hotspots_.clear();
    if (drag == Drag::Ends) dragged_.reset();
    if (transcript_) transcript_->clear();
}

void Ui::coverTexts() {
    if (!transcript_) return;
    for (Written& text : *transcript_) text.ink = {};
}

bool Ui::moveMouse(int x, int y) {
    if (x == mouseX_ && y == mouseY_) return false;
    const bool changed = dragged_ || hotspotAt(x, y) != hotspotAt(mouseX_, mouseY_);
    mouseX_ = x;
    mouseY_ = y;
    if (dragged_) drag(x, y, false);
    return changed;
}

bool Ui::pressMouse(int x, int y) {
    const Hotspot* found = hotspotAt(x, y);
    if (!found) return false;
    const Hotspot pressed = *found;  // The callback may clear the list.
    if (pressed.onClick) {
        pressed.onClick();
    } else {
        dragged_ = pressed;
        drag(x, y, true);
    }
    return true;
}

void Ui::pressRightButton(int x, int y) {
    const Hotspot* found = hotspotAt(x, y);
    // It is copied, since the callback may clear the list.
    if (found && found->onMenu) Hotspot(*found).onMenu();
}

const Ui::Hotspot* Ui::hotspotAt(int x, int y) const {
    const auto top = std::find_if(hotspots_.rbegin(), hotspots_.rend(),
                                  [=](const Hotspot& spot) { return spot.area.contains(x, y); });
    return top == hotspots_.rend() ? nullptr : &*top;
}

void Ui::drag(int x, int y, bool starting) const {
    const Hotspot held = *dragged_;
    const Rect& area = held.area;
    const double share = area.width >= area.height ? static_cast<double>(x - area.x) / area.width
                                                   : static_cast<double>(y - area.y) / area.height;
    held.onDrag(std::clamp(share, 0.0, 1.0), starting);
}

}  // namespace koolkey
