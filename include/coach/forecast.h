#pragma once

#include <map>
#include <optional>

#include "library/song_list.h"
#include "plays/play.h"

namespace koolkey {

// The accuracy that the player can expect on any map. docs/internals/skills.md has the model.
class Forecast {
public:
    // Gives nothing while there are too few plays to go by.
    static std::optional<Forecast> from(PlaySpan plays);

    double accuracyOn(const MapInfo& map, Rate rate) const;

private:
    // The loss on the easiest maps, the rating that costs ten points more, the steepness, and then how much
    // harder each pattern is for the player. All are logarithms.
    using Curve = std::array<double, 3 + kPatternCount>;

    Curve curve_{};
    std::map<MapKey, double> misfits_;  // These are the maps that were played, and how they defied the curve.
};

}  // namespace koolkey
