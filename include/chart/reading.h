#pragma once

#include "base/text.h"
#include "chart/chart_builder.h"
#include "chart/formats.h"

// The readers of other games' files share these helpers.
namespace koolkey {

constexpr std::size_t kLongestChartText = 1024;
constexpr std::size_t kLongestFileName = 260;
constexpr std::string_view kNotUtf8Warning = "map.not_utf8";

// A keyword, which matches in any letter case.
struct Word {
    std::string_view text;

    bool is(std::string_view wanted) const {
        return text.size() == wanted.size() && (text == wanted || equalsIgnoringCase(text, wanted));
    }
};

struct ReadFault {
    Refusal why = Refusal::NotAMap;
    Message message;
};

bool isUtf8(std::string_view text);
// Returns trimmed, clipped and valid UTF-8, with a space for each run of control characters.
std::string oneLine(std::string_view text, std::size_t mostBytes = kLongestChartText);
// Puts a space between the two, unless one is empty.
std::string joinWords(std::string first, std::string_view second);

// Takes the hexadecimal digits of an escape from `rest`, and with them the second half of a surrogate pair.
void appendEscapedCharacter(std::string_view& rest, std::size_t digits, std::string& text);

// Removes and returns the number that `text` starts with. Infinity and NaN are not numbers.
std::optional<double> takeNumber(std::string_view& text);

// Ignores letter case.
bool endsWithAny(std::string_view name, std::span<const std::string_view> endings);

std::vector<FileChart> onlyChart(FileChart chart);
// Finishes a file that holds one chart.
std::vector<FileChart> finishOnlyChart(ChartBuilder& builder, LineLog& log);

std::vector<FileChart> refuseFile(Refusal why, Message message);
Message otherKeyCountMessage(int keys);
// The line of that key takes the limit.
Message pastLimit(std::string_view key, std::size_t limit);

}  // namespace koolkey
