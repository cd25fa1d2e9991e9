#pragma once

#include "input/text_input.h"
#include "ui/controls.h"
#include "ui/ui.h"

namespace koolkey {

struct Clipboard {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
};

// This is one line of text, with a caret and a marked stretch.
class TextField {
public:
    enum class Step { Character, Word, All };
    static constexpr std::size_t kUsualLongest = 200;

    // `longest` counts UTF-16 units, as Windows' own text boxes do.
    explicit TextField(Clipboard clipboard, std::size_t longest = kUsualLongest)
        : clipboard_(std::move(clipboard)), longest_(longest) {}

    // An IME's unfinished text is included, at the caret.
    std::string text() const;
    // Marks all of it, so that typing replaces it.
    void setText(std::string_view text);

    // Takes the characters of WM_CHAR, among them Backspace, Ctrl+Backspace and Ctrl+A, C, V and X.
    void type(std::string_view typed);
    void type(const TypedText& typed);
    // Keeps the unfinished text as it stands. The IME must then be told to forget it.
    void finishComposition();
    void paste();
    void moveCaret(int direction, Step step, bool marking = false);
    // Binds Delete, and the arrows, Home and End with Ctrl or Shift. `onUse` follows each.
    void bind(Controls& controls, const std::function<void()>& onUse);

    // `onClick` is called when the mouse places the caret.
    void draw(Ui& ui, const Box& box, std::string_view placeholder, const std::function<void()>& onClick);

private:
    std::size_t placeAfter(int direction, Step step) const;
    std::pair<std::size_t, std::size_t> marked() const { return std::minmax(caret_, anchor_); }
    void insert(std::u32string_view characters);
    void erase(int direction, Step step);
    std::u32string shown() const;
    double widthUpTo(Ui& ui, std::size_t place) const;
    std::size_t placeAt(Ui& ui, double x) const;

    Clipboard clipboard_;
    std::size_t longest_;
    std::u32string text_;
    std::size_t caret_ = 0;
    std::size_t anchor_ = 0;  // This is the other end of what is marked.
    std::u32string unfinished_;
    std::size_t caretInUnfinished_ = 0;
    double scrolled_ = 0;
};

}  // namespace koolkey
