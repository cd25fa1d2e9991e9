#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "chart/line_log.h"

namespace koolkey {

enum class SimfileKind : std::uint8_t { Sm, Ssc };

// The order of the first seven is part of a chart's key.
enum SmList : std::uint8_t {
    kSmBpms,
    kSmStops,
    kSmDelays,
    kSmWarps,
    kSmFakes,
    kSmScrolls,
    kSmSpeeds,
    kSmSignatures,
    kSmTickCounts,
    kSmCombos,
    kSmLabels,
    kSmListCount
};

struct SmTimingTags {
    std::string_view offset;
    std::array<std::vector<std::string_view>, kSmListCount> lists;
};

struct SmChartTags {
    std::string_view style, difficulty, meter, name, description, credit, music, notes;
    SmTimingTags timing;
};

// A file's tags, as parts of its text.
struct Simfile {
    SimfileKind kind = SimfileKind::Sm;
    std::string_view version, title, subtitle, artist, titleTranslit, subtitleTranslit, artistTranslit;
    std::string_view credit, genre, music, background, banner, cdTitle, jacket, sampleStart, keySounds;
    SmTimingTags timing;
    std::vector<SmChartTags> charts;            // Only 4-key charts are kept, up to one past the limit.
    std::vector<std::string_view> otherStyles;  // Only the first few are kept.
    const char* brokenChart = nullptr;          // It points at the first broken chart.
    bool hasKnownTag = false;
};

// It changes `text` in place, as SmTagReader does.
Simfile splitSimfile(std::string& text, SimfileKind kind, LineLog& log);

// Returns the number that the text starts with, or 0. Anything after it gets a warning.
double smNumber(std::string_view text, LineLog& log);

}  // namespace koolkey
