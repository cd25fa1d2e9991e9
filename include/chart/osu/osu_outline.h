#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "base/folder.h"
#include "chart/chart.h"

namespace koolkey {

// A note as its line gives it, before any repair.
struct OsuWrittenNote {
    const char* line = nullptr;  // It points into the text.
    int lane = 0;
    Millis start = 0;
    Millis end = 0;
};

// What the reader makes of a .osu text, for an editor: nothing is refused, not even a map without notes.
struct OsuOutline {
    ChartInfo info;
    std::vector<TempoPoint> tempos;
    std::vector<OsuWrittenNote> notes;  // They are in the file's order.
};

OsuOutline outlineOsu(std::string_view text);

// Returns the name that a set's .osb file must have for this map.
std::string storyboardFileOf(const ChartInfo& info);

// Returns the files of the set that a .osu text uses, by the names under which it will find them in another
// folder: music, pictures, hit sounds and the storyboard. A map without notes has no hit sounds.
std::map<std::string, Folder::File> filesUsedByOsu(std::string_view text, const Folder& set);

}  // namespace koolkey
