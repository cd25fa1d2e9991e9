#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "chart/reading.h"

namespace koolkey {

// "#NAME:field:field;". All of it is trimmed.
struct SmTag {
    std::string_view name;
    std::string_view text;  // All the fields, with their colons.
    std::array<std::string_view, 6> fields;
    std::size_t fieldCount = 0;  // It counts the fields above.

    bool is(std::string_view wanted) const { return Word{name}.is(wanted); }
};

// Takes comments and escapes out of the text as it goes. What it has passed stays put, on its own line.
class SmTagReader {
public:
    explicit SmTagReader(std::string& text);

    bool next(SmTag& tag);

private:
    char copyToMark();
    bool endsForeignCharacter();
    bool startsLineOf(const char* field) const;

    const char* start_;
    const char* from_;
    const char* end_;
    char* to_;
    std::optional<bool> utf8_;
};

}  // namespace koolkey
