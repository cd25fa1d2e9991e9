#include "play/finding.h"

#include <cmath>

namespace koolkey {
namespace {

Message placeName(const PlayPart& part) {
    const Message pattern = patternWord(*part.pattern);
    return part.aboveBpm ? msg("finding.above_bpm", pattern, *part.aboveBpm) : pattern;
}

}  // namespace

Message faultSentence(const PlayPart& part, Finding::Fault fault, double amount) {
    // Each combination is a whole line, so that any language can word it in its own way.
    constexpr std::string_view kLines[][5] = {
        {"finding.late.both_in", "finding.late.left", "finding.late.left_in", "finding.late.right",
         "finding.late.right_in"},
        {"finding.early.both_in", "finding.early.left", "finding.early.left_in", "finding.early.right",
         "finding.early.right_in"},
        {"finding.uneven.both_in", "finding.uneven.left", "finding.uneven.left_in", "finding.uneven.right",
         "finding.uneven.right_in"},
        {"finding.misses.both_in", "finding.misses.left", "finding.misses.left_in", "finding.misses.right",
         "finding.misses.right_in"},
        {"finding.releases.both_in", "finding.releases.left", "finding.releases.left_in",
         "finding.releases.right", "finding.releases.right_in"},
    };
    const std::size_t column = !part.hand ? 0 : (part.hand == Hand::Left ? 1 : 3) + (part.pattern ? 1 : 0);
    return msg(kLines[static_cast<std::size_t>(fault)][column], std::lround(std::abs(amount)),
               part.pattern ? placeName(part) : Message());
}

Message partName(const PlayPart& part) {
    if (!part.hand) return msg("finding.part.both_in", placeName(part));
    const bool left = part.hand == Hand::Left;
    if (!part.pattern) return msg(left ? "finding.part.left" : "finding.part.right");
    return msg(left ? "finding.part.left_in" : "finding.part.right_in", placeName(part));
}

}  // namespace koolkey
