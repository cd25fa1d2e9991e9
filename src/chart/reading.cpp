#include "chart/reading.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace koolkey {
namespace {

constexpr char32_t kUnreadableCharacter = 0xFFFD;

char32_t takeHexDigits(std::string_view& rest, std::size_t digits) {
    std::uint32_t value = 0;
    if (rest.size() < digits ||
        std::from_chars(rest.data(), rest.data() + digits, value, 16).ptr != rest.data() + digits) {
        return kUnreadableCharacter;
    }
    rest.remove_prefix(digits);
    return value;
}

}  // namespace

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t before = text.size();
        if (takeCharacter(text) >= 0x80 && before - text.size() == 1) return false;
    }
    return true;
}

std::string oneLine(std::string_view text, std::size_t mostBytes) {
    std::string line;
    for (text = trim(text); !text.empty() && line.size() < mostBytes;) {
        const char32_t character = takeCharacter(text);
        if (character >= ' ') {
            appendCharacter(line, character);
        } else if (!line.empty()) {
            text = trim(text);
            if (!line.ends_with(' ')) line += ' ';
        }
    }
    return std::string(trim(line));
}

std::string joinWords(std::string first, std::string_view second) {
    if (!first.empty() && !second.empty()) first += ' ';
    first += second;
    return first;
}

void appendEscapedCharacter(std::string_view& rest, std::size_t digits, std::string& text) {
    char32_t character = takeHexDigits(rest, digits);
    if (character >> 10 == 0xD800 >> 10 && rest.starts_with("\\u")) {
        std::string_view after = rest.substr(2);
        if (const char32_t low = takeHexDigits(after, 4); low >> 10 == 0xDC00 >> 10) {
            character = 0x10000 + ((character & 0x3FF) << 10 | (low & 0x3FF));
            rest = after;
        }
    }
    const bool valid = character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
    appendCharacter(text, valid ? character : kUnreadableCharacter);
}

std::optional<double> takeNumber(std::string_view& text) {
    // Most values are short whole numbers, which the library reads several times slower.
    constexpr std::size_t kMostPlainDigits = 9;
    const std::size_t most = std::min(text.size(), kMostPlainDigits);
    std::size_t digits = 0;
    int whole = 0;
    for (; digits < most && text[digits] >= '0' && text[digits] <= '9'; ++digits) {
        whole = whole * 10 + (text[digits] - '0');
    }
    const char next = digits < text.size() ? text[digits] : ' ';
    if (digits > 0 && digits < kMostPlainDigits && next != '.' && next != 'e' && next != 'E') {
        text.remove_prefix(digits);
        return whole;
    }
    const char* start = text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto parsed = std::from_chars(start, text.data() + text.size(), value);
    if (parsed.ec != std::errc{} || !std::isfinite(value)) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(parsed.ptr - text.data()));
    return value;
}

bool endsWithAny(std::string_view name, std::span<const std::string_view> endings) {
    return std::ranges::any_of(endings, std::bind_front(endsWithIgnoringCase, name));
}

std::vector<FileChart> onlyChart(FileChart chart) {
    std::vector<FileChart> charts;
    charts.push_back(std::move(chart));
    return charts;
}

std::vector<FileChart> finishOnlyChart(ChartBuilder& builder, LineLog& log) {
    FileChart only = builder.finish();
    Warnings warnings;
    log.appendTo(only.chart ? only.chart->warnings : warnings);
    // If every note was dropped, the first warning says why.
    if (only.why == Refusal::NoNotes && !warnings.empty())
        return refuseFile(only.why, twoSentences(only.chart.error().message, warnings[0]));
    return onlyChart(std::move(only));
}

std::vector<FileChart> refuseFile(Refusal why, Message message) {
    return onlyChart({Error{std::move(message)}, why});
}

Message otherKeyCountMessage(int keys) {
    return msg(keys == 8 || keys == 11 || keys == 18 ? "map.other_key_count_an" : "map.other_key_count",
               keys);
}

Message pastLimit(std::string_view key, std::size_t limit) {
    return msg(key, formatGrouped(static_cast<std::int64_t>(limit)));
}

}  // namespace koolkey
