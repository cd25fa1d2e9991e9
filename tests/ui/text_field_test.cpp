#include "ui/text_field.h"

#include "support/harness.h"

using namespace koolkey;

namespace {

struct FieldWithClipboard {
    std::string copied;
    TextField field{{[this] { return copied; }, [this](const std::string& text) { copied = text; }}, 12};

    std::string after(std::string_view typed) {
        field.type(typed);
        return field.text();
    }
};

}  // namespace

TEST("a text field rubs out whole characters and words, and ignores control keys") {
    FieldWithClipboard box;
    CHECK_EQ(box.after(" 夜\t\r\x1B song \U0001F3B5"), "夜 song 🎵");
    CHECK_EQ(box.after("\b"), "夜 song ");
    CHECK_EQ(box.after("\x7F"), "夜 ");
    CHECK_EQ(box.after("\x7F\x7F\b"), "");
}

TEST("a text field types at its caret, and cuts, copies and replaces what is marked") {
    FieldWithClipboard box;
    box.after("one \U0001F3B5 two");
    box.field.moveCaret(-1, TextField::Step::Word, true);
    CHECK_EQ(box.after("\x18"), "one 🎵 ");
    box.field.moveCaret(-1, TextField::Step::Character);
    box.field.moveCaret(-1, TextField::Step::Character);
    CHECK_EQ(box.after("\x16"), "one two🎵 ");
    box.field.moveCaret(1, TextField::Step::Character, true);
    CHECK_EQ(box.after("\x03!"), "one two! ");
    CHECK_EQ(box.after("\x01\x16"), "🎵");
}

TEST("a text field keeps to one line and to its length, without parting a character") {
    FieldWithClipboard box;
    box.copied = "a\tb\r\n";
    CHECK_EQ(box.after("\x16"), "a b");
    box.copied = "12345678\U0001F3B5";
    CHECK_EQ(box.after("\x16"), "a b12345678");
    CHECK_EQ(box.after("\U0001F3B5"), "a b12345678");
    CHECK_EQ(box.after("xy"), "a b12345678x");
}
