#pragma once

#include "skin/hud_place.h"

namespace koolkey {

// How the player wants a playfield to look. The members mean what the settings of the same names do.
struct PlayfieldStyle {
    double scrollSpeed = 15;
    bool upscroll = false;
    int hitPosition = 0;
    int laneWidth = 100;
    int noteSize = 100;
    int laneCover = 0;
    int backgroundDim = 60;
    bool ownJudgementWords = false;
    bool flashes = true;
    bool motion = true;
    bool colourByBeat = false;
    int tailShorteningMs = 0;
    PerHudPart<bool> hidden;
    PerHudPart<HudPlace> hud;

    friend bool operator==(const PlayfieldStyle&, const PlayfieldStyle&) = default;
};

}  // namespace koolkey
