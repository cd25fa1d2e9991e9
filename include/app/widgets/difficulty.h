#pragma once

#include "library/song_list.h"
#include "store/settings.h"
#include "ui/ui.h"

namespace koolkey {

// It is the one figure by which a map's difficulty is shown: its rating, or its stars if the player prefers.
struct Difficulty {
    double value = 0;
    bool inStars = false;

    static Difficulty of(const MapInfo& map, Rate rate, const Settings& settings);
    // The chart is in map time. This goes through all its notes.
    static Difficulty of(const Chart& map, Rate rate, const Settings& settings);

    std::string text() const;
    // Gives its place on the scale of colours, from 0 to 1.
    double share() const;
    Color color() const;
};

// Fills the box with the figure on its colour.
void drawDifficulty(Ui& ui, const Box& box, Difficulty difficulty);

}  // namespace koolkey
