#pragma once

#include <vector>

#include "chart/tempo_map.h"
#include "osu_settings.h"

namespace koolkey {

// A map's timing points: the beat, speed and samples that are in force at each time.
class OsuTimeline {
public:
    // A stretch runs from one distinct time of the file's lines to the next.
    struct Stretch {
        double time = 0;
        double beatLength = 0;
        double velocity = 1;
        SampleChoice samples;
    };

    // Adds the beats and velocities to `tempos`.
    OsuTimeline(const OsuSections::Blocks& blocks, const OsuSettings& settings, TempoMap& tempos,
                LineLog& log);

    // The first stretch extends backwards. Look-ups are fastest in order of time.
    const Stretch& at(double time);

private:
    std::vector<Stretch> stretches_;  // There is at least one.
    std::size_t lastFound_ = 0;
};

}  // namespace koolkey
