#include <algorithm>
#include <cmath>

#include "cues.h"
#include "maker/listening/best.h"

namespace koolkey::charting {
namespace {

double meanLoudness(std::span<const Measure> measures) {
    double sum = 0;
    for (const Measure& measure : measures) sum += measure.loudness;
    return sum / static_cast<double>(measures.size());
}

}  // namespace

void cutShort(CueSheet& sheet) {
    constexpr double kWantedMs = 120'000;
    constexpr double kLeewayMs = 20'000;
    constexpr std::size_t kBarsCompared = 2;
    if (sheet.cues.empty() || sheet.cues.back().time <= kWantedMs + kLeewayMs) return;
    // A cut is best where a phrase ends, and best of all where that was a chorus.
    const std::span<const Measure> measures = sheet.measures;
    listening::Best<std::size_t> best;
    for (std::size_t i = kBarsCompared; i + kBarsCompared <= measures.size(); ++i) {
        const double miss = (measures[i].startMs - kWantedMs) / kLeewayMs;
        if (std::abs(miss) > 1) continue;
        const double drop = meanLoudness(measures.subspan(i - kBarsCompared, kBarsCompared)) -
                            meanLoudness(measures.subspan(i, kBarsCompared));
        best.offer(i, (measures[i].opensPhrase ? 2 : 0) + 2 * std::max(drop, -drop / 4) +
                          0.3 * measures[i - 1].climax - 0.4 * miss * miss);
    }
    auto end = std::ranges::lower_bound(sheet.cues, best.candidate, {}, &ChartCue::measure);
    if (end == sheet.cues.begin() || end == sheet.cues.end()) return;
    // The phrase resolves on the next one's first beat.
    if (end->measure == best.candidate && end->tick == 0) {
        closeOn(*end, 2 * end->beatMs);
        ++end;
    }
    sheet.cues.erase(end, sheet.cues.end());
}

void confine(CueSheet& sheet, TimeSpan span, std::span<const OsuDraft::Key> notes) {
    // Notes further off make no difference to the hands.
    constexpr double kReachMs = 3000;
    std::erase_if(sheet.cues,
                  [&](const ChartCue& cue) { return cue.time < span.from || cue.time > span.to; });
    for (ChartCue& cue : sheet.cues) cue.tempoEnd = std::min(cue.tempoEnd, span.to - 2.0);
    for (const OsuDraft::Key& note : notes) {
        if (note.lane < 0 || note.lane >= kLaneCount) continue;
        if (note.start < span.from && note.end > span.from - kReachMs) sheet.before.push_back(note);
        if (note.start > span.to && note.start < span.to + kReachMs) sheet.after.push_back(note);
    }
    std::ranges::sort(sheet.before, {}, &OsuDraft::Key::start);
    std::ranges::sort(sheet.after, {}, &OsuDraft::Key::start);
}

}  // namespace koolkey::charting
