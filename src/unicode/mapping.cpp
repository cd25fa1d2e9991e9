#include "unicode/mapping.h"

#include <windows.h>

namespace koolkey {

std::u16string mapUnicode(UnicodeMapping mapping, const std::u16string& text) {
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
