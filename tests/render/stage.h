#pragma once

#include <vector>

#include "render/playfield.h"
#include "support/system.h"

namespace koolkey::test {

struct PlacedNote {
    int lane = 0;
    Millis start = 0;
    Millis end = 0;  // 0 for a tap.
    std::uint8_t division = 1;
};

// The notes must be in time order.
inline Chart chartWith(const std::vector<PlacedNote>& notes) {
    Chart chart;
    for (const PlacedNote& note : notes) {
        chart.timing[note.lane].push_back(
            {.start = note.start, .end = std::max(note.start, note.end), .hold = note.end > 0});
        chart.images[note.lane].push_back({.division = note.division});
    }
    chart.placeImages();
    return chart;
}

// The mines must be in time order.
inline Chart withMines(Chart chart, const std::vector<PlacedNote>& mines) {
    for (const PlacedNote& mine : mines) chart.mines[mine.lane].push_back({.time = mine.start});
    chart.placeImages();
    return chart;
}

// Two pixels to a unit.
constexpr Size kStageSize{1280, 960};

// Notes move one pixel a millisecond at kStageSize, and nothing is drawn over them.
inline PlayfieldStyle plainStyle() {
    PlayfieldStyle style{.scrollSpeed = 11485.0 / 804, .flashes = false};
    style.hidden[HudPart::ErrorBar] = true;
    return style;
}

inline Image frameOf(const Skin& skin, const PlayfieldStyle& style, const Chart& chart, Millis time,
                     const std::vector<LaneEdge>& edges = {}, Size size = kStageSize) {
    Performance performance(chart);
    for (const LaneEdge& edge : edges) performance.apply(edge);
    performance.advanceTo(time);
    BackBuffer buffer(size);
    Playfield(test::graphics(), buffer.bounds(), skin, style).draw(buffer, performance, time);
    return buffer.canvas().toImage();
}

}  // namespace koolkey::test
