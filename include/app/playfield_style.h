#pragma once

#include "render/playfield_style.h"
#include "store/settings.h"

namespace koolkey {

inline PlayfieldStyle playfieldStyleOf(const Settings& settings) {
    PlayfieldStyle style{.scrollSpeed = settings.scrollSpeed,
                         .upscroll = settings.upscroll,
                         .hitPosition = settings.hitPosition,
                         .laneWidth = settings.laneWidth,
                         .noteSize = settings.noteSize,
                         .laneCover = settings.laneCover,
                         .backgroundDim = settings.backgroundDim,
                         .ownJudgementWords = settings.ownJudgementWords,
                         .flashes = settings.flashes,
                         .motion = settings.motion,
                         .colourByBeat = settings.colourByBeat,
                         .tailShorteningMs = settings.tailShorteningMs,
                         .hud = settings.hud};
    for (const HudPart part : kHudParts) style.hidden[part] = !(settings.*Settings::switchOf(part));
    return style;
}

}  // namespace koolkey
