#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "chart/chart.h"

namespace koolkey {

// Stored files hold these numbers.
enum class Pattern : std::uint8_t { Stream, Jumpstream, Handstream, Jack, Chordjack, Tech, Holds };

constexpr std::size_t kPatternCount = 7;

template <class T>
using PerPattern = std::array<T, kPatternCount>;

constexpr PerPattern<Pattern> kPatterns{Pattern::Stream, Pattern::Jumpstream, Pattern::Handstream,
                                        Pattern::Jack,   Pattern::Chordjack,  Pattern::Tech,
                                        Pattern::Holds};

constexpr std::size_t patternIndex(Pattern pattern) {
    return static_cast<std::size_t>(pattern);
}

// The name is in lower case, as in JSON.
std::string_view patternName(Pattern pattern);
// These two are the name that a player reads: alone, and within a sentence.
Message patternTitle(Pattern pattern);
Message patternWord(Pattern pattern);
// Explains the name in one line, without a full stop.
std::string patternMeaning(Pattern pattern);
// Takes a name in any case, with or without a last "s", and "js", "hs", "cj" and "ln".
std::optional<Pattern> parsePattern(std::string_view text);

// Notes of one pattern at one speed.
struct Stretch {
    TimeSpan span;  // It runs from the start of the first note to the start of the last.
    Pattern pattern = Pattern::Stream;
    float bpm = 0;     // The rows would be sixteenths at this BPM: 15000 / gap. It is 0 for a single row.
    float rating = 0;  // How hard this part is, on the scale of the chart's rating.
    int notes = 0;
};

struct ChartPatterns {
    std::vector<Stretch> stretches;  // They are in order. Each note starts in exactly one.
    PerPattern<float> share{};       // Each is a share of the notes, from 0 to 1.
    Pattern main = Pattern::Stream;  // The hard parts decide it, not the largest share.
    double rating = 0;               // It equals ratingOf().

    // Returns the last stretch that begins by `time`, or else the first, or null without notes.
    const Stretch* stretchAt(Millis time) const;
};

// It works in the chart's own time, so it also suits a chart after applyMods.
ChartPatterns findPatterns(const Chart& chart);

}  // namespace koolkey
