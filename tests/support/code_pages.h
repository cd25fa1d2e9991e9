#pragma once

#include "base/code_page.h"

namespace koolkey::test {

// Knows only the characters that the tests use. As on a Korean or Japanese Windows, any other high byte takes
// the next with it, and the two become a question mark.
inline std::string decodeForTests(std::string_view bytes, CodePage page) {
    struct Known {
        CodePage page;
        std::string_view bytes;
        std::string_view text;
    };
    constexpr Known kKnown[] = {
        {CodePage::ShiftJis, "\x95\x5C", "表"}, {CodePage::ShiftJis, "\x83\x5C", "ソ"},
        {CodePage::SystemOem, "\x82", "é"},     {CodePage::SystemOem, "\x90", "É"},
        {CodePage::System, "\xE9", "é"},        {CodePage::System, "\xF6", "ö"},
        {CodePage::System, "\x80", "€"},        {CodePage::System, "\xBA\xBD", "봄"}};
    std::string text;
    while (!bytes.empty()) {
        Known next = (bytes[0] & 0x80) == 0 ? Known{page, bytes.substr(0, 1), bytes.substr(0, 1)}
                                            : Known{page, bytes.substr(0, 2), "?"};
        for (const Known& known : kKnown) {
            if (known.page == page && bytes.starts_with(known.bytes)) next = known;
        }
        text += next.text;
        bytes.remove_prefix(next.bytes.size());
    }
    return text;
}

}  // namespace koolkey::test
