#pragma once

#include "chart/patterns.h"
#include "editor/hearing.h"
#include "editor/osu_text.h"

namespace koolkey {

struct Problem {
    // From ChordTooLarge on, they are osu!mania's limits for the difficulty that the map's name says it is.
    enum class Kind {
        NoSound,
        OffGrid,
        Stacked,
        TinyHold,
        EmptyLane,
        Spike,
        ChordTooLarge,
        RunTooFast,
        RunTooLong,
        HoldTooShort,
        SettingsTooHigh
    };

    Kind kind = Kind::NoSound;
    TimeSpan span;  // Faults of one kind that follow each other closely are one problem.
    int lane = -1;  // It is that of the first, if that has one.
    int count = 1;

    bool hasPlace() const { return kind != Kind::EmptyLane && kind != Kind::SettingsTooHigh; }
};

// They are in order of time. Without a hearing, no note is found to be on no sound.
std::vector<Problem> findProblems(const OsuText& text, const Hearing* hearing);
Message describe(const Problem& problem);

// All that follows from a map and takes too long for a frame.
struct Review {
    static constexpr std::size_t kDensityBins = 120;

    std::shared_ptr<const Chart> chart;  // It is null without notes.
    ChartPatterns patterns;
    std::vector<Problem> problems;
    TimeSpan reach;
    std::vector<float> density;  // It covers the reach, from 0 to 1 for the densest.
};

Review reviewOf(const OsuText& text, TimeSpan reach, const Hearing* hearing);

}  // namespace koolkey
