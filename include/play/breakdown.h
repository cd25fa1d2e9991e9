#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "chart/patterns.h"
#include "play/analysis.h"

namespace koolkey {

enum class Hand : std::uint8_t { Left, Right };
constexpr std::array kHands{Hand::Left, Hand::Right};

constexpr Hand handOf(int lane) {
    return lane < kLaneCount / 2 ? Hand::Left : Hand::Right;
}
std::string_view handName(Hand hand);

// A judgement, with the stretch in which its note starts.
struct PlacedJudgement {
    Judgement judgement;
    Pattern pattern = Pattern::Stream;
    float bpm = 0;
};

// The result is in the order of the notes' times. `patterns` must come from `played`, the chart after mods.
std::vector<PlacedJudgement> placeJudgements(const Chart& played, const ChartPatterns& patterns,
                                             std::span<const Judgement> judgements);

// A filter on a play's notes. A field that is not set matches every note.
struct PlayPart {
    std::optional<Pattern> pattern = {};
    std::optional<Hand> hand = {};
    std::optional<int> aboveBpm = {};

    // Tells whether the part has notes in a stretch of that pattern and speed.
    bool covers(Pattern stretch, float bpm) const;
    bool holds(const PlacedJudgement& placed) const;

    friend bool operator==(const PlayPart&, const PlayPart&) = default;
};

// Summarises the judgements in the part or, if not `inside`, all the others.
PartFigures figuresOf(std::span<const PlacedJudgement> play, const PlayPart& part, bool inside = true);

struct HandFigures {
    PartFigures both;
    std::array<PartFigures, kHands.size()> each;

    const PartFigures& of(Hand hand) const { return each[static_cast<std::size_t>(hand)]; }
};

struct PatternFigures {
    Pattern pattern;
    HandFigures hands;
};

struct PlayBreakdown {
    HandFigures whole;
    std::vector<PatternFigures> patterns;  // Only played patterns are listed, in the order of Pattern.

    // Returns null if the pattern was not played.
    const HandFigures* of(Pattern pattern) const;
};

PlayBreakdown breakDownPlay(std::span<const PlacedJudgement> play);

}  // namespace koolkey
