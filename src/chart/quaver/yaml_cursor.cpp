#include "yaml_cursor.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "chart/quaver/quaver.h"

namespace koolkey {
namespace {

bool isYamlBlank(char c) {
    return c == ' ' || c == '\t';
}

std::string_view withoutLeadingBlanks(std::string_view text) {
    while (!text.empty() && isYamlBlank(text.front())) text.remove_prefix(1);
    return text;
}

std::string_view withoutYamlComment(std::string_view plain) {
    for (std::size_t at = 0; at < plain.size(); ++at) {
        if (plain[at] == '#' && (at == 0 || isYamlBlank(plain[at - 1]))) return trim(plain.substr(0, at));
    }
    return plain;
}

bool isYamlNull(std::string_view plain) {
    return plain.empty() || plain == "~" || plain == "null" || plain == "Null" || plain == "NULL";
}

// `rest` starts after the backslash.
void takeYamlEscape(std::string_view& rest, std::string& text) {
    const char kind = rest.front();
    rest.remove_prefix(1);
    if (kind == 'x' || kind == 'u' || kind == 'U') {
        appendEscapedCharacter(rest, kind == 'x' ? 2 : (kind == 'u' ? 4 : 8), text);
    } else if (kind == '\n' || kind == '\r') {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    } else {
        // The letters stand for control characters and kinds of space.
        text += std::string_view("0abtnvfreNLP_").find(kind) == std::string_view::npos ? kind : '\n';
    }
}

}  // namespace

YamlCursor::YamlCursor(std::string_view text, LineLog& log)
    : log_(log), next_(text.data()), end_(next_ + text.size()) {
    nextLine();
}

void YamlCursor::fail(Refusal why, Message message) {
    if (!fault_) fault_ = {why, std::move(message)};
    next_ = end_;
    indent_ = kAtEnd;
    dashed_ = false;
}

void YamlCursor::failHere(std::string_view key) {
    if (!fault_) fail(Refusal::NotAMap, msg(key, log_.lineNumber(line_)));
}

void YamlCursor::nextLine() {
    for (const char* at = next_; at != end_;) {
        const char* start = at;
        while (at != end_ && *at == ' ') ++at;
        const char* first = at;
        while (at != end_ && (static_cast<unsigned char>(*at) > '\r' || (*at != '\n' && *at != '\r'))) ++at;
        std::string_view content(first, static_cast<std::size_t>(at - first));
        if (at != end_) ++at;
        while (!content.empty() && isYamlBlank(content.back())) content.remove_suffix(1);
        if (content.empty() || withoutLeadingBlanks(content).front() == '#') continue;
        if (first == start && (content.front() == '%' || content == "---" || content == "...")) continue;

        next_ = at;
        line_ = start;
        dashed_ = content.front() == '-' && (content.size() == 1 || isYamlBlank(content[1]));
        content_ = dashed_ ? withoutLeadingBlanks(content.substr(1)) : content;
        indent_ = static_cast<int>(first - start);
        column_ = static_cast<int>(content_.data() - start);
        if (column_ > kDeepestQuaIndent)
            fail(Refusal::TooLarge, pastLimit("quaver.too_deep", kDeepestQuaIndent));
        return;
    }
    next_ = end_;
    indent_ = kAtEnd;
    dashed_ = false;
}

bool YamlCursor::splitKey() {
    if (indent_ == kAtEnd) return false;
    std::size_t colon = 0;
    const auto endsKey = [&] {
        return content_[colon] == ':' && (colon + 1 == content_.size() || isYamlBlank(content_[colon + 1]));
    };
    while (colon < content_.size() && !endsKey()) ++colon;
    if (content_.starts_with('\t')) {
        failHere("quaver.tab");
    } else if (colon == content_.size() || content_.front() == '{') {
        failHere("quaver.bad_line");
    }
    if (fault_) return false;
    key_ = content_.substr(0, colon);
    while (!key_.empty() && isYamlBlank(key_.back())) key_.remove_suffix(1);
    if (key_.size() > 1 && (key_.front() == '"' || key_.front() == '\''))
        key_ = key_.substr(1, key_.size() - 2);
    value_ = withoutLeadingBlanks(content_.substr(colon + 1));
    // Tags and anchors say nothing that matters here.
    while (!value_.empty() && (value_.front() == '!' || value_.front() == '&')) {
        value_ = withoutLeadingBlanks(value_.substr(std::min(value_.find(' '), value_.size())));
    }
    return true;
}

// Returns false if there is nothing under the key.
bool YamlCursor::enterBlock(std::string_view emptyForm) {
    if (value_ == emptyForm) return false;
    const std::string_view value = withoutYamlComment(value_);
    if (value != emptyForm && !isYamlNull(value)) {
        failHere("quaver.stray_value");
        return false;
    }
    const int owner = column_;
    nextLine();
    return isUnder(owner);
}

bool YamlCursor::enterMap() {
    if (!enterBlock("{}")) return false;
    if (dashed_) failHere("quaver.stray_list");
    return !fault_;
}

bool YamlCursor::enterItem(int dash) {
    if (!dashed_ || indent_ != dash) {
        failHere("quaver.uneven_indent");
    } else if (content_.empty() || content_.front() == '#') {
        nextLine();
        if (indent_ <= dash) failHere("quaver.empty_item");
    }
    return !fault_;
}

bool YamlCursor::isEmptyMap() const {
    return content_.front() == '{' && withoutYamlComment(content_) == "{}";
}

std::string YamlCursor::quotedText() {
    const char quote = value_.front();
    std::string text;
    for (std::string_view rest(value_.data() + 1, end_); !rest.empty();) {
        const char letter = rest.front();
        rest.remove_prefix(1);
        if (letter == '\\' && quote == '"' && !rest.empty()) {
            takeYamlEscape(rest, text);
        } else if (letter != quote) {
            text += letter;
        } else if (quote == '\'' && rest.starts_with(quote)) {
            text += quote;
            rest.remove_prefix(1);
        } else {
            if (!withoutYamlComment(trim(takeLine(rest))).empty()) break;
            next_ = rest.data();
            nextLine();
            return text;
        }
    }
    failHere("quaver.open_quote");
    return "";
}

std::string YamlCursor::text() {
    const char* start = line_;
    std::string text;
    if (value_.starts_with('"') || value_.starts_with('\'')) {
        text = quotedText();
    } else {
        const bool block = value_.starts_with('>') || value_.starts_with('|');
        if (!block) text = withoutYamlComment(value_);
        const int owner = column_;
        for (nextLine(); indent_ > owner; nextLine()) {
            const std::string_view more = trim({line_, content_.data() + content_.size()});
            if (!block && containsText(more, ": ")) failHere("quaver.long_indent");
            text = joinWords(std::move(text), block ? more : withoutYamlComment(more));
        }
        if (!block && isYamlNull(text)) return "";
    }
    if (!isUtf8(text)) log_.warn(start, kNotUtf8Warning);
    return oneLine(text);
}

std::optional<double> YamlCursor::number() {
    std::string_view rest = value_;
    if (const std::optional<double> value = takeNumber(rest); value && rest.empty()) {
        const int owner = column_;
        nextLine();
        if (indent_ > owner) failHere("quaver.long_indent");
        return value;
    }
    const std::string word = text();
    if (word.empty()) return 0;
    if (equalsIgnoringCase(word, ".nan")) return NAN;
    if (equalsIgnoringCase(word, ".inf") || equalsIgnoringCase(word, "+.inf")) return HUGE_VAL;
    if (equalsIgnoringCase(word, "-.inf")) return -HUGE_VAL;
    return parseNumber(word);
}

}  // namespace koolkey
