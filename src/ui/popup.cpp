#include "ui/popup.h"

#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr double kPopupItemHeight = 34;
constexpr double kPopupExplanationHeight = 20;
constexpr int kMostPopupRows = 16;
// This leaves room for a note or a field, and for what a menu at a corner belongs to.
constexpr int kMostPopupItemsShown = 13;

}  // namespace

void Popup::bind(Controls& controls) {
    for (const Action action : {Action::Back, Action::RightClick}) controls.on(action, close_);
    if (content_.closedBy) controls.on(*content_.closedBy, close_);
    if (content_.form) return content_.form->bind(controls);
    controls.onRepeated(Action::Up, [this] { move(-1); });
    controls.onRepeated(Action::Down, [this] { move(1); });
    controls.onRepeated(Action::PageUp, [this] { move(-kMostPopupItemsShown); });
    controls.onRepeated(Action::PageDown, [this] { move(kMostPopupItemsShown); });
    controls.on(Action::Confirm, [this] { choose(content_.selected); });
    for (int index = 0; index < std::ssize(content_.items); ++index) {
        if (const std::optional<Action> key = content_.items[index].key)
            controls.on(*key, [this, index] { choose(index); });
    }
    if (field()) field()->bind(controls, [] {});
    for (const int direction : {-1, 1}) {
        controls.on(direction < 0 ? Action::First : Action::Last, [this, direction] {
            field() ? field()->moveCaret(direction, TextField::Step::All)
                    : move(direction * static_cast<int>(content_.items.size()));
        });
        controls.onRepeated(direction < 0 ? Action::Left : Action::Right, [this, direction] {
            if (field()) return field()->moveCaret(direction, TextField::Step::Character);
            if (columnCount() > 1) move(direction * rowCount());
        });
    }
}

int Popup::columnCount() const {
    return content_.inColumns
               ? (static_cast<int>(content_.items.size()) + kMostPopupRows - 1) / kMostPopupRows
               : 1;
}

int Popup::rowCount() const {
    return (static_cast<int>(content_.items.size()) + columnCount() - 1) / columnCount();
}

void Popup::move(int items) {
    if (content_.form) return content_.form->move(items);
    content_.selected = std::clamp(content_.selected + items, 0, static_cast<int>(content_.items.size()) - 1);
}

void Popup::choose(int index) {
    const std::function<void()> work = content_.items[index].choose;
    const std::function<void()> close = close_;
    close();
    if (work) work();
}

Box Popup::drawFrame(Ui& ui, double width, double contentHeight) {
    const double noteHeight =
        content_.note.empty()
            ? 0
            : std::min(ui.paragraphHeight(content_.note, width - 48, kBodyStyle), 200.0) + 14;
    const double height = 50 + noteHeight + (field() ? 50 : 0) + contentHeight;
    const Box screen = ui.screen();
    Box frame = screen.centered(width, height);
    if (content_.corner) {
        frame.x = std::clamp(content_.corner->x, 8.0, screen.width - width - 8);
        frame.y = std::max(
            std::min(content_.corner->y, screen.height - height - kHintBarHeight - kNoticeHeight), 8.0);
    }

    ui.fill(screen, kBackground.faded(content_.corner ? 0.35 : 0.7));
    ui.coverTexts();
    ui.clickable(screen, close_);
    ui.clickable(frame, [] {});
    ui.panel(frame, kPanel);
    ui.outline(frame, kLine);
    ui.horizontalGradient({frame.x + 4, frame.y, frame.width - 8, 2}, kAccent, kPink);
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
    return box;
}

void Popup::draw(Ui& ui) {
    if (Form* form = content_.form.get()) {
        constexpr double kHelpHeight = 48;
        Box box = drawFrame(ui, 620, form->height() + kHelpHeight);
        form->drawHelp(ui, box.cutBottom(kHelpHeight - 8, 8).inset(16, 0));
        return form->draw(ui, box);
    }
    const int count = static_cast<int>(content_.items.size());
    const bool explained =
        std::ranges::any_of(content_.items, [](const Item& item) { return !item.explanation.empty(); });
    const bool withTicks = std::ranges::any_of(content_.items, &Item::ticked);
    const double itemHeight = kPopupItemHeight + (explained ? kPopupExplanationHeight : 0);
    if (const int columns = columnCount(); columns > 1) {
        const Box box = drawFrame(ui, std::min(520.0 * columns, 1060.0), rowCount() * itemHeight);
        for (int index = 0; index < count; ++index) {
            Box column = box.column(index / rowCount(), columns, kGap);
            column.cutTop(index % rowCount() * itemHeight);
            drawItem(ui, column.cutTop(itemHeight), index, withTicks);
        }
        return;
    }
    const bool roomy = !content_.corner && content_.note.empty() && !field();
    const int shown = std::min(count, explained ? 9 : (roomy ? kMostPopupRows : kMostPopupItemsShown));
    Box box = drawFrame(ui, explained ? 620 : (content_.corner ? 400 : 560), shown * itemHeight);
    firstShown_ = scrollToRow(ui, box, firstShown_, content_.selected, shown, count);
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
