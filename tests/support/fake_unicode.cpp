// Knows Hangul, and of other scripts what the tests use. The same tests run against the real tables in Wine.

#include <string_view>

#include "unicode/mapping.h"

namespace koolkey {
namespace {

constexpr char16_t kFirstSyllable = 0xAC00;
constexpr char16_t kLastSyllable = 0xD7A3;

// Each is a character and then its parts.
constexpr std::u16string_view kCanonical[] = {u"ée\u0301",   u"ÉE\u0301",   u"öo\u0308",  u"ガカ\u3099",
                                              u"がか\u3099", u"プフ\u309A", u"ぷふ\u309A"};
constexpr std::u16string_view kCompatible[] = {u"\u3000 ", u"ﾏマ",     u"ｯッ",    u"ﾌフ",
                                               u"ｶカ",     u"ﾞ\u3099", u"ﾟ\u309A"};
// What U+3131 and the consonants after it become.
constexpr std::u16string_view kLoneConsonants =
    u"\u1100\u1101\u11AA\u1102\u11AC\u11AD\u1103\u1104\u1105\u11B0\u11B1\u11B2\u11B3\u11B4\u11B5"
    u"\u111A\u1106\u1107\u1108\u1121\u1109\u110A\u110B\u110C\u110D\u110E\u110F\u1110\u1111\u1112";

std::u16string only(int character) {
    return {static_cast<char16_t>(character)};
}

std::u16string decomposedForTests(char16_t c) {
    if (c >= kFirstSyllable && c <= kLastSyllable) {
        const int n = c - kFirstSyllable;
        return only(0x1100 + n / 588) + only(0x1161 + n / 28 % 21) +
               (n % 28 != 0 ? only(0x11A7 + n % 28) : u"");
    }
    if (c >= 0x3131 && c <= 0x314E) return only(kLoneConsonants[c - 0x3131]);
    if (c >= 0x314F && c <= 0x3163) return only(c - 0x314F + 0x1161);
    if (c >= 0xFF01 && c <= 0xFF5E) return only(c - 0xFF01 + '!');
    for (const std::u16string_view entry : kCanonical) {
        if (entry[0] == c) return std::u16string(entry.substr(1));
    }
    for (const std::u16string_view entry : kCompatible) {
        if (entry[0] == c) return std::u16string(entry.substr(1));
    }
    return {c};
}

// Gives 0 where the two do not join.
int joinedForTests(char16_t a, char16_t b) {
    if (a >= 0x1100 && a <= 0x1112 && b >= 0x1161 && b <= 0x1175)
        return kFirstSyllable + (a - 0x1100) * 588 + (b - 0x1161) * 28;
    if (a >= kFirstSyllable && a <= kLastSyllable && (a - kFirstSyllable) % 28 == 0 && b >= 0x11A8 &&
        b <= 0x11C2)
        return a + b - 0x11A7;
    for (const std::u16string_view entry : kCanonical) {
        if (entry[1] == a && entry[2] == b) return entry[0];
    }
    return 0;
}

int lowerForTests(char16_t c) {
    const auto within = [c](int first, int last) { return c >= first && c <= last; };
    if (c == u'Ł') return u'ł';
    const bool capital = within('A', 'Z') || (within(0xC0, 0xDE) && c != 0xD7) || within(0x391, 0x3AB) ||
                         within(0x410, 0x42F) || within(0xFF21, 0xFF3A);
    return capital ? c + 0x20 : c;
}

}  // namespace

std::u16string mapUnicode(UnicodeMapping mapping, const std::u16string& text) {
    std::u16string mapped;
    for (const char16_t c : text) {
        if (mapping == UnicodeMapping::Decomposed) {
            mapped += decomposedForTests(c);
        } else if (mapping == UnicodeMapping::LowerCase) {
            mapped += static_cast<char16_t>(lowerForTests(c));
        } else if (mapping == UnicodeMapping::Hiragana) {
            mapped += static_cast<char16_t>(c >= u'ァ' && c <= u'ヶ' ? c - (u'ァ' - u'ぁ') : c);
        } else if (mapping == UnicodeMapping::PlainLatin) {
            const std::size_t stroked = std::u16string_view(u"øłđ").find(c);
            mapped += stroked == std::u16string_view::npos ? c : u"old"[stroked];
        } else if (const int joined = mapped.empty() ? 0 : joinedForTests(mapped.back(), c)) {
            mapped.back() = static_cast<char16_t>(joined);
        } else {
            mapped += c;
        }
    }
    return mapped;
}

}  // namespace koolkey
