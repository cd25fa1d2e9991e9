#pragma once

#include <optional>

#include "chart/chart.h"
#include "chart/limits.h"
#include "chart/line_log.h"
#include "osu_sections.h"

namespace koolkey {

// Which samples to use. In a note, 0 leaves the choice to the timing point.
struct SampleChoice {
    int set = 0;  // 1 normal, 2 soft, 3 drum.
    int index = 0;
    int volume = 0;

    friend auto operator<=>(const SampleChoice&, const SampleChoice&) = default;
};

// What the header and the `key: value` sections say about reading the rest.
struct OsuSettings {
    bool hasHeader = false;
    int timeShift = 0;  // It is added to the times of old files.
    std::optional<int> mode;
    std::optional<double> circleSize;
    // These let a refusal name a line that could not be read.
    const char* modeLine = nullptr;
    const char* circleSizeLine = nullptr;
    double sliderMultiplier = 1.4;
    SampleChoice samples{1, 0, 100};
};

OsuSettings readOsuSettings(const OsuSections& sections, ChartInfo& info, LineLog& log);

}  // namespace koolkey
