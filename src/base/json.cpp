#include "base/json.h"

#include <array>
#include <charconv>
#include <cmath>

#include "base/hash.h"
#include "base/text.h"

namespace koolkey {

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    text_ += ": ";
    commaDue_ = false;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
    literal("\"");
    while (!text.empty()) {
        const char32_t character = takeCharacter(text);
        if (character == '"' || character == '\\') text_ += '\\';
        // Some readers take the last three for the end of a line.
        if (character < 0x20 || character == 0x85 || character == 0x2028 || character == 0x2029) {
            text_ += "\\u" + formatHex(character).substr(12);
        } else {
            appendCharacter(text_, character);
        }
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    if (!std::isfinite(number)) return literal("null");
    std::array<char, 32> digits{};
    const std::string_view shortest(digits.data(),
                                    std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    literal(shortest);
    if (shortest.find_first_of(".e") == std::string_view::npos) text_ += ".0";
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    literal({&bracket, 1});
    commaDue_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    text_ += bracket;
    commaDue_ = true;
    return *this;
}

JsonWriter& JsonWriter::literal(std::string_view json) {
    if (commaDue_) text_ += ", ";
    text_ += json;
    commaDue_ = true;
    return *this;
}

}  // namespace koolkey
