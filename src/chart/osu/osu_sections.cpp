#include "osu_sections.h"

#include <optional>

#include "base/text.h"

namespace koolkey {
namespace {

// Returns null for a section that the game has no use for.
OsuSections::Blocks* blocksNamed(OsuSections& sections, std::string_view name) {
    if (equalsIgnoringCase(name, "Metadata")) return &sections.metadata;
    if (equalsIgnoringCase(name, "Difficulty")) return &sections.difficulty;
    if (equalsIgnoringCase(name, "Variables")) return &sections.variables;
    if (equalsIgnoringCase(name, "Events")) return &sections.events;
    if (equalsIgnoringCase(name, "TimingPoints")) return &sections.timingPoints;
    if (equalsIgnoringCase(name, "HitObjects")) return &sections.hitObjects;
    if (equalsIgnoringCase(name, "Editor") || equalsIgnoringCase(name, "Colours")) return nullptr;
    return &sections.general;
}

bool endsAtLineStart(std::string_view text) {
    while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    return text.empty() || text.back() == '\n' || text.back() == '\r';
}

std::optional<std::string_view> headingName(std::string_view line) {
    line = trim(line.substr(0, line.find("//")));
    if (!line.ends_with(']')) return std::nullopt;
    return trim(line.substr(1, line.size() - 2));
}

}  // namespace

OsuSections splitOsuSections(std::string_view text) {
    OsuSections sections;
    OsuSections::Blocks* current = &sections.general;
    std::size_t blockStart = 0;
    const auto closeBlock = [&](std::size_t end) {
        const std::string_view block = trim(text.substr(blockStart, end - blockStart));
        if (current && !block.empty()) current->push_back(block);
    };
    // Brackets are rare, so searching for them skips whole sections at memory speed.
    for (std::size_t at = text.find('['); at != std::string_view::npos;) {
        std::string_view rest = text.substr(at);
        const std::string_view line = takeLine(rest);
        const std::size_t nextLine = text.size() - rest.size();
        if (const auto name = endsAtLineStart(text.substr(0, at)) ? headingName(line) : std::nullopt) {
            closeBlock(at);
            current = blocksNamed(sections, *name);
            blockStart = nextLine;
        }
        at = text.find('[', nextLine);
    }
    closeBlock(text.size());
    return sections;
}

}  // namespace koolkey
