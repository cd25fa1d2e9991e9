#pragma once

#include <cstdint>
#include <string_view>

namespace koolkey {

// Walks the lines and fields of one section in a single pass. A bad field gives 0 and spoils ok() for
// the rest of its line, so a caller reads a whole line and asks once.
//
// A field ends at its separator, which is consumed, or at a comma, a comment or the end of the line.
class OsuCursor {
public:
    explicit OsuCursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    // Moves to the next line that is neither blank nor a comment.
    bool nextLine() {
        if (line_) skipRestOfLine();
        for (;;) {
            while (at_ != end_ && (isLineEnd(*at_) || isBlank(*at_))) ++at_;
            if (at_ == end_) return false;
            if (!atComment()) break;
            skipRestOfLine();
        }
        line_ = at_;
        ok_ = true;
        return true;
    }

    const char* line() const { return line_; }
    bool ok() const { return ok_; }

    int integer(char separator = ',') {
        int value = 0;
        return takePlainInteger(value, separator) ? value : unusualInteger(separator);
    }
    double number(char separator = ',') {
        int value = 0;
        return takePlainInteger(value, separator) ? value : unusualNumber(separator);
    }
    // An empty or missing field gives `absent`.
    int integerOr(int absent, char separator = ',') {
        int value = 0;
        if (takePlainInteger(value, separator)) return value;
        return takeEmptyField(separator) ? absent : unusualInteger(separator);
    }
    double numberOr(double absent, char separator = ',') {
        return takeEmptyField(separator) ? absent : number(separator);
    }

    // The text is trimmed.
    std::string_view text(char separator = ',');
    // Removes any quotes. Between them, commas and slashes are part of the name.
    std::string_view fileName(char separator = ',');
    // Consumes the rest of the line if it is exactly this.
    bool takeEnding(std::string_view ending) {
        const std::string_view rest(at_, static_cast<std::size_t>(end_ - at_));
        if (rest.size() <= ending.size() || !rest.starts_with(ending) || !isLineEnd(rest[ending.size()]))
            return false;
        at_ += ending.size();
        return true;
    }
    // Consumes the field if it is "NaN".
    bool takeNan();
    // The text is trimmed, and includes any comment.
    std::string_view restOfLine();

private:
    static constexpr int kPlainDigits = 9;  // These always fit an int.

    static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
    static bool isBlank(char c) { return c == ' ' || c == '\t'; }
    static bool isDigit(char c) { return c >= '0' && c <= '9'; }

    bool atComment() const { return *at_ == '/' && end_ - at_ > 1 && at_[1] == '/'; }
    bool atFieldEnd(char separator) const {
        return at_ == end_ || *at_ == separator || *at_ == ',' || isLineEnd(*at_) || atComment();
    }
    void skipRestOfLine() {
        while (at_ != end_ && !isLineEnd(*at_)) ++at_;
    }
    void skipSeparator(char separator) {
        if (at_ != end_ && *at_ == separator) ++at_;
    }

    // Nearly every field of a map is a few digits and a separator.
    bool takePlainInteger(int& value, char separator) {
        const char* next = at_;
        unsigned digits = 0;
        while (next != end_ && isDigit(*next)) digits = digits * 10 + static_cast<unsigned>(*next++ - '0');
        if (next == at_ || next - at_ > kPlainDigits || next == end_) return false;
        if (*next == separator) {
            ++next;
        } else if (!isLineEnd(*next)) {
            return false;
        }
        at_ = next;
        value = static_cast<int>(digits);
        return true;
    }

    bool takeEmptyField(char separator);
    bool takePlainDecimal(double& value, char separator);
    int unusualInteger(char separator);
    double unusualNumber(char separator);

    const char* at_;
    const char* end_;
    const char* line_ = nullptr;
    bool ok_ = true;
};

}  // namespace koolkey
