#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "chart/limits.h"
#include "osu_sections.h"

namespace koolkey {

// A storyboard's [Variables]: lines of "$name=text", whose names stand for that text anywhere in an event.
class OsuVariables {
public:
    explicit OsuVariables(const OsuSections::Blocks& blocks);

    bool empty() const { return values_.empty(); }
    // Returns nothing if the variables form a cycle, or the text grows past a limit.
    std::optional<std::string> expand(std::string_view line);

private:
    bool appendExpanded(std::string_view text, int depth, std::string& line);

    std::unordered_map<std::string_view, std::string_view> values_;
    std::size_t longestName_ = 0;
    // This budget counts the bytes written and the names tried in the whole file.
    std::int64_t workLeft_ = kLargestMapBytes;
};

}  // namespace koolkey
