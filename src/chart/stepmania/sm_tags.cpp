#include "sm_tags.h"

namespace koolkey {
namespace {

constexpr std::array<bool, 256> kSmMarks = [] {
    std::array<bool, 256> marks{};
    for (const char mark : std::string_view("#:;/\\")) marks[static_cast<unsigned char>(mark)] = true;
    return marks;
}();

}  // namespace

SmTagReader::SmTagReader(std::string& text)
    : start_(text.data()), from_(start_), end_(start_ + text.size()), to_(text.data()) {}

// In Shift-JIS and its like, a character's second byte can be a backslash, which must not swallow a colon.
bool SmTagReader::endsForeignCharacter() {
    if (to_ == start_ || static_cast<unsigned char>(to_[-1]) < 0x80) return false;
    if (!utf8_) utf8_ = isUtf8({start_, to_}) && isUtf8({from_, end_});
    return !*utf8_;
}

// Stops before a '#', ':' or ';', and returns it. The end of the text counts as ';'.
char SmTagReader::copyToMark() {
    for (;;) {
        // These are copied to locals, since writing a char could alias the members.
        const char* from = from_;
        char* to = to_;
        for (const char* end = end_; from != end && !kSmMarks[static_cast<unsigned char>(*from)];)
            *to++ = *from++;
        from_ = from;
        to_ = to;
        if (from_ == end_) return ';';
        if (*from_ != '/' && *from_ != '\\') return *from_;
        const bool last = from_ + 1 == end_;
        if (*from_ == '/' && !last && from_[1] == '/') {
            while (from_ != end_ && *from_ != '\n' && *from_ != '\r') ++from_;
            continue;
        }
        if (*from_ == '\\' && !last && !endsForeignCharacter()) ++from_;
        *to_++ = *from_++;
    }
}

bool SmTagReader::startsLineOf(const char* field) const {
    const char* at = to_;
    while (at != field && (at[-1] == ' ' || at[-1] == '\t')) --at;
    return at == field || at[-1] == '\n' || at[-1] == '\r';
}

bool SmTagReader::next(SmTag& tag) {
    while (copyToMark() != '#') {
        if (from_ == end_) return false;
        *to_++ = *from_++;
    }
    *to_++ = *from_++;
    tag = {};
    const char* firstField = nullptr;
    for (const char* field = to_;;) {
        const char mark = copyToMark();
        // A '#' that starts a line opens the next tag: the ';' was forgotten.
        if (mark == '#' && !startsLineOf(field)) {
            *to_++ = *from_++;
            continue;
        }
        if (!firstField) {
            tag.name = trim({field, to_});
        } else if (tag.fieldCount < tag.fields.size()) {
            tag.fields[tag.fieldCount++] = trim({field, to_});
        }
        if (mark != ':') break;
        *to_++ = *from_++;
        field = to_;
        if (!firstField) firstField = field;
    }
    if (firstField) tag.text = trim({firstField, to_});
    return true;
}

}  // namespace koolkey
