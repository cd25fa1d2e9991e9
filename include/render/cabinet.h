#pragma once

#include "render/playfield_style.h"
#include "render/scene.h"
#include "render/stage_layout.h"

// The cabinet is the frame of the game's own looks. All of it but the pulse belongs to the backdrop.
namespace koolkey {

struct Chart;

// Returns one of its sides, as for falling notes.
Image cabinetWing(const StageLayout& layout, bool right);
// Draws the lanes' shading, the bed of the keys and the deck below them.
void drawCabinetBed(const Canvas& canvas, const StageLayout& layout);

// Goes from 1 on a beat down to 0. Beats are left out as it takes to keep to three a second, where time runs
// at `speed`.
double beatPulseAt(const Chart& chart, double time, double speed);

// Lights the cabinet's lamps on the beat.
class BeatPulse {
public:
    BeatPulse(const StageLayout& layout, const PlayfieldStyle& style);

    void show(Scene& scene, const Chart& chart, double time, double speed) const;

private:
    StageLayout layout_;
    Sprite left_, right_;
};

}  // namespace koolkey
