#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/color.h"
#include "base/lanes.h"
#include "base/result.h"

namespace koolkey {

// Distances in a skin are in units, of which the screen's height has this many.
constexpr double kScreenUnits = 480;
// This holds for a picture that is not @2x.
constexpr double kSkinPixelsPerUnit = 1.6;

// What a skin.ini says about four keys, with osu!'s defaults. An empty picture name means the usual one.
struct SkinIni {
    // Which of a lane's pictures are turned over when notes scroll up.
    struct Flips {
        bool note = true, head = true, body = true, tail = true, key = true, keyDown = true;
    };
    struct Lane {
        double width = 30;
        double flashWidth = 0;  // This and the next follow `width` if they are 0.
        double holdLightWidth = 0;
        Color color = kBlack;
        Color lightColor = kWhite;
        std::string note, head, body, tail, key, keyDown;
        Flips flips;
        bool stretchesBody = true;
    };
    struct NumberFont {
        std::string prefix;
        double overlap = 0;  // In pixels of a picture that is not @2x.
    };

    PerLane<Lane> lanes;
    std::array<double, kLaneCount - 1> spacing{};  // Below zero, lanes overlap.
    std::array<double, kLaneCount + 1> lineWidths{2, 2, 2, 2, 2};
    double hitPosition = 402;
    double lightPosition = 413;  // This and the next two may be off the screen.
    double scorePosition = 300;
    double comboPosition = 111;
    double barLineHeight = 1.2;
    double widthForNoteHeight = 0;  // At 0 it follows the narrowest lane.
    bool judgementLine = true;
    bool keysUnderNotes = false;
    bool upsideDown = false;
    bool cabinet = false;  // The game's own looks have a frame that pulses. No skin.ini can ask for it.
    Color lineColor = kWhite;
    Color barLineColor = kWhite;
    Color judgementLineColor = kWhite;
    std::string stageLeft, stageRight, stageBottom, stageHint, stageLight, flash, holdLight;
    std::array<std::string, 5> judgements;  // They run from Kool to Miss.
    NumberFont scoreFont, comboFont;
};

// A bad value is skipped, with a warning that gives its line number.
SkinIni parseSkinIni(std::string_view bytes, Warnings& warnings);

}  // namespace koolkey
