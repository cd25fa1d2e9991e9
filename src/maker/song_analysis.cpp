#include "maker/song_analysis.h"

#include <cmath>
#include <map>
#include <span>

#include "maker/listening/best.h"
#include "maker/listening/steps.h"

namespace koolkey {
namespace listening {
namespace {

double longestTempo(const std::vector<TempoSection>& sections, double lengthMs) {
    // The key is in hundredths of a BPM.
    std::map<long, double> lasting;
    Best<double> longest;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        double& ms = lasting[std::lround(100 * sections[i].bpm())];
        ms += endOfSection(sections, i, lengthMs) - sections[i].startMs;
        longest.offer(sections[i].bpm(), ms);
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

std::vector<Onset> onsetsOnGrid(const SongFeatures& song, const SongAnalysis& analysis, TempoChoice choice,
                                std::span<const double> moments) {
    constexpr float kLeastSalience = 0.01F;
    std::vector<Onset> onsets;
    for (const GridSlot& slot : slotsOf(song, analysis, choice, moments)) {
        const bool chosen = isNearMoment(moments, slot.ms);
        if (!chosen && !somethingBegins(song, slot.ms)) continue;
        const float salience = rowSalience(cuesOf(song, slot));
        if (chosen || salience >= kLeastSalience)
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

void fillGrid(const SongFeatures& song, TempoChoice choice, std::span<const double> moments,
              SongAnalysis& analysis) {
    analysis.bars = barsOf(analysis.sections, analysis.lengthMs);
    for (HeardBar& bar : analysis.bars) measureLoudness(song, bar);
    analysis.onsets = onsetsOnGrid(song, analysis, choice, moments);
}

SongAnalysis onMappersGrid(const SongFeatures& song, std::vector<TempoSection> sections,
                           std::vector<double> moments) {
    SongAnalysis analysis{.lengthMs = song.lengthMs(),
                          .steady = true,
                          .confidence = 1,
                          .leadMs = leadOfTiming(song, sections),
                          .timedByMapper = true};
    for (TempoSection& section : sections) section.startMs += analysis.leadMs;
    const double barMs = sections[0].beatsInBar * sections[0].beatMs;
    sections[0].startMs -= barMs * std::ceil(sections[0].startMs / barMs);
    analysis.bpm = longestTempo(sections, analysis.lengthMs);
    analysis.sections = std::move(sections);

    std::erase_if(moments, [](double ms) { return !std::isfinite(ms); });
    std::ranges::sort(moments);
    for (double& ms : moments) ms += analysis.leadMs;
    fillGrid(song, TempoChoice::AsHeard, moments, analysis);
    groupAlikeBars(song, analysis);
    favourMoments(moments, analysis.onsets);
    return analysis;
}

void layGrid(const SongFeatures& song, const std::vector<PulseSegment>& segments,
             const AnalysisOptions& options, SongAnalysis& analysis) {
    const std::vector<TempoSection> straight = sectionsOf(song, segments, options);
    analysis.bpm = longestTempo(straight, analysis.lengthMs);
    analysis.sections = options.bpm > 0 ? straight : followingDrift(song, straight);
    if (options.bpm == 0) followRamps(song, segments, analysis.sections);
    fillGrid(song, options.bpm > 0 ? TempoChoice::AsHeard : options.tempo, {}, analysis);

    const PulseFitter fitter(song);
    int gapStart = 0;
    for (const PulseSegment& segment : segments) {
        freeFromGrid(song, fitter, {gapStart, segment.span.first}, analysis);
        gapStart = segment.span.end;
    }
    freeFromGrid(song, fitter, {gapStart, fitter.whole().end}, analysis);
    groupAlikeBars(song, analysis);
}

void layRamp(const SongFeatures& song, EndlessRamp ramp, TempoChoice choice, SongAnalysis& analysis) {
    const double factor = choice == TempoChoice::AsHeard ? 1 : (choice == TempoChoice::Half ? 2 : 0.5);
    for (TempoSection& section : ramp.sections) section.beatMs *= factor;
    analysis.steady = true;
    analysis.bpm = ramp.meanBpm / factor;
    // Nothing has weighed its half or double.
    analysis.confidence = ramp.share / 2;
    analysis.sections = std::move(ramp.sections);
    fillGrid(song, choice, {}, analysis);
    groupAlikeBars(song, analysis);
}

SongAnalysis byEar(const SongFeatures& song, const AnalysisOptions& options) {
    const PulseSegments segments = options.bpm > 0 ? pulseAtBpm(song, options.bpm) : findPulseSegments(song);
    SongAnalysis analysis{
        .lengthMs = song.lengthMs(), .steady = !segments.list.empty(), .confidence = segments.confidence};
    if (analysis.steady) {
        layGrid(song, segments.list, options, analysis);
    } else if (hasClearStrikes(song)) {
        analysis.onsets = onsetsOnStrikes(song, song.strikes);
        if (EndlessRamp ramp = rampThroughout(song); !ramp.sections.empty())
            layRamp(song, std::move(ramp), options.tempo, analysis);
    }
    return analysis;
}

}  // namespace
}  // namespace listening

SongAnalysis analyseSong(const SongFeatures& features, const AnalysisOptions& options) {
    std::vector<TempoSection> timing = listening::musicalSections(options.timing, features.lengthMs());
    SongAnalysis analysis = timing.empty() || features.changes.empty()
                                ? listening::byEar(features, options)
                                : listening::onMappersGrid(features, std::move(timing), options.moments);
    listening::describeSounds(features, analysis.onsets);
    return analysis;
}

double timeOf(const SongAnalysis& analysis, GridPlace place) {
    const HeardBar& bar = analysis.bars[place.bar];
    return bar.startMs + analysis.sections[bar.section].beatMs * place.tick / kTicksPerBeat;
}

}  // namespace koolkey
