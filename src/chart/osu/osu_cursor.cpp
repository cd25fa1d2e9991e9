#include "osu_cursor.h"

#include <cmath>

#include "base/text.h"

namespace koolkey {
namespace {

// osu! takes nothing larger.
constexpr double kLargestOsuNumber = 2'147'483'647;
// So many digits always fit 64 bits.
constexpr int kMostDecimalDigits = 18;

}  // namespace

std::string_view OsuCursor::text(char separator) {
    const char* start = at_;
    while (!atFieldEnd(separator)) ++at_;
    const std::string_view field(start, static_cast<std::size_t>(at_ - start));
    skipSeparator(separator);
    return field.empty() ? field : trim(field);
}

std::string_view OsuCursor::fileName(char separator) {
    while (at_ != end_ && isBlank(*at_)) ++at_;
    if (at_ == end_ || *at_ != '"') return text(separator);
    ++at_;
    // A variable that holds a quoted name is often quoted again.
    if (end_ - at_ > 1 && *at_ == '"' && at_[1] != separator && !isBlank(at_[1])) ++at_;
    const char* start = at_;
    while (at_ != end_ && *at_ != '"' && !isLineEnd(*at_)) ++at_;
    const std::string_view name(start, static_cast<std::size_t>(at_ - start));
    text(separator);
    return trim(name);
}

bool OsuCursor::takeNan() {
    OsuCursor ahead = *this;
    while (ahead.at_ != end_ && isBlank(*ahead.at_)) ++ahead.at_;
    if (ahead.at_ == end_ || (*ahead.at_ != 'N' && *ahead.at_ != 'n')) return false;
    if (!equalsIgnoringCase(ahead.text(), "nan")) return false;
    *this = ahead;
    return true;
}

std::string_view OsuCursor::restOfLine() {
    const char* start = at_;
    skipRestOfLine();
    return trim({start, static_cast<std::size_t>(at_ - start)});
}

bool OsuCursor::takeEmptyField(char separator) {
    while (at_ != end_ && isBlank(*at_)) ++at_;
    if (!atFieldEnd(separator)) return false;
    skipSeparator(separator);
    return true;
}

// The result is within an ulp of the exact value, and several times faster to read.
bool OsuCursor::takePlainDecimal(double& value, char separator) {
    const char* next = at_;
    const bool negative = next != end_ && *next == '-';
    if (negative) ++next;
    std::int64_t mantissa = 0;
    std::int64_t divisor = 1;
    int digits = 0;
    for (bool fraction = false; next != end_; ++next) {
        if (isDigit(*next) && digits < kMostDecimalDigits) {
            mantissa = mantissa * 10 + (*next - '0');
            if (fraction) divisor *= 10;
            ++digits;
        } else if (*next == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    if (digits == 0 || next == end_ || *next != separator) return false;
    at_ = next + 1;
    value = static_cast<double>(negative ? -mantissa : mantissa) / static_cast<double>(divisor);
    return true;
}

double OsuCursor::unusualNumber(char separator) {
    if (!ok_) return 0;
    double value = 0;
    if (!takePlainDecimal(value, separator)) value = parseNumber(text(separator)).value_or(HUGE_VAL);
    ok_ = std::abs(value) <= kLargestOsuNumber;
    return ok_ ? value : 0;
}

int OsuCursor::unusualInteger(char separator) {
    const double value = unusualNumber(separator);
    if (value != std::floor(value)) ok_ = false;
    return ok_ ? static_cast<int>(value) : 0;
}

}  // namespace koolkey
