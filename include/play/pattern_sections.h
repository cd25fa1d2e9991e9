#pragma once

#include <vector>

#include "chart/patterns.h"

namespace koolkey {

struct PatternSections {
    std::vector<TimeSpan> sections;  // They are in order. A chart that lacks the pattern has none.
    std::size_t hardest = 0;
};

// Stretches that lie close together are one section. A short one takes in the notes around it.
PatternSections sectionsOfPattern(const ChartPatterns& patterns, Pattern pattern);

}  // namespace koolkey
