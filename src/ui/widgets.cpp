#include "ui/widgets.h"

#include <cmath>
#include <numbers>

namespace koolkey {
namespace {

constexpr Style kKeyStyle{12, kText, Weight::Semibold, Align::Center};
constexpr Style kButtonStyle{15, kText, Weight::Semibold, Align::Center};
constexpr Style kTagStyle{12, kBackground, Weight::Bold, Align::Center};
constexpr double kKeyHeight = 22;
constexpr double kKeyGap = 4;
constexpr double kHintLabelGap = 3;

double keyCapWidth(Ui& ui, std::string_view key) {
    return std::max(ui.textWidth(key, kKeyStyle) + 12, kKeyHeight);
}

}  // namespace

double keyCap(Ui& ui, const Box& box, std::string_view key, bool lit) {
    const Box cap{box.x, box.centerY() - kKeyHeight / 2, keyCapWidth(ui, key), kKeyHeight};
    ui.panel(cap, lit ? kAccent : kText.faded(0.16), 4);
    ui.text(key, cap, kKeyStyle.in(lit ? kBackground : kText));
    return cap.width;
}

double hintWidth(Ui& ui, const Controls& controls, const Hint& shown) {
    const double second = shown.second ? keyCapWidth(ui, controls.keyOf(*shown.second)) + kKeyGap : 0;
    return keyCapWidth(ui, controls.keyOf(shown.action)) + kKeyGap + second + kHintLabelGap +
           ui.textWidth(shown.label, kNoteStyle);
}

double hint(Ui& ui, const Box& box, const Controls& controls, const Hint& shown) {
    Box rest{box.x, box.y, hintWidth(ui, controls, shown), box.height};
    const double width = rest.width;
    ui.countHint();
    bool anyHovered = false;
    const auto key = [&](Action action, bool withLabel) {
        const std::string name = controls.keyOf(action);
        const Box target{rest.x, rest.y, withLabel ? rest.width : keyCapWidth(ui, name), rest.height};
        const bool hovered = ui.clickable(target, [&controls, action] { controls.press(action); });
        rest.cutLeft(keyCap(ui, rest, name, hovered), kKeyGap);
        anyHovered = anyHovered || hovered;
    };
    key(shown.action, !shown.second);
    if (shown.second) key(*shown.second, false);
    rest.cutLeft(kHintLabelGap);
    ui.text(shown.label, rest, kNoteStyle.in(anyHovered ? kText : kMuted.mixed(kText, 0.4)));
    return width;
}

Box hintBar(Ui& ui, Controls& controls, const std::vector<Hint>& hints) {
    Box screen = ui.screen();
    hintBarIn(ui, screen.cutBottom(kHintBarHeight, kNoticeHeight - 16), controls, hints);
    return screen;
}

void hintBarIn(Ui& ui, const Box& bar, Controls& controls, const std::vector<Hint>& hints) {
    controls.describe(hints);
    ui.fill(bar, kBackground.faded(0.86));
    Box rest = bar.inset(kMargin, 0);
    const Hint all{Action::AllKeys, tr("action.all_keys")};
    hint(ui, rest.cutRight(hintWidth(ui, controls, all), kGap), controls, all);
    for (const Hint& shown : std::span(hints).first(std::min<std::size_t>(hints.size(), kMostHints - 1))) {
        if (hintWidth(ui, controls, shown) > rest.width) break;
        rest.cutLeft(hint(ui, rest, controls, shown), 22);
    }
}

double buttonWidth(Ui& ui, std::string_view label) {
    return ui.textWidth(label, kButtonStyle) + 34;
}

void button(Ui& ui, const Box& box, std::string_view label, std::function<void()> onClick, ButtonKind kind) {
    const bool enabled = onClick != nullptr;
    const bool hovered = enabled && ui.clickable(box, std::move(onClick));
    Style style = kButtonStyle.in(enabled ? kText : kMuted.faded(0.6));
    if (kind == ButtonKind::Primary && enabled) {
        ui.slab({box.x + 5, box.y + 5, box.width, box.height}, kPink);
        ui.slab(box, hovered ? kText : kAccent);
        style = {box.height * 0.48, kBackground, Weight::Display, Align::Center};
    } else if (kind == ButtonKind::Lit) {
        ui.slab(box, hovered ? kText : kWarm);
        style.color = kBackground;
    } else {
        ui.slab(box, hovered ? kLine : kRaised.faded(0.9));
    }
    const Box inside = box.inset(std::min(0.16 * box.height + 4, box.width / 4), 0);
    ui.text(label, inside, shrunkToFit(ui, label, inside.width, style));
}

void button(Ui& ui, const Box& box, std::string_view label, const Controls& controls, Action action,
            ButtonKind kind) {
    button(ui, box, label, [&controls, action] { controls.press(action); }, kind);
}

double tagWidth(Ui& ui, std::string_view label) {
    return ui.textWidth(label, kTagStyle) + 18;
}

double tag(Ui& ui, const Box& box, std::string_view label, Color color) {
    const Box shape{box.x, box.centerY() - 10, std::min(tagWidth(ui, label), box.width), 20};
    ui.slab(shape, color);
    ui.text(label, shape, kTagStyle);
    return shape.width;
}

Style shrunkToFit(Ui& ui, std::string_view text, double width, Style style, double leastShare) {
    const double least = style.size * leastShare;
    while (style.size > least && ui.textWidth(text, style) > width)
        style.size = std::max(style.size * 0.92, least);
    return style;
}

void drawFitted(Ui& ui, std::string_view text, const Box& box, const Style& style, double leastShare) {
    ui.text(text, box, shrunkToFit(ui, text, box.width, style, leastShare));
}

Box titleBar(Ui& ui, Box& screen, std::string_view title) {
    const Box bar = screen.cutTop(58);
    ui.fill(bar, kBackground.faded(0.8));
    ui.horizontalGradient({bar.x, bar.bottom() - 2, bar.width, 2}, kAccent, kPink.faded(0.3));
    Box rest = bar.inset(kMargin, 0);
    // The logo is four notes on their way down.
    constexpr PerLane<double> kDrops{8, -3, 3, -9};
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const Box note{rest.x + lane * 9, rest.centerY() - 7 + kDrops[lane], 7, 14};
        ui.panel(note, lane == kLaneCount - 1 ? kWarm : kAccent, 2.5);
    }
    rest.cutLeft(46);
    rest.cutLeft(ui.text(title, rest, kBannerStyle), 2 * kGap);
    return rest;
}

Box tabRow(Ui& ui, Box bar, std::span<const std::string_view> nameKeys, int open,
           const std::function<void(int)>& turnTo) {
    for (int page = 0; page < std::ssize(nameKeys); ++page) {
        const std::string name = tr(nameKeys[page]);
        const Box tab = bar.cutLeft(ui.textWidth(name, kStrongStyle) + 30);
        const bool hovered = ui.clickable(tab, [turnTo, page] { turnTo(page); });
        if (page == open) ui.slab(tab.centered(tab.width, 30), kText);
        ui.text(name, tab,
                kStrongStyle.in(page == open ? kBackground : (hovered ? kText : kMuted)).centered());
    }
    return bar;
}

Box card(Ui& ui, const Box& box, std::string_view caption) {
    ui.panel(box);
    Box inside = box.inset(16, 12);
    ui.text(caption, inside.cutTop(18, 6), kCaptionStyle);
    return inside;
}

void statTile(Ui& ui, const Box& box, std::string_view caption, std::string_view value, Color color) {
    Box lines = box.centered(box.width, 44);
    ui.text(caption, lines.cutTop(16), kCaptionStyle);
    ui.text(value, lines, kHeadingStyle.in(color));
}

void progressBar(const Ui& ui, const Box& box, double share, Color color) {
    ui.panel(box, kLine, box.height / 2);
    if (share <= 0) return;
    ui.panel({box.x, box.y, std::max(box.across(share) - box.x, box.height), box.height}, color,
             box.height / 2);
}

void toggleSwitch(const Ui& ui, const Box& box, bool on) {
    const Box track{box.right() - 40, box.centerY() - 10, 40, 20};
    ui.panel(track, on ? kAccent : kLine, 10);
    ui.dot({on ? track.right() - 10 : track.x + 10, track.centerY()}, 7, on ? kBackground : kMuted);
}

void starShape(const Ui& ui, PointF center, double radius, Color color) {
    const auto corner = [&](int tenth, double reach) {
        const double angle = tenth * std::numbers::pi / 5;
        return PointF{center.x + reach * std::sin(angle), center.y - reach * std::cos(angle)};
    };
    for (int tip = 0; tip < 10; tip += 2) {
        ui.polygon(
            {corner(tip, radius), corner(tip + 1, radius * 0.45), center, corner(tip - 1, radius * 0.45)},
            color);
    }
    ui.dot(center, radius * 0.44, color);  // This covers the seams between the tips.
}

void laneKeyTile(Ui& ui, const Box& box, std::string_view key, bool down, Color edge) {
    ui.panel(box, down ? kAccent : kRaised);
    ui.outline(box, down ? kAccent : edge, Ui::kCornerRadius, 3);
    const double size = key.size() > 3 ? 13 : box.height * 0.38;
    ui.text(key, box, {size, down ? kBackground : kText, Weight::Bold, Align::Center});
}

void scrollBar(const Ui& ui, const Box& track, double firstShown, double shown, double total) {
    if (shown >= total) return;
    const double length = std::max(track.height * shown / total, 24.0);
    const double share = std::clamp(firstShown / (total - shown), 0.0, 1.0);
    ui.panel({track.x, track.y + (track.height - length) * share, track.width, length}, kMuted.faded(0.6), 2);
}

int scrollToRow(const Ui& ui, const Box& list, int firstShown, int selected, int shown, int count) {
    firstShown =
        std::clamp(std::max(std::min(firstShown, selected - 1), selected + 2 - shown), 0, count - shown);
    scrollBar(ui, {list.right() + 3, list.y, 4, list.height}, firstShown, shown, count);
    return firstShown;
}

}  // namespace koolkey
