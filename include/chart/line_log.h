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

    // `line` points into the text, and `key` is a literal that names a sentence without slots.
    void warn(const char* line, std::string_view key) {
        if (++count_ <= kMostListed) entries_.push_back({line, key});
    }

    int lineNumber(const char* line) const;
    // Appends the warnings in the order of the lines, and empties the log for a later part. The line of
    // `frameKey` takes the number and the sentence.
    void appendTo(Warnings& warnings, std::string_view frameKey = "fault.on_line");

private:
    static constexpr std::size_t kMostListed = 100;

    struct Entry {
        const char* line;
        std::string_view key;
    };

    std::string_view text_;
    std::vector<Entry> entries_;
    std::size_t count_ = 0;
    // Lines have been numbered up to here, so that a text of many charts is scanned only once.
    const char* counted_;
    int countedLine_ = 1;
};

}  // namespace koolkey
