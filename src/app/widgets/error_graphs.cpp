#include "app/widgets/error_graphs.h"

#include <cmath>

#include "app/widgets/grades.h"
#include "base/text.h"
#include "ui/widgets.h"

namespace koolkey {
namespace {

constexpr Style kErrorAxisStyle{12, kMuted};

bool isPlottedPress(const Judgement& judgement) {
    return judgement.error && judgement.part != NotePart::Tail;
}

// Returns the smallest round reach that holds all but a hundredth of the presses.
Millis errorReachOf(std::span<const Judgement> judgements) {
    const auto presses = std::ranges::count_if(judgements, isPlottedPress);
    for (const Millis reach : {40, 80}) {
        const auto beyond = std::ranges::count_if(judgements, [reach](const Judgement& each) {
            return isPlottedPress(each) && std::abs(*each.error) > reach;
        });
        if (100 * beyond <= presses) return reach;
    }
    return kPressWindows.bad;
}

double xOfMoment(const Box& box, TimeSpan song, Millis time) {
    return box.across(static_cast<double>(time - song.from) / std::max(song.to - song.from, 1));
}

void drawErrorAxis(Ui& ui, const Box& labels, const Box& plot, Millis reach) {
    const double perMs = plot.height / 2 / reach;
    ui.fill(plot, kBackground.faded(0.6));
    for (const Millis window : {kPressWindows.good, kPressWindows.cool, kPressWindows.kool}) {
        ui.fill(plot.centered(plot.width, 2 * std::min(window, reach) * perMs),
                colorOf(verdictOfPress(window)).faded(0.07));
    }
    for (int ms = -reach; ms <= reach; ms += reach / 2) {
        const double y = plot.centerY() - ms * perMs;
        ui.fill({plot.x, y, plot.width, 1}, kMuted.faded(ms == 0 ? 0.5 : 0.12));
        ui.text(tr("ui.ms", formatSigned(ms, 0)), {labels.x, y - 8, labels.width, 16},
                kErrorAxisStyle.atRight());
    }
    // They stand beside the plot, where no dot can cover them.
    const auto side = [&](const std::string& word, double share, Color color) {
        const Box line{labels.x, plot.y + share * plot.height - 8, labels.width, 16};
        drawFitted(ui, word, line, kStrongStyle.in(color).atRight());
    };
    side(tr("figures.late"), 0.125, kLate);
    side(tr("figures.early"), 0.875, kEarly);
}

void drawMomentCursor(Ui& ui, const Box& plot, TimeSpan song, Millis time) {
    const double x = xOfMoment(plot, song, time);
    ui.fill({x - 1, plot.y, 2, plot.height}, kText);
    const Box label{std::clamp(x - 24, plot.x, plot.right() - 48), plot.bottom() - 22, 48, 20};
    ui.panel(label, kText, 5);
    ui.text(formatMinutes(time), label, {12, kBackground, Weight::Bold, Align::Center});
}

// It works in slices, since a menu is only redrawn when the mouse comes to another hotspot.
std::optional<Millis> offerMoments(Ui& ui, const Box& plot, const ErrorPlot& shown) {
    constexpr int kSlices = 150;
    std::optional<Millis> hovered;
    for (int slice = 0; slice < kSlices; ++slice) {
        const Millis time =
            shown.song.from + roundToInt((slice + 0.5) / kSlices * (shown.song.to - shown.song.from));
        if (ui.clickable(plot.column(slice, kSlices), [open = shown.open, time] { open(time); }))
            hovered = time;
    }
    return hovered;
}

}  // namespace

void drawErrorHistogram(Ui& ui, Box box, const PlayAnalysis& analysis) {
    const Box labels = box.cutBottom(14, 4);
    ui.text(tr("figures.early_count", formatGrouped(analysis.early)), labels, kErrorAxisStyle.in(kEarly));
    ui.text(tr("ui.ms", 0), labels, kErrorAxisStyle.centered());
    ui.text(tr("figures.late_count", formatGrouped(analysis.late)), labels,
            kErrorAxisStyle.in(kLate).atRight());
    ui.fill(box.centered(1, box.height), kLine);
    const double peak = std::max(std::ranges::max(analysis.histogram), 1);
    const int count = static_cast<int>(analysis.histogram.size());
    for (const double ms : {-80, -40, 40, 80}) {
        const double x = box.centerX() + box.width * ms / (count * PlayAnalysis::kBinMs);
        ui.text(formatSigned(ms, 0), {x - 20, labels.y, 40, labels.height}, kErrorAxisStyle.centered());
    }
    for (int bin = 0; bin < count; ++bin) {
        const int presses = analysis.histogram[bin];
        const Color color = colorOf(verdictOfPress((bin - PlayAnalysis::kMiddleBin) * PlayAnalysis::kBinMs));
        ui.fill(box.column(bin, count, 1).cutBottom(std::max(box.height * presses / peak, 2.0)),
                color.faded(presses > 0 ? 1 : 0.25));
    }
}

void drawTimeAxis(Ui& ui, const Box& box, TimeSpan song) {
    constexpr double kLabelWidth = 70;
    const double leastStep = kLabelWidth * (song.to - song.from) / box.width;
    Millis step = 1000;
    for (const Millis seconds : {2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 4 * 3600}) {
        if (step < leastStep) step = 1000 * seconds;
    }
    for (Millis time = (std::max(song.from, 0) + step - 1) / step * step; time <= song.to; time += step) {
        const double x = xOfMoment(box, song, time);
        ui.text(formatMinutes(time), {x - kLabelWidth / 2, box.y, kLabelWidth, box.height},
                kErrorAxisStyle.centered());
    }
}

void drawErrorPlot(Ui& ui, Box box, const ErrorPlot& shown) {
    const Box labels = box.cutLeft(64, 8);
    drawTimeAxis(ui, box.cutBottom(16, 2), shown.song);
    const Box strip = box.cutBottom(4, 3);
    const Millis reach = errorReachOf(shown.judgements);
    drawErrorAxis(ui, labels, box, reach);
    const auto xOf = [&](Millis time) { return xOfMoment(box, shown.song, time); };
    for (const TimeSpan span : shown.underlined) {
        ui.fill({xOf(span.from), strip.y, std::max(xOf(span.to) - xOf(span.from), 1.0), strip.height},
                shown.underline);
    }
    double lastMissX = -1;
    for (const Judgement& judgement : shown.judgements) {
        const double x = xOf(judgement.noteTime);
        if (judgement.verdict == Verdict::Miss && std::abs(x - lastMissX) >= 1) {
            ui.fill({x, box.y, 1, box.height}, colorOf(Verdict::Miss).faded(0.4));
            lastMissX = x;
        } else if (isPlottedPress(judgement)) {
            const double rise = std::clamp(*judgement.error, -reach, reach) * box.height / 2 / reach;
            ui.dot({x, box.centerY() - rise}, 1.8, colorOf(judgement.verdict));
        }
    }
    for (const Stall& stall : shown.stalls) {
        const double x = xOf(stall.time);
        ui.polygon({{x - 5, box.y}, {x + 5, box.y}, {x, box.y + 9}}, kText);
    }
    if (!shown.stalls.empty())
        ui.text(tr("figures.stalled"), box.inset(6, 3).cutBottom(16), kErrorAxisStyle.in(kText).atRight());
    for (const std::optional<Millis> time : {shown.cursor, offerMoments(ui, box, shown)}) {
        if (time) drawMomentCursor(ui, box, shown.song, *time);
    }
}

}  // namespace koolkey
