#include <cmath>
#include <utility>

#include "rows.h"

namespace koolkey::charting {
namespace {

constexpr double kLongestHoldBeats = 8;
// A shorter hold is only a tap that is awkward to let go of.
constexpr double kShortestHoldMs = 140;
// Even after a drum, a gap of so many beats is part of the music and no silence.
constexpr double kFilledGapBeats = 2;
// To the fingers, a slower beat is two and a quicker one is a half.
constexpr double kFastestHoldBeatMs = 250;
constexpr double kSlowestHoldBeatMs = 500;
constexpr double kLongSoundMs = 1000;
constexpr double kGapWeight = 3;

double wantedHoldMs(const ChartRows& rows, std::size_t index, bool everyTone) {
    const ChartCue& cue = *rows[index].cue;
    const double gap = gapBefore(rows, index + 1);
    const bool fillsGap = gap <= kFilledGapBeats * cue.beatMs + 2 || gap <= 1.5 * cue.sustainMs;
    // While other keys are played a hold lasts a beat, or two for a really long tone.
    // If every tone is to be held, it ends with the next.
    const double busyMs = everyTone ? 0 : cue.beatMs * (cue.sustainMs >= 4 * cue.beatMs ? 2 : 1);
    const double length =
        std::max(fillsGap ? gap : 0, std::min<double>(cue.sustainMs, std::max(gap, busyMs)));
    return std::min({length, kLongestHoldBeats * cue.beatMs, cue.tempoEnd - cue.exactTime}) + 2;
}

// A hold ends with a later row or after whole beats, to keep to the grid. Returns nothing if it is too short.
std::optional<Millis> holdEndFor(const ChartLevel& level, const ChartRows& rows, std::size_t index,
                                 bool everyTone) {
    const ChartCue& cue = *rows[index].cue;
    const double latest = cue.exactTime + wantedHoldMs(rows, index, everyTone);
    Millis end = cue.time;
    bool stopped = false;
    for (std::size_t i = index + 1; !stopped && i < rows.size() && rows[i].time() <= latest; ++i) {
        end = rows[i].time();
        stopped = rows[i].keys > 2 || rows[i].heldKeys > 0 ||
                  gapBefore(rows, i + 1) < level.leastGapUnderHold ||
                  gapBefore(rows, i) < level.leastGapUnderHold;
    }
    if (!stopped) {
        const double beats = std::floor((latest - cue.exactTime) / cue.beatMs);
        const auto onBeat = static_cast<Millis>(std::lround(cue.exactTime + beats * cue.beatMs));
        if (onBeat > end + cue.beatMs / 3) end = onBeat;
    }
    if (end - cue.time <
        std::max(kShortestHoldMs,
                 level.leastHoldBeats * std::clamp(cue.beatMs, kFastestHoldBeatMs, kSlowestHoldBeatMs) - 2))
        return std::nullopt;
    return end;
}

// A chord that rings on alone is held with two fingers, if that leaves lanes for the next row.
int keysToHold(bool amongHolds, const ChartRows& rows, std::size_t index, Millis end) {
    const ChartRow& row = rows[index];
    const double leastGap = amongHolds ? 0 : 1.5 * row.cue->beatMs;
    const bool alone = gapBefore(rows, index + 1) >= std::max<double>(end - row.time(), leastGap);
    // One held pair after another could only be a trill.
    const bool leavesLanes = index + 1 == rows.size() || rows[index + 1].keys <= (amongHolds ? 1 : 2);
    return row.keys > 1 && alone && leavesLanes ? 2 : 1;
}

// A score is mostly the measure's, so that holds gather where the music sings and leave the drumming clean.
std::vector<float> holdScores(const ChartRows& rows) {
    std::vector<float> scores;
    scores.reserve(rows.size());
    std::size_t first = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const ChartCue& cue = *rows[i].cue;
        // Count in whole ticks, or the rounding of times would tell repeated bars apart.
        const double tickMs = cue.beatMs / kTicksPerBeat;
        const double gap = std::round(gapBefore(rows, i + 1) / tickMs) * tickMs;
        scores.push_back(static_cast<float>(std::min<double>(cue.sustainMs, kLongSoundMs) +
                                            kGapWeight * std::min(gap, kLongSoundMs)));
        if (i + 1 < rows.size() && rows[i + 1].cue->measure == cue.measure) continue;
        const std::span<float> measure = std::span(scores).subspan(std::exchange(first, i + 1));
        const float mean =
            std::accumulate(measure.begin(), measure.end(), 0.0F) / static_cast<float>(measure.size());
        for (float& score : measure) score += 2 * mean;
    }
    return scores;
}

}  // namespace

void addHolds(const ChartRecipe& recipe, std::span<const Passage> passages, ChartRows& rows) {
    // These are shares of the notes: in a passage of holds, and among all the others.
    constexpr double kSungHolds = 0.45;
    constexpr double kOtherHolds = 0.04;
    std::vector<bool> underHold(rows.size());
    const auto hold = [&](std::size_t index, bool amongHolds) {
        if (underHold[index] || rows[index].heldKeys > 0) return false;
        const std::optional<Millis> end = holdEndFor(recipe.level, rows, index, amongHolds && recipe.lean);
        if (!end) return false;
        rows[index].heldKeys = keysToHold(amongHolds, rows, index, *end);
        rows[index].holdEnd = *end;
        for (std::size_t i = index + 1; i < rows.size() && rows[i].time() < *end; ++i) underHold[i] = true;
        return true;
    };
    if (!rows.empty() && rows.back().cue->closes) hold(rows.size() - 1, false);

    std::vector<float> scores = holdScores(rows);
    double others = 0;
    for (const Passage& passage : passages) {
        int notes = 0;
        for (std::size_t i = passage.first; i < passage.end; ++i) notes += rows[i].keys;
        const std::span<float> own = std::span(scores).subspan(passage.first, passage.size());
        if (passage.texture == Pattern::Holds)
            takeBest({own.begin(), own.end()}, kSungHolds * notes,
                     [&](std::size_t i) { return hold(passage.first + i, true); });
        // The other textures are broken by a hold, unless it only fills a pause.
        for (std::size_t i = passage.first; passage.texture && i < passage.end; ++i) {
            if (gapBefore(rows, i + 1) < rows[i].cue->beatMs - 2) scores[i] = 0;
        }
        if (passage.texture != Pattern::Holds) others += notes;
    }
    takeBest(scores, kOtherHolds * others, [&](std::size_t i) { return scores[i] > 0 && hold(i, false); });
}

}  // namespace koolkey::charting
