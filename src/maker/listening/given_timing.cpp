#include <algorithm>
#include <cmath>

#include "maker/listening/best.h"
#include "maker/listening/steps.h"

namespace koolkey::listening {

std::vector<TempoSection> musicalSections(std::vector<TempoSection> timing, double lengthMs) {
    constexpr int kLongestBar = 16;
    std::erase_if(timing, [&](const TempoSection& point) {
        const bool musical = point.beatMs >= 60 && point.beatMs <= 4000 && std::abs(point.startMs) < 1e8;
        return !musical;
    });
    std::ranges::stable_sort(timing, {}, &TempoSection::startMs);
    std::vector<TempoSection> sections;
    for (TempoSection point : timing) {
        if (point.beatsInBar < 1 || point.beatsInBar > kLongestBar) point.beatsInBar = 4;
        if (!sections.empty() && point.startMs >= lengthMs) break;
        if (!sections.empty() && (point.startMs <= 0 || point.startMs - sections.back().startMs < 1))
            sections.pop_back();
        sections.push_back(point);
    }
    return sections;
}

double leadOfTiming(const SongFeatures& song, const std::vector<TempoSection>& sections) {
    // Mappers' leads lie within this of the usual one. Further off, the next sixteenth would fit as well.
    constexpr int kReachMs = 30;
    constexpr double kCostOfMs = 0.1;
    Best<double> best;
    for (int shift = -kReachMs; shift <= kReachMs; ++shift) {
        const double leadMs = kMappersLeadMs + shift;
        double fit = -kCostOfMs * std::abs(shift);
        std::size_t section = 0;
        for (const Strike& strike : song.strikes) {
            while (section + 1 < sections.size() && sections[section + 1].startMs + leadMs <= strike.ms)
                ++section;
            const Pulse pulse{sections[section].startMs + leadMs, sections[section].beatMs};
            fit += strike.weight * (closeness(pulse, strike.ms, 2) + closeness(pulse, strike.ms, 4));
        }
        best.offer(leadMs, fit);
    }
    return best.candidate;
}

bool isNearMoment(std::span<const double> moments, double ms) {
    constexpr double kNearMs = 12;
    const auto moment = std::ranges::lower_bound(moments, ms - kNearMs);
    return moment != moments.end() && *moment <= ms + kNearMs;
}

void favourMoments(std::span<const double> moments, std::vector<Onset>& onsets) {
    if (moments.empty()) return;
    for (Onset& onset : onsets)
        onset.salience = 0.6F * onset.salience + (isNearMoment(moments, onset.ms) ? 0.4F : 0);
}

}  // namespace koolkey::listening
