#include "row_patterns.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace koolkey {
namespace {

constexpr std::size_t kRowsAround = 8;  // On each side.

// Only from sixteenths at 120 BPM on do a short jack and an odd rhythm trouble the fingers.
constexpr Millis kQuickGapMs = 125;
// A lane that comes again later than this is no jack, and such a gap is no part of a rhythm.
constexpr Millis kRestingGapMs = 400;

// The counts of each trait in some rows.
struct RowTraits {
    std::uint8_t notes = 0;
    std::uint8_t holds = 0;
    std::uint8_t chords = 0;
    std::uint8_t hands = 0;
    std::uint8_t repeats = 0;
    std::uint8_t quickRepeats = 0;
    std::uint8_t chordRepeats = 0;
    std::uint8_t oddGaps = 0;
};

// Each trait has one byte, so that one addition adds them all.
using PackedTraits = std::uint64_t;
static_assert((2 * kRowsAround + 1) * kLaneCount < 256);

// Halving or doubling the speed is plain rhythm. Triplets beside sixteenths, swing and grace notes are not.
bool isOddRhythm(Millis gap, Millis gapBefore) {
    const Millis shorter = std::min(gap, gapBefore);
    const Millis longer = std::max(gap, gapBefore);
    const Millis miss =
        std::min({longer - shorter, std::abs(longer - 2 * shorter), std::abs(longer - 4 * shorter)});
    return shorter < kQuickGapMs && longer < kRestingGapMs && miss > longer / 10 + 2;
}

PackedTraits traitsOfRow(std::span<const PatternRow> rows, std::size_t at) {
    const auto gapUpTo = [rows](std::size_t row) {
        return row > 0 && row < rows.size() ? std::min(rows[row].time - rows[row - 1].time, kRestingGapMs)
                                            : kRestingGapMs;
    };
    const unsigned lanes = rows[at].lanes;
    const unsigned before = at > 0 ? rows[at - 1].lanes : 0;
    const Millis gap = gapUpTo(at);
    const Millis gapBefore = gapUpTo(at - 1);
    // After a longer gap than those beside it, the lane has had the rest that it has in a stream.
    const bool repeat =
        (lanes & before) != 0 && gap < kRestingGapMs && 5 * gap <= 7 * std::min(gapBefore, gapUpTo(at + 1));
    const int notes = lanesIn(lanes);
    return std::bit_cast<PackedTraits>(RowTraits{
        .notes = static_cast<std::uint8_t>(notes),
        .holds = static_cast<std::uint8_t>(lanesIn(rows[at].holdLanes)),
        .chords = notes >= 2,
        .hands = notes >= 3,
        .repeats = repeat,
        .quickRepeats = repeat && gap < kQuickGapMs,
        .chordRepeats = repeat && notes + lanesIn(before) >= (lanes == before ? 6 : 4),
        .oddGaps = isOddRhythm(gap, gapBefore),
    });
}

Pattern patternWith(const RowTraits& traits, int rows, const PatternTuning& tuning) {
    const auto reaches = [rows](int count, int percent) { return 100 * count >= percent * rows; };
    if (100 * traits.holds >= tuning.holdsAmongNotes * traits.notes) return Pattern::Holds;
    if (reaches(traits.chordRepeats, tuning.chordjackRepeats)) return Pattern::Chordjack;
    if (reaches(traits.repeats + traits.quickRepeats, tuning.jackRepeats) && traits.repeats > traits.oddGaps)
        return Pattern::Jack;
    if (reaches(traits.oddGaps + traits.quickRepeats, tuning.techOddities)) return Pattern::Tech;
    if (reaches(traits.hands, tuning.handstreamHands)) return Pattern::Handstream;
    return reaches(traits.chords, tuning.jumpstreamChords) ? Pattern::Jumpstream : Pattern::Stream;
}

}  // namespace

void nameRows(std::span<const PatternRow> rows, std::span<Pattern> patterns, const PatternTuning& tuning) {
    // At the ends of the passage the window stays whole, and stands still.
    const std::size_t width = std::min(2 * kRowsAround + 1, rows.size());
    std::array<PackedTraits, 32> recent{};
    static_assert(recent.size() > 2 * kRowsAround + 1);
    PackedTraits window = 0;
    std::size_t named = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        window += recent[row % recent.size()] = traitsOfRow(rows, row);
        if (row >= width) window -= recent[(row - width) % recent.size()];
        if (row + 1 < width) continue;
        const Pattern pattern =
            patternWith(std::bit_cast<RowTraits>(window), static_cast<int>(width), tuning);
        const std::size_t end = row + 1 == rows.size() ? rows.size() : row + 1 - kRowsAround;
        while (named < end) patterns[named++] = pattern;
    }
}

}  // namespace koolkey
