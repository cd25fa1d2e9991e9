#include "maker/listening/steps.h"

#include <cmath>
#include <span>

namespace koolkey::listening {
namespace {

// Bars are compared within runs of at most this many, some six minutes, so that time grows with length.
constexpr std::size_t kMostBarsCompared = 320;
// Every tick that a slot can have is even.
constexpr std::size_t kEvenTicks = 4 * kTicksPerBeat / 2;

// The mean of some bars.
struct BarGroup {
    std::vector<std::size_t> bars;
    double barMs = 0;
    int beats = 0;
    std::array<float, kEvenTicks> saliences{};
    // The spectrum of each half of the bar, in decibels.
    std::array<float, 2 * kSpectrumBands> colours{};
};

std::span<Onset> onsetsInBar(SongAnalysis& analysis, std::size_t bar) {
    const auto from = [&](double ms) {
        return std::ranges::lower_bound(analysis.onsets, ms, {}, &Onset::ms);
    };
    return {from(analysis.bars[bar].startMs), from(analysis.bars[bar].endMs)};
}

// Returns nothing for a bar that is cut short, long, empty or partly off the grid.
std::optional<BarGroup> groupOfOne(const SongFeatures& song, SongAnalysis& analysis, std::size_t index) {
    constexpr double kWholeWithinMs = 60;
    const HeardBar& bar = analysis.bars[index];
    const TempoSection& section = analysis.sections[bar.section];
    BarGroup group{{index}, section.beatsInBar * section.beatMs, section.beatsInBar};
    const std::span<Onset> onsets = onsetsInBar(analysis, index);
    if (onsets.empty() || section.beatsInBar > 4 || bar.startMs < -kFrameMs ||
        bar.endMs < bar.startMs + group.barMs - kWholeWithinMs)
        return std::nullopt;
    for (const Onset& onset : onsets) {
        if (!onset.place) return std::nullopt;
        group.saliences[onset.place->tick / 2] = onset.salience;
    }
    const auto first = static_cast<std::size_t>(std::max(bar.startMs, 0.0) / kFrameMs);
    const auto frames = static_cast<std::size_t>(group.barMs / kFrameMs);
    const float share = 2.0F / static_cast<float>(frames * kLevelsPerDecibel);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const Spectrum& spectrum = song.spectra[std::min(first + frame, song.spectra.size() - 1)];
        float* half = &group.colours[2 * frame / frames * kSpectrumBands];
        for (std::size_t band = 0; band < kSpectrumBands; ++band) half[band] += share * spectrum[band];
    }
    return group;
}

template <std::size_t kSize>
float squaredDistance(const std::array<float, kSize>& one, const std::array<float, kSize>& other) {
    float sum = 0;
    for (std::size_t i = 0; i < kSize; ++i) sum += (one[i] - other[i]) * (one[i] - other[i]);
    return sum;
}

// Measures what joining two groups would blur: mostly their rhythm, and a little their sound. Large groups
// are slower to join, as in Ward's method, or one rhythm would take over the song.
float costOfJoining(const BarGroup& one, const BarGroup& other) {
    constexpr float kPerSquaredDecibel = 0.005F;
    constexpr double kUsualBarMs = 1500;
    if (one.beats != other.beats || std::abs(one.barMs / other.barMs - 1) > 0.1) return INFINITY;
    const float colour = squaredDistance(one.colours, other.colours) / static_cast<float>(one.colours.size());
    const auto product = static_cast<float>(one.bars.size() * other.bars.size());
    const float size = 2 * product / static_cast<float>(one.bars.size() + other.bars.size());
    const float rhythm = squaredDistance(one.saliences, other.saliences) *
                         static_cast<float>(kUsualBarMs / std::max(one.barMs, kUsualBarMs));
    return std::sqrt(size) * (rhythm + kPerSquaredDecibel * colour);
}

void absorbGroup(BarGroup& one, BarGroup& other) {
    const float share =
        static_cast<float>(other.bars.size()) / static_cast<float>(one.bars.size() + other.bars.size());
    for (std::size_t i = 0; i < one.saliences.size(); ++i)
        one.saliences[i] += share * (other.saliences[i] - one.saliences[i]);
    for (std::size_t i = 0; i < one.colours.size(); ++i)
        one.colours[i] += share * (other.colours[i] - one.colours[i]);
    one.bars.insert(one.bars.end(), other.bars.begin(), other.bars.end());
    other.bars.clear();
}

// Joins the closest two again and again. A group's first bar stays its earliest.
void joinAlikeGroups(std::vector<BarGroup>& groups) {
    // Mappers give about a third of their bars a new rhythm.
    constexpr double kShareOfNewBars = 0.36;
    constexpr float kSurelyAlike = 0.03F;
    constexpr float kSurelyUnlike = 1.5F;
    const std::size_t count = groups.size();
    std::vector<float> costs(count * count, INFINITY);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = i + 1; k < count; ++k)
            costs[i * count + k] = costOfJoining(groups[i], groups[k]);
    }
    for (std::size_t left = count; left > 1; --left) {
        const auto least = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
        const bool fewEnough = static_cast<double>(left) <= kShareOfNewBars * static_cast<double>(count);
        if (costs[least] > (fewEnough ? kSurelyAlike : kSurelyUnlike)) break;
        const std::size_t kept = least / count;
        const std::size_t gone = least % count;
        absorbGroup(groups[kept], groups[gone]);
        for (std::size_t i = 0; i < count; ++i) {
            const auto costWith = [&](std::size_t k) -> float& {
                return costs[std::min(i, k) * count + std::max(i, k)];
            };
            if (i != kept && !groups[i].bars.empty()) costWith(kept) = costOfJoining(groups[i], groups[kept]);
            costWith(gone) = INFINITY;
        }
    }
}

void shareSaliences(const BarGroup& group, SongAnalysis& analysis) {
    // Further than this from its group's, a salience is a fill's or a rest's.
    constexpr float kOwnSalience = 0.5F;
    for (const std::size_t bar : group.bars) {
        analysis.bars[bar].group = group.bars.front();
        for (Onset& onset : onsetsInBar(analysis, bar)) {
            const float shared = group.saliences[onset.place->tick / 2];
            if (std::abs(onset.salience - shared) < kOwnSalience) onset.salience = shared;
        }
    }
}

}  // namespace

void groupAlikeBars(const SongFeatures& song, SongAnalysis& analysis) {
    const std::size_t bars = analysis.bars.size();
    const std::size_t runs = bars / kMostBarsCompared + 1;
    for (std::size_t run = 0; run < runs; ++run) {
        std::vector<BarGroup> groups;
        for (std::size_t bar = run * bars / runs; bar < (run + 1) * bars / runs; ++bar) {
            if (auto group = groupOfOne(song, analysis, bar)) groups.push_back(std::move(*group));
        }
        joinAlikeGroups(groups);
        for (const BarGroup& group : groups) shareSaliences(group, analysis);
    }
}

}  // namespace koolkey::listening
