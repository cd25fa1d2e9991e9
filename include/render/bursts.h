#pragma once

#include "play/judgement.h"
#include "render/sprite.h"

// The game's own effects are added light, for notes that fall in a lane so many pixels wide. Without `motion`
// they keep their shapes.
namespace koolkey {

constexpr double kHitBurstMs = 200;

// The hit is in its middle. Each verdict has its own shape as well as its colour, and a Miss has none. A
// `flat` one is for a bar, and hardly reaches below the line.
Animation makeHitBurst(Verdict verdict, int laneWidth, bool flat, bool motion);
// They rise from its lower edge, and loop.
Animation makeHoldSparks(int laneWidth, bool motion);
// It is white, brightest at its lower edge, and may be stretched to any height.
Sprite makeGlow(int width);

}  // namespace koolkey
