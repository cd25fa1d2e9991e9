#include "chart/json_cursor.h"

#include "base/text.h"

namespace koolkey {

JsonCursor::JsonCursor(std::string_view text, LineLog& log)
    : log_(log), at_(text.data()), end_(at_ + text.size()) {
    skipSpace();
}

void JsonCursor::fail(Refusal why, Message message) {
    if (!fault_) fault_ = {why, std::move(message)};
    at_ = end_;
}

void JsonCursor::failFor(char wanted) {
    if (fault_) return;
    if (atEnd()) return fail(Refusal::NotAMap, msg("json.cut_short"));
    const int line = log_.lineNumber(at_);
    const std::string before = oneLine({at_, end_}, 20);
    fail(Refusal::NotAMap, wanted == '\0'
                               ? msg("json.lacks_value", line, before)
                               : msg("json.lacks_sign", line, before, std::string_view(&wanted, 1)));
}

bool JsonCursor::takeNull() {
    if (peek() != 'n' || !std::string_view(at_, end_).starts_with("null")) return false;
    at_ += 4;
    skipSpace();
    return true;
}

bool JsonCursor::open(char opening, char closing) {
    if (!take(opening)) {
        if (!takeNull()) failFor(opening);
        return false;
    }
    if (depth_ == kDeepestJsonNesting)
        fail(Refusal::TooLarge, pastLimit("json.too_deep", kDeepestJsonNesting));
    if (take(closing) || fault_) return false;
    ++depth_;
    return true;
}

bool JsonCursor::goOn(char closing) {
    const bool comma = take(',');
    if (take(closing)) {
        --depth_;
        return false;
    }
    if (!comma) failFor(',');
    return comma;
}

// The result keeps its escapes, and has no quotes.
std::string_view JsonCursor::rawString() {
    if (peek() != '"') {
        failFor('"');
        return {};
    }
    const char* start = at_ + 1;
    const char* at = start;
    for (; at != end_ && *at != '"'; ++at) {
        if (*at == '\\' && at + 1 != end_) ++at;
    }
    at_ = at;
    if (!take('"')) failFor('"');
    return {start, at};
}

std::string_view JsonCursor::memberName() {
    const std::string_view name = rawString();
    if (!take(':')) failFor(':');
    return name;
}

// Reads a number, true, false or null.
std::string_view JsonCursor::bareWord() {
    const auto isPart = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' ||
               c == '+' || c == '.';
    };
    const char* start = at_;
    while (at_ != end_ && isPart(*at_)) ++at_;
    const std::string_view word(start, at_);
    if (word.empty()) failFor('\0');
    skipSpace();
    return word;
}

void JsonCursor::skipValue() {
    switch (peek()) {
        case '{': forEachMember([](Word) {}); break;
        case '[': forEachElement([] {}); break;
        case '"': rawString(); break;
        default: bareWord();
    }
}

std::string JsonCursor::text() {
    if (peek() == '{' || peek() == '[' || peek() == 'n') {
        skipValue();
        return "";
    }
    if (peek() != '"') return oneLine(bareWord());
    const char* start = at_;
    std::string text;
    for (std::string_view rest = rawString(); !rest.empty();) {
        const bool escaped = rest.front() == '\\' && rest.size() > 1;
        const char letter = rest[escaped ? 1 : 0];
        rest.remove_prefix(escaped ? 2 : 1);
        if (escaped && letter == 'u') {
            appendEscapedCharacter(rest, 4, text);
        } else {
            text +=
                escaped && std::string_view("bfnrt").find(letter) != std::string_view::npos ? '\n' : letter;
        }
    }
    if (!isUtf8(text)) log_.warn(start, kNotUtf8Warning);
    return oneLine(text);
}

std::optional<double> JsonCursor::number() {
    std::string_view rest(at_, end_);
    const std::optional<double> value = takeNumber(rest);
    if (!value) return parseNumber(text());
    at_ = rest.data();
    skipSpace();
    return value;
}

}  // namespace koolkey
