#include "cues.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace koolkey::charting {
namespace {

constexpr double kNominalBeatMs = 400;
constexpr double kFreeMeasureMs = 4 * kNominalBeatMs;
// A bar too long to end within a song draws no bar lines, which would be wrong ones.
constexpr int kMeterWithoutBars = 9999;

std::vector<OsuDraft::Tempo> writtenTemposOf(const SongAnalysis& analysis) {
    if (analysis.sections.empty()) return {{0, kNominalBeatMs, kMeterWithoutBars}};
    std::vector<OsuDraft::Tempo> tempos;
    tempos.reserve(analysis.sections.size());
    for (const TempoSection& section : analysis.sections) {
        // A mapper's points keep their fractions of a millisecond.
        const double steps = analysis.timedByMapper ? 1000 : 1;
        tempos.push_back({std::round(steps * (section.startMs - analysis.leadMs)) / steps, section.beatMs,
                          section.beatsInBar});
    }
    return tempos;
}

void findClimaxes(const std::vector<HeardBar>& bars, std::vector<Measure>& measures) {
    constexpr std::size_t kBarsAround = 2;
    std::vector<float> phrases;
    for (std::size_t i = 0; i < bars.size(); ++i) {
        float sum = 0;
        for (std::size_t k = i; k <= i + 2 * kBarsAround; ++k) {
            sum += bars[std::min(k - std::min(k, kBarsAround), bars.size() - 1)].loudness;
        }
        phrases.push_back(sum);
    }
    // Bars that sound alike must get one rhythm.
    std::vector<float> sums(bars.size());
    std::vector<float> counts(bars.size());
    for (std::size_t i = 0; i < bars.size(); ++i) {
        sums[bars[i].group] += phrases[i];
        ++counts[bars[i].group];
    }
    for (std::size_t i = 0; i < bars.size(); ++i) phrases[i] = sums[bars[i].group] / counts[bars[i].group];
    std::vector<float> sorted = phrases;
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const auto quieter = std::ranges::lower_bound(sorted, phrases[i]) - sorted.begin();
        measures[i].climax = static_cast<float>(quieter) / static_cast<float>(bars.size());
    }
}

std::vector<Measure> measuresOf(const SongAnalysis& analysis) {
    std::vector<Measure> measures;
    measures.reserve(analysis.bars.size());
    for (const HeardBar& bar : analysis.bars) {
        measures.push_back({.startMs = bar.startMs,
                            .lengthMs = bar.endMs - bar.startMs,
                            .loudness = analysis.bars[bar.group].loudness,
                            .group = bar.group});
    }
    findClimaxes(analysis.bars, measures);
    if (!measures.empty() || analysis.onsets.empty()) return measures;
    while (static_cast<double>(measures.size()) * kFreeMeasureMs <= analysis.onsets.back().ms) {
        measures.push_back({.startMs = static_cast<double>(measures.size()) * kFreeMeasureMs,
                            .lengthMs = kFreeMeasureMs,
                            .group = measures.size()});
    }
    return measures;
}

std::size_t measureOfOnset(const SongAnalysis& analysis, const Onset& onset) {
    if (onset.place) return onset.place->bar;
    if (analysis.bars.empty()) return static_cast<std::size_t>(onset.ms / kFreeMeasureMs);
    const auto second = analysis.bars.begin() + 1;
    return static_cast<std::size_t>(
        std::ranges::upper_bound(second, analysis.bars.end(), onset.ms, {}, &HeardBar::startMs) - second);
}

// Mappers put four chords in five on a beat, and most of them on a kick or a cymbal.
float accentOf(const Onset& onset, const ChartCue& cue, float climax) {
    float place = 0;
    if (cue.onEvery(kTicksPerBeat / 2)) place = 0.15F;
    if (cue.onEvery(kTicksPerBeat)) place = cue.tick == 0 ? 0.5F : 0.35F;
    return place + 0.7F * onset.attack + 0.15F * std::max(onset.low, onset.high) + 0.5F * climax;
}

ChartCue cueOf(const SongAnalysis& analysis, const CueSheet& sheet, const Onset& onset) {
    ChartCue cue{.exactTime = onset.ms - analysis.leadMs,
                 .beatMs = kNominalBeatMs,
                 .tempoEnd = analysis.lengthMs - analysis.leadMs,
                 .measure = measureOfOnset(analysis, onset),
                 .salience = onset.salience,
                 .height = onset.height,
                 .sustainMs = onset.sustainMs,
                 .attack = onset.attack,
                 .sameness = onset.sameness};
    if (onset.place) {
        const std::size_t section = analysis.bars[cue.measure].section;
        cue.exactTime = sheet.tempos[section].time + (onset.ms - analysis.sections[section].startMs);
        cue.beatMs = sheet.tempos[section].beatMs;
        if (section + 1 < sheet.tempos.size()) cue.tempoEnd = sheet.tempos[section + 1].time;
        cue.tick = onset.place->tick;
    }
    cue.time = static_cast<Millis>(std::lround(cue.exactTime));
    cue.accent = accentOf(onset, cue, sheet.measures[cue.measure].climax);
    return cue;
}

// Makes a repeated measure return with the same chords and holds.
void levelRepeatedCues(CueSheet& sheet) {
    struct Sum {
        float accent = 0;
        float sustainMs = 0;
        float sameness = 0;
        float cues = 0;
    };
    std::map<std::pair<std::size_t, int>, Sum> sums;
    const auto sumOf = [&](const ChartCue& cue) -> Sum& {
        return sums[{sheet.measures[cue.measure].group, cue.tick}];
    };
    for (const ChartCue& cue : sheet.cues) {
        Sum& sum = sumOf(cue);
        sum = {sum.accent + cue.accent, sum.sustainMs + cue.sustainMs, sum.sameness + cue.sameness,
               sum.cues + 1};
    }
    for (ChartCue& cue : sheet.cues) {
        if (cue.tick == ChartCue::kOffGrid) continue;
        const Sum& sum = sumOf(cue);
        cue.accent = sum.accent / sum.cues;
        cue.sustainMs = sum.sustainMs / sum.cues;
        cue.sameness = sum.sameness / sum.cues;
    }
}

// Most songs end on a hit that dies away. Its echoes are heard as onsets, but a mapper holds through them.
const Onset* closingHitOf(const SongAnalysis& analysis) {
    constexpr double kLongestDecayMs = 6000;
    constexpr float kLeastAttack = 0.35F;
    constexpr float kLoudestEcho = 0.45F;
    if (analysis.onsets.empty()) return nullptr;
    const double end = analysis.onsets.back().ms;
    const double from = end - std::min(kLongestDecayMs, (end - analysis.onsets.front().ms) / 10);
    const Onset* hit = nullptr;
    float loudestLater = 0;
    for (auto onset = analysis.onsets.rbegin(); onset != analysis.onsets.rend() && onset->ms > from;
         ++onset) {
        if (onset->attack >= kLeastAttack && loudestLater < kLoudestEcho * onset->attack) hit = &*onset;
        loudestLater = std::max(loudestLater, onset->attack);
    }
    return hit;
}

}  // namespace

void closeOn(ChartCue& hit, double decayMs) {
    constexpr double kLongestHeldDecayBeats = 4;
    hit.salience = 1;
    hit.closes = true;
    hit.accent += 1;
    hit.sustainMs =
        std::max(hit.sustainMs, static_cast<float>(std::min(decayMs, kLongestHeldDecayBeats * hit.beatMs)));
}

CueSheet cueSheetOf(const SongAnalysis& analysis) {
    CueSheet sheet{writtenTemposOf(analysis), measuresOf(analysis)};
    const Onset* closingHit = closingHitOf(analysis);
    for (const Onset& onset : analysis.onsets) {
        if (onset.ms < analysis.leadMs || (closingHit && onset.ms > closingHit->ms)) continue;
        const ChartCue cue = cueOf(analysis, sheet, onset);
        if (sheet.cues.empty() || cue.time > sheet.cues.back().time) sheet.cues.push_back(cue);
    }
    levelRepeatedCues(sheet);
    findPhrases(sheet);
    if (closingHit && !sheet.cues.empty())
        closeOn(sheet.cues.back(), analysis.onsets.back().ms - closingHit->ms);
    return sheet;
}

}  // namespace koolkey::charting
