#pragma once

#include <random>

#include "base/geometry.h"
#include "editor/details.h"
#include "editor/session.h"
#include "editor/timing.h"

namespace koolkey::test {

enum class EditsOf { Notes, Everything };

// Does one thing that a mapper might, somewhere in the map.
inline void editAtRandom(EditSession& session, std::mt19937& random, EditsOf what = EditsOf::Everything) {
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    const auto sign = [&] { return below(2) * 2 - 1; };
    const TimeSpan extent = session.notes().empty() ? TimeSpan{} : extentOf(session.notes());
    session.changeSnap(sign());
    session.seek(extent.from + below(extent.to - extent.from + 500));
    const Millis time = roundToInt(session.cursor());
    const std::size_t section = session.grid().sectionAt(time);
    const Millis length = below(1500);
    const int lane = below(kLaneCount);
    const int by = sign();
    if (below(2) == 0) session.select({time, time + length}, below(2), 2 + below(2));
    const auto edit = [&](const std::function<void(OsuText&)>& change) {
        session.edit([&](OsuText& text) { return change(text), true; });
    };
    switch (below(what == EditsOf::Notes ? 8 : 16)) {
        case 0: session.replace({}, {{time, lane}}); break;
        case 1: session.replace({}, {{time, lane, time + length}}); break;
        case 2:
            session.notes().size() > session.selected().size() + 3 ? session.removeSelected()
                                                                   : session.copy();
            break;
        case 3: session.copy(); break;
        case 4: session.paste(); break;
        case 5: session.mirror(); break;
        case 6: session.move(static_cast<double>(by) / session.snap(), 0); break;
        case 7: session.move(0, by); break;
        case 8: edit([&](OsuText& text) { setBpm(text, section, 90 + length / 10.0); }); break;
        case 9:
            edit([&](OsuText& text) { shiftFrom(text, lane < 2 ? 0 : section, by * length / 20); });
            break;
        case 10: edit([&](OsuText& text) { addTempoPoint(text, session.cursor()); }); break;
        case 11: edit([&](OsuText& text) { removeTempoPoint(text, section); }); break;
        case 12: edit([&](OsuText& text) { setMeter(text, section, 3 + lane); }); break;
        case 13:
            edit([&](OsuText& text) {
                setName(text, static_cast<MapName>(lane), by > 0 ? "A\n[HitObjects]" : "곡 // b");
            });
            break;
        case 14: edit([&](OsuText& text) { setPreviewTime(text, time); }); break;
        default:
            edit([&](OsuText& text) { setBackground(text, "a, " + std::to_string(lane) + ".png"); });
            break;
    }
}

// Leaves out where each note came from.
inline EditNotes plainNotes(EditNotes notes) {
    for (EditNote& note : notes) note.source = -1;
    return notes;
}

inline EditNotes notesOfChart(const Chart& chart) {
    EditNotes notes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        for (const Note& note : chart.timing[lane]) notes.push_back({note.start, lane, note.end});
    }
    std::ranges::sort(notes);
    return notes;
}

}  // namespace koolkey::test
