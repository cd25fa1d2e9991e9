#pragma once

#include <string>
#include <vector>

#include "chart/chart.h"

namespace koolkey {

// What a 4-key .osu file is written from. Each list is in order of time.
struct OsuDraft {
    struct Tempo {
        double time = 0;
        double beatMs = 500;
        int meter = 4;
        double velocity = 1;  // This scroll velocity holds until the next tempo.
    };

    struct Key {
        Millis start = 0;
        Millis end = 0;  // It equals `start` for a tap.
        int lane = 0;

        friend bool operator==(Key, Key) = default;
    };

    ChartInfo info;  // Its BPMs and its musicStart are not written.
    double overallDifficulty = 8;
    double drainRate = 8;
    std::vector<Tempo> tempos;
    std::vector<TimeSpan> breaks;
    std::vector<Key> keys;
};

// Writes format v14, as osu! does. Each name is written as osuLineOf gives it. Fails only if the format
// cannot spell the name of the music's or the background's file.
Result<std::string> writeOsu(const OsuDraft& draft);

// Returns valid UTF-8 on one line, without spaces around it.
std::string osuLineOf(std::string_view text);

}  // namespace koolkey
