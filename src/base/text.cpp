#include "base/text.h"
#include "unicode/mapping.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace koolkey {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;

bool startsWithSurrogate(std::string_view text) {
    return text.size() >= 3 && text[0] == '\xED' && (text[1] & 0xE0) == 0xA0 && (text[2] & 0xC0) == 0x80;
}

char lowerAscii(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
}

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    Number value{};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    return value;
}

}  // namespace

Result<std::string> decodeText(std::string bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    if (!bigEndian && !bytes.starts_with("\xFF\xFE")) return bytes;

    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        const auto high = static_cast<unsigned char>(bytes[bigEndian ? at : at + 1]);
        const auto low = static_cast<unsigned char>(bytes[bigEndian ? at + 1 : at]);
        units.push_back(static_cast<char16_t>(high << 8 | low));
    }
    std::string text = toUtf8(units);
    for (std::string_view rest = text; !rest.empty(); takeCharacter(rest)) {
        if (startsWithSurrogate(rest)) return Error{msg("file.bad_utf16")};
    }
    return text;
}

std::string toUtf8(std::u16string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        char32_t character = text[i];
        if (character >> 10 == 0x36 && i + 1 < text.size() && text[i + 1] >> 10 == 0x37)
            character = 0x10000 + ((character & 0x3FF) << 10 | (text[++i] & 0x3FF));
        appendCharacter(bytes, character);
    }
    return bytes;
}

std::u16string toUtf16(std::string_view text) {
    std::u16string units;
    while (!text.empty()) {
        if (startsWithSurrogate(text)) {
            units += static_cast<char16_t>(0xD000 | (text[1] & 0x3F) << 6 | (text[2] & 0x3F));
            text.remove_prefix(3);
        } else if (const char32_t character = takeCharacter(text); character < 0x10000) {
            units += static_cast<char16_t>(character);
        } else {
            units += static_cast<char16_t>(0xD7C0 + (character >> 10));
            units += static_cast<char16_t>(0xDC00 | (character & 0x3FF));
        }
    }
    return units;
}

std::string_view takeLine(std::string_view& rest) {
    std::size_t end = 0;
    while (end < rest.size() && rest[end] != '\n' && rest[end] != '\r') ++end;
    const std::string_view line = rest.substr(0, end);
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    return line;
}

std::string_view takePiece(std::string_view& rest, char separator) {
    const std::size_t end = std::min(rest.find(separator), rest.size());
    const std::string_view piece = trim(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return piece;
}

std::string_view trim(std::string_view text) {
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view unquoted(std::string_view value) {
    const bool quoted = value.size() >= 2 && value.starts_with('"') && value.ends_with('"');
    return quoted ? value.substr(1, value.size() - 2) : value;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const std::size_t end = text.find(separator);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lowerAscii, lowerAscii);
}

bool endsWithIgnoringCase(std::string_view text, std::string_view ending) {
    return text.size() >= ending.size() &&
           equalsIgnoringCase(text.substr(text.size() - ending.size()), ending);
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

std::string foldCase(std::string_view text) {
    if (!isAscii(text)) return toUtf8(mapUnicode(UnicodeMapping::LowerCase, toUtf16(text)));
    std::string folded(text);
    std::ranges::transform(folded, folded.begin(), lowerAscii);
    return folded;
}

std::string composed(std::string_view text) {
    return isAscii(text) ? std::string(text) : toUtf8(mapUnicode(UnicodeMapping::Composed, toUtf16(text)));
}

char32_t takeCharacter(std::string_view& rest) {
    const auto lead = static_cast<unsigned char>(rest.front());
    rest.remove_prefix(1);
    if (lead < 0x80) return lead;

    const std::size_t following = lead >= 0xF0 ? 3 : (lead >= 0xE0 ? 2 : 1);
    if (lead < 0xC2 || lead > 0xF4 || rest.size() < following) return kReplacementCharacter;
    char32_t character = lead & (0x3FU >> following);
    for (const char c : rest.substr(0, following)) {
        if ((c & 0xC0) != 0x80) return kReplacementCharacter;
        character = character << 6 | (c & 0x3F);
    }
    constexpr std::array<char32_t, 4> kSmallest{0, 0x80, 0x800, 0x10000};
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < kSmallest[following] || character > 0x10FFFF || surrogate) return kReplacementCharacter;
    rest.remove_prefix(following);
    return character;
}

void appendCharacter(std::string& text, char32_t character) {
    if (character < 0x80) return text.push_back(static_cast<char>(character));
    const int following = character >= 0x10000 ? 3 : (character >= 0x800 ? 2 : 1);
    text.push_back(static_cast<char>(0xFF80U >> following | character >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text.push_back(static_cast<char>(0x80 | (character >> shift & 0x3F)));
    }
}

std::u32string toUtf32(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += takeCharacter(text);
    return characters;
}

std::string toUtf8(std::u32string_view characters) {
    std::string text;
    for (const char32_t character : characters) appendCharacter(text, character);
    return text;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    return parseWhole<std::int64_t>(text);
}

std::optional<double> parseNumber(std::string_view text) {
    const std::optional<double> value = parseWhole<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string formatFixed(double value, int decimals) {
    std::array<char, 400> digits{};  // The largest double has 309.
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                   std::chars_format::fixed, decimals);
    std::string text(digits.data(), end.ptr);
    if (text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos) text.erase(0, 1);
    return text;
}

std::string formatSigned(double value, int decimals) {
    const std::string text = formatFixed(value, decimals);
    return value > 0 && text.find_first_not_of("0.") != std::string::npos ? "+" + text : text;
}

std::string formatGrouped(std::int64_t value) {
    std::string text = std::to_string(value);
    const std::size_t firstDigit = value < 0 ? 1 : 0;
    for (std::size_t at = text.size(); at > firstDigit + 3; at -= 3) text.insert(at - 3, 1, ',');
    return text;
}

std::string formatMinutes(double ms) {
    const auto seconds = static_cast<std::int64_t>(std::max(ms, 0.0) / 1000);
    return std::to_string(seconds / 60) + (seconds % 60 < 10 ? ":0" : ":") + std::to_string(seconds % 60);
}

}  // namespace koolkey
