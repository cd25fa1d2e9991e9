#include "play/autoplay.h"

#include <algorithm>

namespace koolkey {
namespace {

// A tap lasts long enough for the key's light to be seen.
constexpr Millis kAutoplayTapMs = 40;

}  // namespace

std::vector<LaneEdge> autoplayEdges(const Chart& played) {
    std::vector<LaneEdge> edges;
    edges.reserve(2 * static_cast<std::size_t>(played.noteCount()));
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const std::vector<Note>& notes = played.timing[lane];
        for (std::size_t i = 0; i < notes.size(); ++i) {
            const Note& note = notes[i];
            const Millis halfwayToNext =
                i + 1 < notes.size() ? (notes[i + 1].start - note.start) / 2 : kAutoplayTapMs;
            const auto mine = std::ranges::upper_bound(played.mines[lane], note.start, {}, &Mine::time);
            const Millis halfwayToMine =
                mine != played.mines[lane].end() ? (mine->time - note.start) / 2 : kAutoplayTapMs;
            const Millis tapMs = std::min({kAutoplayTapMs, halfwayToNext, halfwayToMine});
            edges.push_back({note.start, lane, true});
            edges.push_back({note.hold ? note.end : note.start + tapMs, lane, false});
        }
    }
    // The sort is stable, so that a release stays ahead of a press in the same lane and millisecond.
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

}  // namespace koolkey
