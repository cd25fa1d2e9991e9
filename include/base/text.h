#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// All text in the game is UTF-8.
namespace koolkey {

// The text of a file: UTF-8, or UTF-16 where a byte order mark says so. The mark is removed.
Result<std::string> decodeText(std::string bytes);

// These two keep half a surrogate pair as it is, where the system's converters would replace it.
std::string toUtf8(std::u16string_view text);
std::u16string toUtf16(std::string_view text);

// Removes and returns the first line of `rest`, which may end in LF, CRLF or CR.
std::string_view takeLine(std::string_view& rest);
// Removes the first piece of `rest` and its separator, and returns the piece trimmed.
std::string_view takePiece(std::string_view& rest, char separator);

std::string_view trim(std::string_view text);
// Without the double quotes around it, if it has both.
std::string_view unquoted(std::string_view value);
// Every piece, trimmed, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// For keywords: only ASCII letters are folded.
bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool endsWithIgnoringCase(std::string_view text, std::string_view ending);

inline bool containsText(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
bool isAscii(std::string_view text);
// For names and titles, in any script.
std::string foldCase(std::string_view text);
// Joins the accents, voicing marks and Hangul letters that a Mac keeps apart (NFD) to their characters.
std::string composed(std::string_view text);

// Removes and returns the first character of `rest`, which must not be empty. A bad byte gives U+FFFD.
char32_t takeCharacter(std::string_view& rest);
void appendCharacter(std::string& text, char32_t character);
std::u32string toUtf32(std::string_view text);
std::string toUtf8(std::u32string_view characters);

// The whole text, spaces aside, must be the number. Infinity and NaN are not numbers.
std::optional<std::int64_t> parseInteger(std::string_view text);
std::optional<double> parseNumber(std::string_view text);

std::string formatFixed(double value, int decimals);
// "+1.5" or "-1.5"; no sign on zero.
std::string formatSigned(double value, int decimals);
// "1,234,567"
std::string formatGrouped(std::int64_t value);
// "3:07"
std::string formatMinutes(double ms);

}  // namespace koolkey
