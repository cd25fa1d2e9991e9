#pragma once

#include <string_view>
#include <vector>

namespace koolkey {

// The text under each heading of a .osu or .osb file. A heading may come more than once, in any order.
struct OsuSections {
    using Blocks = std::vector<std::string_view>;

    Blocks general;  // As in osu!, it also gets the text under no heading or an unknown one.
    Blocks metadata;
    Blocks difficulty;
    Blocks variables;
    Blocks events;
    Blocks timingPoints;
    Blocks hitObjects;
};

OsuSections splitOsuSections(std::string_view text);

}  // namespace koolkey
