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

struct ComposedMap {
    std::string name;      // "Hard", or for a remake "Hard (jumpstream, take 2)".
    std::string fileName;  // Windows can store it, and it differs wherever `name` does.
    std::string text;      // It is the content of the .osu file.
    double stars = 0;
    int notes = 0;
    double rating = 0;
    Warnings warnings = {};  // They say where the music could not carry what was asked for.
};

// Makes the recipe's maps, each harder than the last, from an analysis that was made with its tempo and BPM.
// The same arguments give the same bytes. Fails if the analysis has too few onsets for a map.
Result<std::vector<ComposedMap>> composeMaps(const SongAnalysis& analysis, const SongNames& names,
                                             const Recipe& recipe = {});

std::string composedFileName(const ChartInfo& info);

}  // namespace koolkey
