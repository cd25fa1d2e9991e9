#include "play/key_strokes.h"

#include <queue>

namespace koolkey {

KeyStrokes keyStrokesOf(const Performance& performance) {
    const ScrollMap& scroll = performance.chart().scroll;
    const double end = scroll.positionAt(performance.now());
    // Judgements are in the order in which they were settled, and so are the edges.
    PerLane<std::queue<Judgement>> waiting;
    for (const Judgement& judgement : performance.judgements()) {
        const bool dropped = judgement.part == NotePart::Tail &&
                             performance.noteState(judgement.lane, judgement.index) == NoteState::Dropped;
        if (judgement.error || dropped) waiting[judgement.lane].push(judgement);
    }

    KeyStrokes strokes;
    // A performance records only edges that change a key, so each lane's begin with a press, and alternate.
    for (const LaneEdge& edge : performance.edges()) {
        std::queue<Judgement>& next = waiting[edge.lane];
        std::optional<Verdict> verdict;
        if (!next.empty() && next.front().settledAt == edge.time &&
            (next.front().part == NotePart::Tail) != edge.down) {
            verdict = next.front().verdict;
            next.pop();
        }
        std::vector<KeyStroke>& lane = strokes[edge.lane];
        if (edge.down) {
            lane.push_back({scroll.positionAt(edge.time), end, verdict, std::nullopt});
        } else {
            lane.back().released = scroll.positionAt(edge.time);
            lane.back().release = verdict;
        }
    }
    return strokes;
}

}  // namespace koolkey
