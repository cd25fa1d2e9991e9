#pragma once

#include "base/text.h"

namespace koolkey {

// A bad byte gives U+FFFD.
inline std::u32string toUtf32(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += takeCharacter(text);
    return characters;
}

inline std::string toUtf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) appendCharacter(text, character);
    return text;
}

}  // namespace koolkey
