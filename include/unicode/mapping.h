#pragma once

#include <cstdint>
#include <string>

// Unicode's tables, as Windows has them. Tests on other systems link a stand-in.
namespace koolkey {

enum class UnicodeMapping : std::uint8_t {
    Composed,    // NFC.
    Decomposed,  // NFKD, which also gives full-width and half-width characters their usual form.
    LowerCase,
    Hiragana,
    PlainLatin  // A Latin letter that has no parts, such as one with a stroke, becomes its like in ASCII.
};

// Text that cannot be mapped, such as that with half a surrogate pair, comes back as it is.
std::u16string mapUnicode(UnicodeMapping mapping, const std::u16string& text);

}  // namespace koolkey
