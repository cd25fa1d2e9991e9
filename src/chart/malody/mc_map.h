#pragma once

#include "chart/json_cursor.h"

namespace koolkey {

// An entry of `note`: a note, the music, or another sound.
struct McNote {
    const char* line = nullptr;
    double beat = 0;
    std::optional<double> endBeat;
    std::optional<int> column;
    int sound = -1;  // It is an index into McMap::sounds.
    int volume = 100;
    double offsetMs = 0;
    bool playsByItself = false;
};

struct McChange {
    double beat = 0;
    double value = 0;
};

// An entry of `time` that has a `delay` other than 0.
struct McDelay {
    const char* line = nullptr;
    double beat = 0;
    double ms = 0;
};

// An .mc file as it is written.
struct McMap {
    ChartInfo info;  // Its audioFile is meta.song.file.
    std::optional<int> mode;
    std::optional<int> columns;
    std::vector<McChange> bpms, scrolls, meters;
    std::vector<McDelay> delays;
    const char* unreadEffect = nullptr;  // It points at the first one.
    std::vector<McNote> notes;
    std::vector<std::string> sounds;
};

// Any fault is left in the cursor.
McMap readMcMap(JsonCursor& json, LineLog& log);

}  // namespace koolkey
