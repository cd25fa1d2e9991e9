#pragma once

#include "render/skin.h"
#include "render/stage_layout.h"

namespace koolkey {

// This is where one part of the display is drawn, in a playfield's pixels.
struct HudSpot {
    int x = 0;  // This is the point that the part is drawn from, and grows around.
    int y = 0;
    double unit = 0;  // It counts the pixels to a unit, at the player's size.
    Rect area;        // This is about what it takes. It is empty if the playfield has no room for it.
    bool shown = false;

    int pixels(double units) const { return roundToInt(units * unit); }
    int thickness(double units) const { return std::max(1, pixels(units)); }
};

// Works out the places of the display's parts: the skin's or the game's, and then the player's changes. A
// part that the player has changed stays inside the playfield.
class HudLayout {
public:
    HudLayout(const StageLayout& stage, const Skin& skin, const PlayfieldStyle& style);

    const HudSpot& operator[](HudPart part) const { return spots_[part]; }
    // Returns the spot inside the playfield, even if the skin puts it outside.
    HudSpot reachable(HudPart part) const;
    // Returns what to store for the part to be drawn from that point, or as near to it as fits.
    HudPlace placeAt(HudPart part, int x, int y) const;

private:
    // This is a part at its standard place and size.
    struct Standard {
        int x = 0;
        int y = 0;
        double unit = 0;
        // These tell how far it reaches from its point, in units.
        double left = 0;
        double up = 0;
        double right = 0;
        double down = 0;
        // These count the pixels to a step of a HudPlace.
        double stepX = 0;
        double stepY = 0;
    };

    void placeOnStage(const StageLayout& stage, const Skin& skin, const PlayfieldStyle& style);
    void placeAroundStage(const StageLayout& stage);
    HudSpot sized(HudPart part, int percent) const;
    HudSpot movedInside(HudSpot spot, int dx, int dy) const;

    Size size_;
    PerHudPart<HudPlace> places_;
    PerHudPart<Standard> standards_;
    PerHudPart<HudSpot> spots_;
};

}  // namespace koolkey
