#pragma once

#include "app/screens/editor/edit_keeper.h"
#include "app/screens/editor/edit_transport.h"
#include "app/screens/editor/music_tools.h"

namespace koolkey {

// Draws all around the lanes. Each button does an action of the screen's.
struct EditPanels {
    static constexpr double kWidth = 264;

    void drawTitle(Ui& ui, Box bar) const;
    void drawLeft(Ui& ui, Box box) const;
    void drawRight(Ui& ui, Box box) const;
    // It is at the foot of the lanes, which are redrawn by themselves while the music plays.
    void drawClock(Ui& ui, Box box) const;

    const Controls& controls;
    const EditDesk& desk;
    const EditTransport& transport;
    const MusicTools& tools;
    const EditKeeper& keeper;
    double unitsPerMs = 0;
    bool recording = false;
};

std::vector<Hint> editHints(bool recording);

}  // namespace koolkey
