#include "search_text.h"

#include <array>

#include "base/text.h"
#include "unicode/mapping.h"

namespace koolkey {
namespace {

constexpr char16_t kFirstInitial = 0x1100;
constexpr char16_t kFirstVowel = 0x1161;
constexpr char16_t kFirstFinal = 0x11A8;
constexpr char16_t kLastFinal = 0x11C2;

// The keys of a Korean keyboard that type each letter, in Unicode's order.
constexpr std::u16string_view kKeysOfInitials = u"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
constexpr std::array<std::u16string_view, 21> kKeysOfVowels{
    u"ㅏ",   u"ㅐ", u"ㅑ", u"ㅒ",   u"ㅓ",   u"ㅔ",   u"ㅕ", u"ㅖ", u"ㅗ",   u"ㅗㅏ", u"ㅗㅐ",
    u"ㅗㅣ", u"ㅛ", u"ㅜ", u"ㅜㅓ", u"ㅜㅔ", u"ㅜㅣ", u"ㅠ", u"ㅡ", u"ㅡㅣ", u"ㅣ"};
constexpr std::array<std::u16string_view, 27> kKeysOfFinals{
    u"ㄱ",   u"ㄲ",   u"ㄱㅅ", u"ㄴ",   u"ㄴㅈ", u"ㄴㅎ", u"ㄷ", u"ㄹ", u"ㄹㄱ",
    u"ㄹㅁ", u"ㄹㅂ", u"ㄹㅅ", u"ㄹㅌ", u"ㄹㅍ", u"ㄹㅎ", u"ㅁ", u"ㅂ", u"ㅂㅅ",
    u"ㅅ",   u"ㅆ",   u"ㅇ",   u"ㅈ",   u"ㅊ",   u"ㅋ",   u"ㅌ", u"ㅍ", u"ㅎ"};

bool isInitial(char16_t letter) {
    return letter >= kFirstInitial && letter < kFirstInitial + kKeysOfInitials.size();
}

// Gives nothing for a letter that is no Hangul.
std::u16string_view keysOf(char16_t letter) {
    if (isInitial(letter)) return kKeysOfInitials.substr(letter - kFirstInitial, 1);
    if (letter >= kFirstVowel && letter < kFirstVowel + kKeysOfVowels.size())
        return kKeysOfVowels[letter - kFirstVowel];
    if (letter >= kFirstFinal && letter <= kLastFinal) return kKeysOfFinals[letter - kFirstFinal];
    // Of the pairs that an IME joins while initials are typed, these two decompose to no final.
    if (letter == 0x111A) return u"ㄹㅎ";
    return letter == 0x1121 ? u"ㅂㅅ" : u"";
}

std::u16string foldedLetters(std::string_view text) {
    std::u16string letters = mapUnicode(UnicodeMapping::Decomposed, toUtf16(text));
    // Only accents go. The marks that voice kana tell words apart.
    std::erase_if(letters, [](char16_t letter) { return letter >= 0x300 && letter <= 0x36F; });
    letters = mapUnicode(UnicodeMapping::PlainLatin, mapUnicode(UnicodeMapping::LowerCase, letters));
    return mapUnicode(UnicodeMapping::Hiragana, letters);
}

void appendKeys(std::u16string& text, char16_t letter) {
    const std::u16string_view keys = keysOf(letter);
    text += keys.empty() ? std::u16string_view(&letter, 1) : keys;
}

}  // namespace

std::string searchForm(std::string_view text) {
    if (isAscii(text)) return foldCase(text);
    std::u16string form;
    for (const char16_t letter : foldedLetters(text)) appendKeys(form, letter);
    return toUtf8(form);
}

std::string searchFormsOfName(std::string_view name) {
    if (isAscii(name)) return foldCase(name);
    const std::u16string letters = foldedLetters(name);
    std::u16string form;
    std::u16string initials;
    for (std::size_t at = 0; at < letters.size(); ++at) {
        if (isInitial(letters[at])) appendKeys(initials, letters[at]);
        const bool joins =
            letters[at] == u' ' && at > 0 && !keysOf(letters[at - 1]).empty() && isInitial(letters[at + 1]);
        if (!joins) appendKeys(form, letters[at]);
    }
    return toUtf8(initials.empty() ? form : form + u' ' + initials);
}

}  // namespace koolkey
