#pragma once

#include "app/preferences.h"
#include "app/screens/select/song_drafts.h"
#include "app/standings.h"
#include "app/widgets/difficulty.h"
#include "plays/play_list.h"
#include "ui/controls.h"

namespace koolkey {

// The selected map as song select leads with it: its names, its difficulty, the best score and the Play
// button.
struct SongBanner {
    Preferences& preferences;
    const Controls& controls;
    const PlayList& plays;
    const SongSet& set;
    const MapInfo& map;
    Difficulty difficulty;
    Standings& standings;
    const SongDrafts& drafts;
    std::string expectedAccuracy;

    // Draws at the bottom of the box, and returns what is free above it.
    Box draw(Ui& ui, Box box) const;
    void drawButtons(Ui& ui, Box line) const;
    void drawBest(Ui& ui, Box line) const;
    void drawMap(Ui& ui, Box line) const;
    void drawNames(Ui& ui, Box& box) const;
};

}  // namespace koolkey
