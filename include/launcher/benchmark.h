#pragma once

#include <string>

#include "app/cli/command_line.h"
#include "chart/chart.h"
#include "render/back_buffer.h"
#include "render/skin.h"

namespace koolkey {

// Milliseconds to judge, draw and present one frame of autoplay, over a background.
struct FrameFigures {
    double frameP50 = 0;
    double frameP99 = 0;
    double floorP50 = 0;     // One copy and one present of the whole window.
    double shortMapP50 = 0;  // At the end of 1,000 notes, 40 a second with holds.
    double longMapP50 = 0;   // At the end of 100,000 such notes.
};

// Fills the buffer with the game's playfield for a few seconds. The skins and the kinds of frame take turns,
// so that a busy machine slows all alike. Without a chart, the first two figures are those of the 1,000
// notes.
std::vector<FrameFigures> measureFrames(BackBuffer& buffer, std::span<const Skin> skins,
                                        const Chart* played = nullptr);

// The floor: milliseconds for one copy and one present of the whole window.
double timeWholeWindow(const Image& picture, BackBuffer& buffer);

// Opens a window, measures frames and key sampling in it, and returns the figures as one line of JSON.
std::string benchmarkJson(Size size, const Skin& skin, const Chart* played);

}  // namespace koolkey
