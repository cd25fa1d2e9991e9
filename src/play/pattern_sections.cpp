#include "play/pattern_sections.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr Millis kShortestPatternSectionMs = 4000;
// Playing on through a shorter gap is quicker than a new lead-in.
constexpr Millis kPatternSectionsApartMs = 2500;

}  // namespace

PatternSections sectionsOfPattern(const ChartPatterns& patterns, Pattern pattern) {
    PatternSections found;
    float hardestRating = 0;
    for (const Stretch& stretch : patterns.stretches) {
        if (stretch.pattern != pattern) continue;
        const Millis more =
            std::max(kShortestPatternSectionMs - (stretch.span.to - stretch.span.from), 0) / 2;
        const TimeSpan span{stretch.span.from - more, stretch.span.to + more};
        if (!found.sections.empty() && span.from - found.sections.back().to < kPatternSectionsApartMs) {
            found.sections.back().to = std::max(found.sections.back().to, span.to);
        } else {
            found.sections.push_back(span);
        }
        if (stretch.rating > hardestRating) found.hardest = found.sections.size() - 1;
        hardestRating = std::max(hardestRating, stretch.rating);
    }
    return found;
}

}  // namespace koolkey
