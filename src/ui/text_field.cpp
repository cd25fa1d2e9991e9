#include "ui/text_field.h"

#include <ranges>
#include <utility>

#include "base/text.h"

namespace koolkey {
namespace {

// WM_CHAR gives these for the keys.
constexpr char32_t kCtrlA = 0x01;
constexpr char32_t kCtrlC = 0x03;
constexpr char32_t kCtrlV = 0x16;
constexpr char32_t kCtrlX = 0x18;
constexpr char32_t kCtrlBackspace = 0x7F;

std::size_t utf16Length(std::u32string_view text) {
    return text.size() + std::ranges::count_if(text, [](char32_t character) { return character > 0xFFFF; });
}

}  // namespace

std::u32string TextField::shown() const {
    return std::u32string(text_).insert(caret_, unfinished_);
}

std::string TextField::text() const {
    return toUtf8(shown());
}

void TextField::setText(std::string_view text) {
    text_ = toUtf32(text);
    unfinished_.clear();
    anchor_ = 0;
    caret_ = text_.size();
}

void TextField::type(std::string_view typed) {
    for (const char32_t character : toUtf32(typed)) {
        const auto [from, to] = marked();
        if ((character == kCtrlC || character == kCtrlX) && from < to)
            clipboard_.write(toUtf8(text_.substr(from, to - from)));
        switch (character) {
            case U'\b': erase(-1, Step::Character); break;
            case kCtrlBackspace: erase(-1, Step::Word); break;
            case kCtrlA:
                anchor_ = 0;
                caret_ = text_.size();
                break;
            case kCtrlV: paste(); break;
            case kCtrlX: insert({}); break;
            default:
                if (character >= U' ') insert({&character, 1});
        }
    }
}

void TextField::type(const TypedText& typed) {
    type(typed.finished);
    if (!typed.unfinished) return;
    unfinished_ = toUtf32(typed.unfinished->text);
    caretInUnfinished_ = typed.unfinished->caret;
    if (!unfinished_.empty()) insert({});  // It replaces what is marked.
}

void TextField::finishComposition() {
    if (!unfinished_.empty()) insert(std::exchange(unfinished_, {}));
}

void TextField::paste() {
    std::u32string pasted = toUtf32(clipboard_.read());
    pasted.erase(pasted.find_last_not_of(U"\r\n") + 1);
    std::ranges::replace_if(pasted, [](char32_t character) { return character < U' '; }, U' ');
    if (!pasted.empty()) insert(pasted);
}

void TextField::insert(std::u32string_view characters) {
    const auto [from, to] = marked();
    text_.erase(from, to - from);
    caret_ = from;
    for (const char32_t character : characters) {
        if (text_.empty() && character == U' ') continue;
        if (utf16Length(text_) + utf16Length({&character, 1}) > longest_) break;
        text_.insert(caret_++, 1, character);
    }
    anchor_ = caret_;
}

void TextField::erase(int direction, Step step) {
    if (caret_ == anchor_) caret_ = placeAfter(direction, step);
    insert({});
}

std::size_t TextField::placeAfter(int direction, Step step) const {
    if (step == Step::All) return direction < 0 ? 0 : text_.size();
    std::size_t place = caret_;
    const auto pass = [&](auto wanted) {
        while (direction < 0 ? place > 0 && wanted(text_[place - 1])
                             : place < text_.size() && wanted(text_[place])) {
            direction < 0 ? --place : ++place;
        }
    };
    const auto isSpace = [](char32_t character) { return character == U' '; };
    if (step == Step::Character) {
        pass([&](char32_t) { return place == caret_; });
        return place;
    }
    if (direction < 0) pass(isSpace);
    pass(std::not_fn(isSpace));
    if (direction > 0) pass(isSpace);
    return place;
}

void TextField::moveCaret(int direction, Step step, bool marking) {
    const auto [from, to] = marked();
    const bool leavesMarked = !marking && step == Step::Character && from < to;
    caret_ = leavesMarked ? (direction < 0 ? from : to) : placeAfter(direction, step);
    if (!marking) anchor_ = caret_;
}

void TextField::bind(Controls& controls, const std::function<void()>& onUse) {
    const auto move = [&](Action left, Action right, Step step, bool marking) {
        for (const int direction : {-1, 1}) {
            controls.onRepeated(direction < 0 ? left : right, [=, this] {
                moveCaret(direction, step, marking);
                onUse();
            });
        }
    };
    move(Action::WordLeft, Action::WordRight, Step::Word, false);
    move(Action::MarkLeft, Action::MarkRight, Step::Character, true);
    move(Action::MarkWordLeft, Action::MarkWordRight, Step::Word, true);
    move(Action::MarkToStart, Action::MarkToEnd, Step::All, true);
    controls.onRepeated(Action::Remove, [this, onUse] {
        erase(1, Step::Character);
        onUse();
    });
}

double TextField::widthUpTo(Ui& ui, std::size_t place) const {
    return place == 0 ? 0 : ui.textWidth(toUtf8(shown().substr(0, place)), kBodyStyle);
}

std::size_t TextField::placeAt(Ui& ui, double x) const {
    const auto isLeftOfX = [&](std::size_t i) { return (widthUpTo(ui, i) + widthUpTo(ui, i + 1)) / 2 < x; };
    const auto indices = std::views::iota(std::size_t{0}, text_.size());
    return static_cast<std::size_t>(std::ranges::partition_point(indices, isLeftOfX) - indices.begin());
}

void TextField::draw(Ui& ui, const Box& box, std::string_view placeholder,
                     const std::function<void()>& onClick) {
    const double width = widthUpTo(ui, text_.size() + unfinished_.size());
    const double caretAt = widthUpTo(ui, caret_ + std::min(caretInUnfinished_, unfinished_.size()));
    const double room = box.width - 2;
    scrolled_ = std::clamp(std::min(scrolled_, width - room), std::max(caretAt - room, 0.0), caretAt);
    const double left = box.x - scrolled_;

    ui.clipTo(box);
    if (const double anchorAt = widthUpTo(ui, anchor_); anchor_ != caret_) {
        ui.fill({left + std::min(anchorAt, caretAt), box.centerY() - 11, std::abs(caretAt - anchorAt), 22},
                kAccent.faded(0.35));
    }
    if (!unfinished_.empty()) {
        const double from = widthUpTo(ui, caret_);
        ui.fill({left + from, box.centerY() + 10, widthUpTo(ui, caret_ + unfinished_.size()) - from, 1.5},
                kText);
    }
    if (shown().empty()) ui.text(placeholder, box.inset(6, 0), kNoteStyle);
    ui.text(text(), {left, box.y, width + 2, box.height}, kBodyStyle);
    ui.clipTo(ui.screen());
    const Box caret{left + caretAt, box.centerY() - 9, 1.5, 18};
    ui.fill(caret, kAccent);
    ui.draggable(box, [this, &ui, span = box.width, onClick](double share, bool starting) {
        caret_ = placeAt(ui, scrolled_ + share * span);
        if (starting) anchor_ = caret_;
        onClick();
    });
    ui.placeCaret(caret.inset(0, -4));
}

}  // namespace koolkey
