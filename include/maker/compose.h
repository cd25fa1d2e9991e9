#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "chart/chart.h"
#include "chart/patterns.h"
#include "maker/song_analysis.h"

namespace koolkey {

// Any text will do: what a .osu file cannot hold is left out of it.
struct SongNames {
    std::string title;
    std::string titleUnicode;  // This and `artistUnicode` are empty if they equal `title` and `artist`.
    std::string artist;
    std::string artistUnicode;
    std::string audioFile;
    std::string coverFile;  // It may be empty.
};

struct ComposeOptions {
    int take = 1;                 // Each number gives other lanes to the same rhythm.
    std::optional<Pattern> lean;  // The charts get more of it.
    std::string remark;           // It goes into the difficulties' names, such as "double tempo".
};

struct ComposedMap {
    std::string name;      // "Hard", or for a remake "Hard (jumpstream, take 2)".
    std::string fileName;  // Windows can store it, and it differs wherever `name` does.
    std::string text;      // It is the content of the .osu file.
    double stars = 0;
    int notes = 0;
};

// Makes Easy, Normal, Hard and Expert, each harder than the last. The same arguments give the same bytes.
// Fails if the analysis has too few onsets for a map.
Result<std::vector<ComposedMap>> composeMaps(const SongAnalysis& analysis, const SongNames& names,
                                             const ComposeOptions& options = {});

// Tells whether composeMaps wrote the map, by its creator and tags.
bool isGenerated(const ChartInfo& info);
std::string composedFileName(const ChartInfo& info);

}  // namespace koolkey
