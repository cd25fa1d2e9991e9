#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace koolkey {

// Warnings about the lines of one text. Lines are numbered only at the end, so reading need not count them.
class LineLog {
public:
    explicit LineLog(std::string_view text) : text_(text), counted_(text.data()) {}

    // `line` points into the text, and `what` is a literal.
    void warn(const char* line, std::string_view what) {
        if (++count_ <= kMostListed) entries_.push_back({line, what});
    }

    int lineNumber(const char* line) const;
    // Appends "<label> 12: <what>" in the order of the lines, and empties the log for a later part.
    void appendTo(Warnings& warnings, std::string_view label);

private:
    static constexpr std::size_t kMostListed = 100;

    struct Entry {
        const char* line;
        std::string_view what;
    };

    std::string_view text_;
    std::vector<Entry> entries_;
    std::size_t count_ = 0;
    // Lines have been numbered up to here, so that a text of many charts is scanned only once.
    const char* counted_;
    int countedLine_ = 1;
};

}  // namespace koolkey
