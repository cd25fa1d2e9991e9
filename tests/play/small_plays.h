#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "chart/map_text.h"
#include "chart/parse_osu.h"
#include "play/autoplay.h"
#include "play/performance.h"

namespace koolkey::test {

inline Chart chartOf(const std::string& objects) {
    return *parseOsu(mapText(objects));
}

inline LaneEdge down(int lane, Millis time) {
    return {time, lane, true};
}

inline LaneEdge up(int lane, Millis time) {
    return {time, lane, false};
}

// Such as "0:1000 Miss, 0:1100 Kool 4".
inline std::string judgementsText(const Performance& performance) {
    std::string text;
    for (const Judgement& judgement : performance.judgements()) {
        if (!text.empty()) text += ", ";
        text += std::to_string(judgement.lane) + ':' + std::to_string(judgement.noteTime) + ' ';
        text += verdictName(judgement.verdict);
        if (judgement.error) text += ' ' + std::to_string(*judgement.error);
    }
    return text;
}

inline std::string judged(const std::string& objects, const std::vector<LaneEdge>& edges,
                          const Mods& mods = {}) {
    const Chart played = applyMods(chartOf(objects), mods);
    return judgementsText(performEdges(played, mods, edges));
}

// Dense, with holds from 1 ms up, some of which end on the next note.
inline Chart randomChart(std::mt19937& random) {
    const auto below = [&random](unsigned limit) { return static_cast<int>(random() % limit); };
    std::string objects;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (int time = below(200); time < 4000;) {
            const int length = below(3) == 0 ? 1 + below(below(2) == 0 ? 10 : 400) : 0;
            objects += length > 0 ? holdLine(lane, time, time + length) : tapLine(lane, time);
            time += std::max(1, length + (below(6) == 0 ? 0 : below(300)));
        }
    }
    return chartOf(objects);
}

// Autoplay, with edges moved, lost and so repeated. Times are multiples of 3, so that many coincide.
inline std::vector<LaneEdge> sloppyEdges(const Chart& played, std::mt19937& random) {
    std::vector<LaneEdge> edges;
    for (LaneEdge edge : autoplayEdges(played)) {
        const int spread = random() % 3 == 0 ? 200 : 30;
        edge.time = (edge.time + static_cast<int>(random() % 1000) % (2 * spread) - spread) / 3 * 3;
        if (random() % 12 != 0) edges.push_back(edge);
    }
    std::ranges::stable_sort(edges, {}, &LaneEdge::time);
    return edges;
}

inline bool sameResult(const Performance& a, const Performance& b) {
    return std::ranges::equal(a.judgements(), b.judgements()) && a.score() == b.score() &&
           a.failed() == b.failed() && a.life() == b.life();
}

}  // namespace koolkey::test
