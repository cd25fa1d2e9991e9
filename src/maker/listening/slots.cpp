#include "maker/listening/steps.h"

#include <cmath>

#include "maker/listening/best.h"

namespace koolkey::listening {
namespace {

// No two slots are closer than this, but in a roll of thirty-seconds.
constexpr double kClosestSlotsMs = 50;
constexpr double kClosestInRollMs = 40;
constexpr std::array kBeatDivisions{4, 3, 6, 8};

// A beat, or half of a slow one.
struct DividedBeat {
    GridPlace place;
    double ms = 0;
    double lengthMs = 0;
    int ticks = kTicksPerBeat;
};

std::vector<DividedBeat> beatsOf(const SongAnalysis& analysis, TempoChoice choice) {
    std::vector<DividedBeat> beats;
    for (std::size_t bar = 0; bar < analysis.bars.size(); ++bar) {
        const TempoSection& section = analysis.sections[analysis.bars[bar].section];
        const bool halved = section.beatMs > kLongestCueBeatMs && choice != TempoChoice::Half;
        const int ticks = halved ? kTicksPerBeat / 2 : kTicksPerBeat;
        for (int tick = 0; tick < section.beatsInBar * kTicksPerBeat; tick += ticks) {
            const double ms = timeOf(analysis, {bar, tick});
            if (ms < analysis.bars[bar].endMs)
                beats.push_back({{bar, tick}, ms, section.beatMs * ticks / kTicksPerBeat, ticks});
        }
    }
    return beats;
}

// Weighs the strikes that a division would catch, less a toll for being unusual.
double gainOfDivision(const SongFeatures& song, const DividedBeat& beat, int parts,
                      std::span<const double> moments) {
    constexpr double kCaughtMs = 18;
    constexpr double kTripletToll = 0.06;
    constexpr double kRollToll = 0.6;
    const double stepMs = beat.lengthMs / parts;
    if (parts == 8 && (stepMs < kClosestInRollMs || beat.ticks != kTicksPerBeat)) return -INFINITY;
    if (parts % 3 == 0 && (stepMs < kClosestSlotsMs || beat.ticks / parts % 8 != 0)) return -INFINITY;
    double gain = parts == 8 ? -kRollToll : -kTripletToll * (parts == 6 ? 3 : parts == 3 ? 1 : 0);
    auto strike = std::ranges::lower_bound(song.strikes, beat.ms + kCaughtMs, {}, &Strike::ms);
    for (; strike != song.strikes.end() && strike->ms < beat.ms + beat.lengthMs - kCaughtMs; ++strike) {
        const double offset = std::remainder(strike->ms - beat.ms, stepMs) / kCaughtMs;
        gain += strike->weight * std::max(1 - offset * offset, 0.0);
    }
    for (int part = 1; part < parts; ++part) gain += isNearMoment(moments, beat.ms + part * stepMs) ? 1 : 0;
    return gain;
}

// `tick` is in a bar whose beats have `beatTicks`.
Stress stressOfTick(int tick, int beatTicks, int beatsInBar) {
    if (tick % (beatsInBar * beatTicks) == 0) return Stress::Bar;
    if (beatsInBar == 4 && tick % (2 * beatTicks) == 0) return Stress::HalfBar;
    if (tick % beatTicks == 0) return Stress::Beat;
    if (tick % (beatTicks / 2) == 0) return Stress::Half;
    return tick % (beatTicks / 4) == 0 ? Stress::Quarter : Stress::Triplet;
}

}  // namespace

std::vector<GridSlot> slotsOf(const SongFeatures& song, const SongAnalysis& analysis, TempoChoice choice,
                              std::span<const double> moments) {
    constexpr double kChangeCost = 0.6;
    const std::vector<DividedBeat> beats = beatsOf(analysis, choice);
    const std::vector<std::size_t> divisions = bestPath<kBeatDivisions.size()>(
        beats.size(), kChangeCost, [&](std::size_t beat, std::size_t division) {
            return gainOfDivision(song, beats[beat], kBeatDivisions[division], moments);
        });
    std::vector<GridSlot> slots;
    for (std::size_t i = 0; i < beats.size(); ++i) {
        const DividedBeat& beat = beats[i];
        const HeardBar& bar = analysis.bars[beat.place.bar];
        const int beatsInBar = analysis.sections[bar.section].beatsInBar;
        int parts = kBeatDivisions[divisions[i]];
        while (parts != 8 && parts % 2 == 0 && beat.lengthMs / parts < kClosestSlotsMs) parts /= 2;
        for (int part = 0; part < parts; ++part) {
            const GridPlace place{beat.place.bar, beat.place.tick + part * beat.ticks / parts};
            const double ms = timeOf(analysis, place);
            if (ms < -kFrameMs || ms > bar.endMs - (parts == 8 ? kClosestInRollMs : kClosestSlotsMs) + 1)
                continue;
            const double cueBeatMs = beat.lengthMs > kLongestCueBeatMs ? beat.lengthMs / 2 : beat.lengthMs;
            slots.push_back(
                {place, ms, cueBeatMs, beatsInBar, stressOfTick(place.tick, beat.ticks, beatsInBar)});
            // The cues know a thirty-second only as a sixteenth at twice the tempo.
            if (parts == 8 && part % 2 != 0)
                slots.back() = {place, ms, beat.lengthMs / 2, 2 * beatsInBar, Stress::Quarter};
        }
    }
    return slots;
}

RowCues cuesOf(const SongFeatures& song, const GridSlot& slot) {
    return rowCues(song, slot.ms, slot.cueBeatMs, slot.beatsInBar * slot.cueBeatMs, slot.stress);
}

}  // namespace koolkey::listening
