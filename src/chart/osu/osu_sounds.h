#pragma once

#include <string>
#include <string_view>

#include "chart/chart.h"
#include "osu_settings.h"

namespace koolkey {

// The sound fields of a hit object, as written.
struct OsuObjectSound {
    int bits = 0;  // 1 normal, 2 whistle, 4 finish, 8 clap.
    SampleChoice samples;
    int additionSet = 0;
    std::string_view file;

    // Fills in what the object leaves to its timing point.
    void inherit(const SampleChoice& point);
    friend auto operator<=>(const OsuObjectSound&, const OsuObjectSound&) = default;
};

// Gives each note its hit sound. `written` goes by Note::order, and has had inherit() called on it.
void addOsuHitSounds(Chart& chart, std::span<const OsuObjectSound> written);

}  // namespace koolkey
