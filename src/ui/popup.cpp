#include "ui/popup.h"

#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kPopupItemHeight = 34;
constexpr double kPopupExplanationHeight = 20;
constexpr int kMostPopupItemsShown = 13;

}  // namespace

void Popup::bind(Controls& controls) {
    controls.onRepeated(Action::Up, [this] { move(-1); });
    controls.onRepeated(Action::Down, [this] { move(1); });
    controls.onRepeated(Action::PageUp, [this] { move(-kMostPopupItemsShown); });
    controls.onRepeated(Action::PageDown, [this] { move(kMostPopupItemsShown); });
    controls.on(Action::Confirm, [this] { choose(content_.selected); });
    for (const Action action : {Action::Back, Action::RightClick}) controls.on(action, close_);
    if (field()) field()->bind(controls, [] {});
    for (const int direction : {-1, 1}) {
        controls.on(direction < 0 ? Action::First : Action::Last, [this, direction] {
            field() ? field()->moveCaret(direction, TextField::Step::All)
                    : move(direction * static_cast<int>(content_.items.size()));
        });
        if (!field()) continue;
        controls.onRepeated(direction < 0 ? Action::Left : Action::Right,
                            [this, direction] { field()->moveCaret(direction, TextField::Step::Character); });
    }
}

void Popup::move(int items) {
    content_.selected = std::clamp(content_.selected + items, 0, static_cast<int>(content_.items.size()) - 1);
}

void Popup::choose(int index) {
    const std::function<void()> work = content_.items[index].choose;
    const std::function<void()> close = close_;
    close();
    if (work) work();
}

void Popup::draw(Ui& ui) {
    const int count = static_cast<int>(content_.items.size());
    const int shown = std::min(count, kMostPopupItemsShown);
    const bool explained =
        std::ranges::any_of(content_.items, [](const Item& item) { return !item.explanation.empty(); });
    const double itemHeight = kPopupItemHeight + (explained ? kPopupExplanationHeight : 0);
    const double width = explained ? 620 : (content_.corner ? 380 : 520);
    const double noteHeight =
        content_.note.empty()
            ? 0
            : std::min(ui.paragraphHeight(content_.note, width - 48, kBodyStyle), 200.0) + 14;
    const double height = 50 + noteHeight + (field() ? 50 : 0) + shown * itemHeight;
    const Box screen = ui.screen();
    Box frame = screen.centered(width, height);
    if (content_.corner) {
        frame.x = std::clamp(content_.corner->x, 8.0, screen.width - width - 8);
        frame.y = std::max(std::min(content_.corner->y, screen.height - height - 8), 8.0);
    }

    ui.fill(screen, kBackground.faded(content_.corner ? 0.35 : 0.7));
    ui.clickable(screen, close_);
    ui.clickable(frame, [] {});
    ui.panel(frame, kPanel);
    ui.outline(frame, kLine);
    Box box = frame.inset(10, 8);
    ui.text(content_.title, box.cutTop(34).inset(14, 0), content_.corner ? kCaptionStyle : kHeadingStyle);
    if (noteHeight > 0)
        ui.paragraph(content_.note, box.cutTop(noteHeight).inset(14, 4), kBodyStyle.in(kMuted));
    if (field()) {
        const Box line = box.cutTop(50).inset(8, 7);
        ui.panel(line, kRaised, 8);
        ui.outline(line, kAccent, 8);
        field()->draw(ui, line.inset(12, 0), "", [] {});
    }
    firstShown_ = scrollToRow(ui, box, firstShown_, content_.selected, shown, count);
    const bool withTicks = std::ranges::any_of(content_.items, &Item::ticked);
    for (int index = firstShown_; index < firstShown_ + shown; ++index)
        drawItem(ui, box.cutTop(itemHeight), index, withTicks);
}

void Popup::drawItem(Ui& ui, Box box, int index, bool withTicks) {
    const Item& item = content_.items[index];
    const bool hovered = ui.clickable(box, [this, index] { choose(index); });
    const bool selected = index == content_.selected;
    if (selected || hovered) ui.panel(box.inset(0, 1), selected ? kRaised : kRaised.faded(0.5), 8);
    if (selected) ui.panel({box.x, box.y + 8, 4, box.height - 16}, kAccent, 2);
    box = box.inset(14, 0);
    if (const Box tick = box.cutLeft(withTicks ? 24 : 0); item.ticked) {
        const PointF bend{tick.x + 6, tick.centerY() + 5};
        ui.line({tick.x + 2, tick.centerY() + 1}, bend, 2, kAccent);
        ui.line(bend, {tick.x + 14, tick.centerY() - 5}, 2, kAccent);
    }
    box.cutRight(ui.text(item.detail, box, kNoteStyle.atRight()), kGap);
    if (!item.explanation.empty()) {
        box = box.inset(0, 5);
        ui.text(item.explanation, box.cutBottom(kPopupExplanationHeight), kNoteStyle);
    }
    ui.text(item.label, box, kBodyStyle);
}

}  // namespace koolkey
