#include "unicode/mapping.h"

#include <windows.h>

namespace koolkey {
namespace {

// Converting to ASCII picks the best fit, and gives a question mark where there is none.
std::u16string withPlainLatin(std::u16string text) {
    constexpr UINT kAsciiCodePage = 20127;
    for (char16_t& letter : text) {
        const auto wide = static_cast<wchar_t>(letter);
        char plain = '?';
        if (letter >= 0xC0 && letter <= 0x24F)
            WideCharToMultiByte(kAsciiCodePage, 0, &wide, 1, &plain, 1, nullptr, nullptr);
        if (plain != '?') letter = static_cast<char16_t>(plain);
    }
    return text;
}

}  // namespace

std::u16string mapUnicode(UnicodeMapping mapping, const std::u16string& text) {
    if (mapping == UnicodeMapping::PlainLatin) return withPlainLatin(text);
    // NFKD makes 18 characters of one at most, and the other mappings fewer.
    constexpr std::size_t kMostGrowth = 18;
    const std::wstring from(text.begin(), text.end());
    std::wstring to(from.size() * kMostGrowth, L'\0');
    const int size = static_cast<int>(from.size());
    const int room = static_cast<int>(to.size());
    const int length =
        mapping == UnicodeMapping::Composed || mapping == UnicodeMapping::Decomposed
            ? NormalizeString(mapping == UnicodeMapping::Composed ? NormalizationC : NormalizationKD,
                              from.data(), size, to.data(), room)
            : LCMapStringEx(LOCALE_NAME_INVARIANT,
                            mapping == UnicodeMapping::LowerCase ? LCMAP_LOWERCASE : LCMAP_HIRAGANA,
                            from.data(), size, to.data(), room, nullptr, nullptr, 0);
    return length > 0 ? std::u16string(to.begin(), to.begin() + length) : text;
}

}  // namespace koolkey
