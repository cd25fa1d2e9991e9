#include "maker/song_analysis.h"

#include <cmath>
#include <span>

#include "maker/listening/best.h"
#include "maker/listening/steps.h"

namespace koolkey {
namespace listening {
namespace {

double longestTempo(const std::vector<TempoSection>& sections, double lengthMs) {
    Best<double> longest{.score = 0};
    for (const TempoSection& section : sections) {
        double ms = 0;
        for (std::size_t i = 0; i < sections.size(); ++i) {
            if (std::abs(sections[i].bpm() - section.bpm()) < 0.01)
                ms += endOfSection(sections, i, lengthMs) - sections[i].startMs;
        }
        longest.offer(section.bpm(), ms);
    }
    return longest.candidate;
}

void measureLoudness(const SongFeatures& song, HeardBar& bar) {
    constexpr int kSamples = 32;
    for (int i = 0; i < kSamples; ++i) {
        bar.loudness +=
            loudnessOf(song.changeAt(std::lerp(bar.startMs, bar.endMs, 1.0 * i / kSamples)).level) / kSamples;
    }
}

bool somethingBegins(const SongFeatures& song, double ms) {
    const Change change = song.changeAt(std::max(ms, 0.0));
    return change.level > kSilentDecibels && std::max({change.low(), change.middle(), change.high()}) > 0.6F;
}

std::vector<Onset> onsetsOnGrid(const SongFeatures& song, const SongAnalysis& analysis, TempoChoice choice) {
    constexpr float kLeastSalience = 0.01F;
    std::vector<Onset> onsets;
    for (const GridSlot& slot : slotsOf(song, analysis, choice)) {
        if (!somethingBegins(song, slot.ms)) continue;
        const float salience = rowSalience(cuesOf(song, slot));
        if (salience >= kLeastSalience)
            onsets.push_back({.ms = slot.ms, .place = slot.place, .salience = salience});
    }
    return onsets;
}

// Steady noise has strikes too, all faint but the one with which it begins.
bool hasClearStrikes(const SongFeatures& song) {
    constexpr float kClearerThanNoise = 1;
    const auto clear = std::ranges::count_if(
        song.strikes, [](const Strike& strike) { return strike.clarity > kClearerThanNoise; });
    return 20 * (clear - 1) > std::ssize(song.strikes);
}

// Of two strikes that are too close to play, the more salient stays.
std::vector<Onset> onsetsOnStrikes(const SongFeatures& song, std::span<const Strike> strikes) {
    constexpr double kClosestMs = 70;
    std::vector<Onset> onsets;
    for (const Strike& strike : strikes) {
        const Change change = song.changeAt(strike.ms);
        const float strength = change.rise * loudnessOf(change.level);
        const Onset onset{.ms = strike.ms,
                          .salience = std::sqrt(strike.weight) * (0.3F + strength) / (0.8F + strength)};
        if (onsets.empty() || onset.ms - onsets.back().ms >= kClosestMs) {
            onsets.push_back(onset);
        } else if (onset.salience > onsets.back().salience) {
            onsets.back() = onset;
        }
    }
    return onsets;
}

// Where no pulse was found and the strikes miss the grid that runs on through, they take its onsets' place.
void freeFromGrid(const SongFeatures& song, const PulseFitter& fitter, Seconds gap, SongAnalysis& analysis) {
    constexpr int kShortestSeconds = 4;
    constexpr double kLeastWeight = 4;
    constexpr double kLeastShareOnGrid = 0.08;
    constexpr double kClearOfGridMs = 70;
    const double weight = fitter.weightIn(gap);
    if (gap.count() < kShortestSeconds || weight < kLeastWeight) return;
    double onGrid = 0;
    for (const Strike& strike : fitter.strikesIn(gap)) {
        const TempoSection& section =
            *(std::ranges::upper_bound(analysis.sections, strike.ms, {}, &TempoSection::startMs) - 1);
        onGrid += strike.weight * closeness({section.startMs, section.beatMs}, strike.ms, 4);
    }
    if (onGrid > kLeastShareOnGrid * weight) return;
    const std::vector<Onset> loose = onsetsOnStrikes(song, fitter.strikesIn(gap));
    const auto from = [&](double ms) {
        return std::ranges::lower_bound(analysis.onsets, ms, {}, &Onset::ms);
    };
    const auto place = analysis.onsets.erase(from(loose.front().ms - kClearOfGridMs),
                                             from(loose.back().ms + kClearOfGridMs));
    analysis.onsets.insert(place, loose.begin(), loose.end());
}

void layGrid(const SongFeatures& song, const std::vector<PulseSegment>& segments, TempoChoice choice,
             SongAnalysis& analysis) {
    const std::vector<TempoSection> straight = sectionsOf(song, segments, choice);
    analysis.bpm = longestTempo(straight, analysis.lengthMs);
    analysis.sections = followingDrift(song, straight);
    analysis.bars = barsOf(analysis.sections, analysis.lengthMs);
    for (HeardBar& bar : analysis.bars) measureLoudness(song, bar);
    analysis.onsets = onsetsOnGrid(song, analysis, choice);
    const PulseFitter fitter(song);
    int gapStart = 0;
    for (const PulseSegment& segment : segments) {
        freeFromGrid(song, fitter, {gapStart, segment.span.first}, analysis);
        gapStart = segment.span.end;
    }
    freeFromGrid(song, fitter, {gapStart, fitter.whole().end}, analysis);
    groupAlikeBars(song, analysis);
}

}  // namespace
}  // namespace listening

SongAnalysis analyseSong(const SongFeatures& features, const AnalysisOptions& options) {
    const listening::PulseSegments segments = listening::findPulseSegments(features);
    SongAnalysis analysis{
        .lengthMs = features.lengthMs(), .steady = !segments.list.empty(), .confidence = segments.confidence};
    if (analysis.steady) {
        listening::layGrid(features, segments.list, options.tempo, analysis);
    } else if (listening::hasClearStrikes(features)) {
        analysis.onsets = listening::onsetsOnStrikes(features, features.strikes);
    }
    listening::describeSounds(features, analysis.onsets);
    return analysis;
}

double timeOf(const SongAnalysis& analysis, GridPlace place) {
    const HeardBar& bar = analysis.bars[place.bar];
    return bar.startMs + analysis.sections[bar.section].beatMs * place.tick / kTicksPerBeat;
}

}  // namespace koolkey
