#include "maker/listening/steps.h"

#include <cmath>

#include "maker/listening/pulse.h"

namespace koolkey::listening {
namespace {

double barLineBefore(const Metre& metre, double ms) {
    return metre.pulse.originMs + metre.barMs() * std::floor((ms - metre.pulse.originMs) / metre.barMs());
}

// Finds the bar line of the new metre, near `between`, that leaves most strikes on their lines.
double takeOverMs(const PulseFitter& fitter, const Pulse& old, const Metre& next, Seconds between) {
    const auto onLines = [](const Pulse& pulse, double ms) {
        return std::max(closeness(pulse, ms, 4), closeness(pulse, ms, 3));
    };
    const double reachMs = 500.0 * between.count() + next.barMs();
    const Pulse bars{next.pulse.originMs, next.barMs()};
    const Seconds nearby = fitter.around(between.middleMs(), reachMs + 1000);
    const std::span<const Strike> strikes = fitter.strikesIn(nearby);
    auto strike = strikes.begin();
    double gain = 0;
    double bestGain = -INFINITY;
    double bestMs = barLineBefore(next, 1000.0 * between.end);
    for (const double ms : bars.linesIn(nearby)) {
        for (; strike != strikes.end() && strike->ms < ms - 20; ++strike) {
            gain += strike->weight * (onLines(old, strike->ms) - onLines(next.pulse, strike->ms));
        }
        if (gain < bestGain) continue;
        bestGain = gain;
        bestMs = ms;
    }
    return bestMs;
}

}  // namespace

std::vector<TempoSection> sectionsOf(const SongFeatures& song, const std::vector<PulseSegment>& segments,
                                     const AnalysisOptions& options) {
    const PulseFitter fitter(song);
    std::vector<Metre> metres = metresOf(song, fitter, segments);
    std::vector<TempoSection> sections;
    for (std::size_t i = 0; i < metres.size(); ++i) {
        Metre& metre = metres[i];
        if (options.bpm > 0) {
            metre.pulse.beatMs = 60000 / options.bpm;
        } else if (options.tempo != TempoChoice::AsHeard) {
            metre.pulse.beatMs *= options.tempo == TempoChoice::Half ? 2 : 0.5;
        }
        double startMs = barLineBefore(metre, 0);
        if (i > 0) {
            const Seconds between{metres[i - 1].span.end, metre.span.first};
            startMs = takeOverMs(fitter, {sections.back().startMs, sections.back().beatMs}, metre, between);
            while (startMs < std::max(sections.back().startMs, 0.0) + sections.back().beatMs)
                startMs += metre.barMs();
            if (startMs >= song.lengthMs()) break;
        }
        sections.push_back({startMs, metre.pulse.beatMs, metre.beatsInBar});
    }
    return sections;
}

std::vector<double> beatsIn(const std::vector<TempoSection>& sections, double lengthMs) {
    std::vector<double> beats;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Pulse pulse{sections[i].startMs, sections[i].beatMs};
        const double endMs = endOfSection(sections, i, lengthMs) - pulse.beatMs / 4;
        for (int beat = 0; pulse.shifted(beat).originMs < endMs; ++beat)
            beats.push_back(pulse.shifted(beat).originMs);
    }
    return beats;
}

std::vector<HeardBar> barsOf(const std::vector<TempoSection>& sections, double lengthMs) {
    // A bar that falls short of the next section by less than this is stretched, not followed by a sliver.
    constexpr double kSliverMs = 60;
    std::vector<HeardBar> bars;
    for (std::size_t section = 0; section < sections.size(); ++section) {
        const double endMs = endOfSection(sections, section, lengthMs);
        const double barMs = sections[section].beatsInBar * sections[section].beatMs;
        for (int bar = 0;; ++bar) {
            const double startMs = sections[section].startMs + bar * barMs;
            if (!bars.empty()) bars.back().endMs = startMs;
            bars.push_back({.startMs = startMs, .endMs = endMs, .section = section, .group = bars.size()});
            if (startMs + barMs > endMs - kSliverMs) break;
        }
    }
    return bars;
}

}  // namespace koolkey::listening
