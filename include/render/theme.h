#pragma once

#include <array>

#include "base/color.h"

// This is the look that every screen shares.
namespace koolkey::theme {

constexpr Color kBackground = Color::rgb(0x08070F);
constexpr Color kPanel = Color::rgb(0x14121F);
constexpr Color kRaised = Color::rgb(0x262338);
constexpr Color kLine = Color::rgb(0x333C5E);
constexpr Color kText = Color::rgb(0xF2F5FF);
constexpr Color kMuted = Color::rgb(0xA9AAC4);
constexpr Color kAccent = Color::rgb(0x35E0D0);
constexpr Color kWarm = Color::rgb(0xFFB547);
constexpr Color kPink = Color::rgb(0xFF4FA3);
constexpr Color kDanger = Color::rgb(0xFF4D5E);

constexpr Color kEarly = Color::rgb(0x6CB2FF);
constexpr Color kLate = kWarm;

// They go from Kool to Miss. They stay apart under each kind of colour blindness.
constexpr std::array<Color, 5> kJudgementColors{Color::rgb(0x8CFFF2), Color::rgb(0xFFD23F),
                                                Color::rgb(0x4C8DFF), Color::rgb(0xDD55AA),
                                                Color::rgb(0xF5402C)};

// They go from SS to D.
constexpr std::array<Color, 6> kGradeColors{Color::rgb(0x8CFFF2), Color::rgb(0xFFD23F), Color::rgb(0x7BE08A),
                                            Color::rgb(0x6CB2FF), Color::rgb(0xC792FF), kDanger};

// They go from stream to holds, and stay apart likewise.
constexpr std::array<Color, 7> kPatternColors{
    Color::rgb(0x3EFDB0), Color::rgb(0x4873FC), Color::rgb(0xA176C7), Color::rgb(0xFFD93E),
    Color::rgb(0xEE5C2B), Color::rgb(0xC2687C), Color::rgb(0xE1ECFF)};

}  // namespace koolkey::theme
