#include "pattern_rows.h"

#include <limits>

namespace koolkey {
namespace {

// Editors and converters round the notes of one chord differently.
constexpr Millis kChordSlackMs = 2;

constexpr Note kNoteAfterAll{.start = std::numeric_limits<Millis>::max()};

}  // namespace

std::vector<PatternRow> patternRowsOf(const Chart& chart) {
    PerLane<const Note*> next{};
    PerLane<const Note*> ends{};
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const std::vector<Note>& notes = chart.timing[lane];
        next[lane] = notes.empty() ? &kNoteAfterAll : notes.data();
        ends[lane] = notes.data() + notes.size();
    }
    std::vector<PatternRow> rows;
    rows.reserve(static_cast<std::size_t>(chart.noteCount()));
    for (int left = chart.noteCount(); left > 0; --left) {
        // The merge is branchless, since the lanes follow each other at random.
        const int ofLeftHand = next[1]->start < next[0]->start ? 1 : 0;
        const int ofRightHand = next[3]->start < next[2]->start ? 3 : 2;
        const int lane = next[ofRightHand]->start < next[ofLeftHand]->start ? ofRightHand : ofLeftHand;
        const Note& note = *next[lane];
        next[lane] = &note + 1 == ends[lane] ? &kNoteAfterAll : &note + 1;

        if (rows.empty() || note.start - rows.back().time > kChordSlackMs) rows.push_back({note.start});
        PatternRow& row = rows.back();
        row.lastStart = note.start;
        row.lanes |= 1U << lane;
        row.holdLanes |= static_cast<unsigned>(note.hold) << lane;
        ++row.notes;
    }
    return rows;
}

}  // namespace koolkey
