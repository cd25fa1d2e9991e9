#pragma once

#include <span>

#include "chart/chart.h"
#include "play/analysis.h"
#include "play/timing_report.h"
#include "ui/ui.h"

namespace koolkey {

// Plots each press's error over the song, with misses and the machine's stalls marked.
struct ErrorPlot {
    std::span<const Judgement> judgements;
    TimeSpan song;
    std::span<const Stall> stalls;
    std::span<const TimeSpan> underlined;
    Color underline;
    std::optional<Millis> cursor;
    std::function<void(Millis)> open;  // It is called for a click on a moment.
};

void drawErrorPlot(Ui& ui, Box box, const ErrorPlot& shown);
void drawErrorHistogram(Ui& ui, Box box, const PlayAnalysis& analysis);
// Draws as many round times as fit.
void drawTimeAxis(Ui& ui, const Box& box, TimeSpan song);

}  // namespace koolkey
