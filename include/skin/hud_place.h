#pragma once

#include <array>

namespace koolkey {

// What a play shows besides its lanes and notes.
enum class HudPart { Judgement, ErrorBar, Combo, Life, Score, Pace, Counts, Title, ProgressBar };

constexpr std::array kHudParts{HudPart::Judgement, HudPart::ErrorBar, HudPart::Combo,
                               HudPart::Life,      HudPart::Score,    HudPart::Pace,
                               HudPart::Counts,    HudPart::Title,    HudPart::ProgressBar};

// How far the player has moved a part from its standard place, in thousandths of the window, and its size.
struct HudPlace {
    static constexpr int kFurthest = 4000;

    int x = 0;
    int y = 0;
    int size = 100;  // Percent.

    friend bool operator==(const HudPlace&, const HudPlace&) = default;
};

template <class Value>
struct PerHudPart {
    std::array<Value, kHudParts.size()> values{};

    Value& operator[](HudPart part) { return values[static_cast<std::size_t>(part)]; }
    const Value& operator[](HudPart part) const { return values[static_cast<std::size_t>(part)]; }

    friend bool operator==(const PerHudPart&, const PerHudPart&) = default;
};

}  // namespace koolkey
