#pragma once

#include "chart/tempo_map.h"
#include "sm_timing.h"

namespace koolkey {

constexpr int kSmRowsInBeat = 48;
constexpr int kSmRowsInMeasure = 4 * kSmRowsInBeat;

// When each row is due, and how the rows scroll by.
class SmClock {
public:
    struct Moment {
        double time = 0;
        bool judged = true;
    };

    explicit SmClock(const SmTiming& timing);

    Moment at(int row) const;
    void describe(TempoMap& tempos, double lastEnd) const;

private:
    // A row where something changes, and what holds from there on.
    struct Point {
        int row = 0;
        double time = 0;  // The row's notes are due after its delay, and before its stop.
        double delayMs = 0;
        double stopMs = 0;
        double msPerRow = 0;  // It is 0 in a warp.
        double bpm = 0;
        double scroll = 1;
        bool skipped = false;  // A warp skips the row, unless it has a pause.
        bool fake = false;

        double timeOf(int later) const { return time + stopMs + (later - row) * msPerRow; }
    };

    void addTempos(TempoMap& tempos, double lastEnd) const;
    void addVelocities(TempoMap& tempos, double lastEnd) const;

    std::vector<Point> points_;  // The first is on row 0.
};

}  // namespace koolkey
