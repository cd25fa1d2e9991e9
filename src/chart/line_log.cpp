#include "chart/line_log.h"

#include <algorithm>

#include "base/text.h"

namespace koolkey {
namespace {

// `to` points at a character of the text, not past it.
int lineEndsBetween(const char* from, const char* to) {
    int count = 0;
    for (; from < to; ++from) {
        if (*from == '\n' || (*from == '\r' && from[1] != '\n')) ++count;
    }
    return count;
}

}  // namespace

int LineLog::lineNumber(const char* line) const {
    return 1 + lineEndsBetween(text_.data(), line);
}

void LineLog::appendTo(Warnings& warnings, std::string_view frameKey) {
    std::ranges::stable_sort(entries_, {}, &Entry::line);
    if (!entries_.empty() && entries_.front().line < counted_) {
        counted_ = text_.data();
        countedLine_ = 1;
    }
    for (const Entry& entry : entries_) {
        countedLine_ += lineEndsBetween(counted_, entry.line);
        counted_ = entry.line;
        warnings.push_back(msg(frameKey, countedLine_, msg(entry.key)));
    }
    if (count_ > kMostListed) {
        warnings.push_back(
            msg("fault.unlisted", formatGrouped(static_cast<std::int64_t>(count_ - kMostListed))));
    }
    entries_.clear();
    count_ = 0;
}

}  // namespace koolkey
