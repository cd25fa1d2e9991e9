#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "play/judgement.h"

namespace koolkey {

// The mods that change how osu! judges. Mods holds those that move the notes.
struct OsuMods {
    double speed = 1;  // It is exact, since lazer has finer steps than a Rate.
    bool hardRock = false;
    bool easy = false;
    bool scoreV2 = false;
    bool classic = false;
    std::optional<double> overallDifficulty;  // It replaces the map's.

    friend bool operator==(const OsuMods&, const OsuMods&) = default;
};

// A play as osu! recorded it. Turning its times into real time rounds them, so the rulesets judge these.
struct OsuPlay {
    OsuMods mods;
    std::vector<LaneEdge> edges;  // They are in map time, and in order.
    Millis shift = 0;             // They have been moved so much later than their file has them.
};

using SharedOsuPlay = std::shared_ptr<const OsuPlay>;

}  // namespace koolkey
