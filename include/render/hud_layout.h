#pragma once

#include "render/skin.h"
#include "render/stage_layout.h"

namespace koolkey {

// The words EARLY and LATE each take this much of the hit-error bar's width.
constexpr double kErrorWordUnits = 44;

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
    // Returns what to store for the part to be drawn from that point, or as near to it as fits. Within
    // `snap` pixels, it goes to its standard row or column.
    HudPlace placeAt(HudPart part, int x, int y, int snap = 0) const;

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
        // This leads to the point from which a move is counted. It is an earlier standard place, so that
        // stored layouts keep their meaning.
        Point origin = {};
    };

    void placeOnStage(const StageLayout& stage, const Skin& skin, const PlayfieldStyle& style);
    void placeErrorBar(const StageLayout& stage, const Skin& skin, int judgementY);
    void placeAroundStage(const StageLayout& stage);
    HudSpot sized(HudPart part, int percent) const;
    HudSpot movedInside(HudSpot spot, int dx, int dy) const;

    Size size_;
    PerHudPart<HudPlace> places_;
    PerHudPart<Standard> standards_;
    PerHudPart<HudSpot> spots_;
};

}  // namespace koolkey
