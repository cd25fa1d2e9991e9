#include <algorithm>
#include <cmath>
#include <numeric>

#include "maker/listening/best.h"
#include "maker/listening/counting.h"

namespace koolkey::listening {
namespace {

constexpr double kSlowestCountBpm = 58;
constexpr double kFastestCountBpm = 290;

// Tells how alike bass, middle and treble are after some time.
class Echoes {
public:
    Echoes(const SongFeatures& song, Seconds span) {
        for (int ms = 1000 * span.first; ms < 1000 * span.end; ms += kFrameMs) {
            const Change change = song.changeAt(ms);
            curves_[0].push_back(change.low());
            curves_[1].push_back(change.middle());
            curves_[2].push_back(change.high());
        }
        for (std::vector<float>& curve : curves_) {
            const float mean =
                std::accumulate(curve.begin(), curve.end(), 0.0F) / static_cast<float>(curve.size());
            for (float& value : curve) value -= mean;
            const float length =
                std::sqrt(std::inner_product(curve.begin(), curve.end(), curve.begin(), 1.0F));
            for (float& value : curve) value /= length;
        }
    }

    // Each runs from -1 to 1.
    std::array<float, 3> after(double ms) const {
        const auto frames = static_cast<std::ptrdiff_t>(ms / kFrameMs);
        const auto rest = static_cast<float>(ms / kFrameMs - static_cast<double>(frames));
        std::array<float, 3> likeness{};
        for (std::size_t part = 0; part < curves_.size(); ++part) {
            const std::vector<float>& curve = curves_[part];
            const std::ptrdiff_t pairs = std::ssize(curve) - frames - 1;
            for (std::ptrdiff_t i = 0; i < pairs; ++i)
                likeness[part] += curve[i] * ((1 - rest) * curve[i + frames] + rest * curve[i + frames + 1]);
            if (pairs > 0)
                likeness[part] *=
                    static_cast<float>(curve.size()) / static_cast<float>(std::max(pairs, frames));
        }
        return likeness;
    }

    float allAfter(double ms) const {
        const auto [low, middle, high] = after(ms);
        return (low + middle + high) / 3;
    }

private:
    std::array<std::vector<float>, 3> curves_;
};

// Returns the mean rise of bass, middle and treble on every second beat.
std::array<float, 3> risesOnEverySecond(const SongFeatures& song, const Pulse& pulse, Seconds span) {
    const std::vector<double> lines = Pulse{pulse.originMs, 2 * pulse.beatMs}.linesIn(span);
    std::array<float, 3> rises{};
    for (const double ms : lines) {
        const Change change = song.changeAt(ms);
        rises = {rises[0] + change.low(), rises[1] + change.middle(), rises[2] + change.high()};
    }
    for (float& rise : rises) rise = std::log(0.5F + rise / static_cast<float>(lines.size() + 1));
    return rises;
}

CountCues cuesOfCount(const SongFeatures& song, const PulseFitter& fitter, const Echoes& echoes,
                      const PulseSegment& segment) {
    const Pulse& pulse = segment.pulse;
    CountCues cues{};
    auto next = cues.begin();
    const auto add = [&](double cue) { *next++ = static_cast<float>(cue); };
    const double octaves = std::log2(400 / pulse.beatMs);
    add(2 * octaves);
    add(2 * octaves * octaves);

    const float afterBeat = echoes.allAfter(pulse.beatMs);
    for (const double beats : {0.125, 0.25, 1.0 / 3, 0.5, 2.0 / 3, 0.75, 1.5, 3.0, 4.0, 6.0, 8.0})
        add(5 * (echoes.allAfter(beats * pulse.beatMs) - afterBeat));
    for (const double beats : {1.0, 2.0}) {
        for (const float likeness : echoes.after(beats * pulse.beatMs)) add(4 * likeness);
    }

    add(meanOdds(song, pulse.linesIn(segment.span), pulse.beatMs).beat / 2);
    for (const double beats : {0.0, 0.5, 1.0 / 3, 2.0 / 3}) add(5 * shareOnLines(fitter, segment, beats, 1));
    add(5 * shareOnLines(fitter, segment, 0.25, 2));
    add(5 * shareOnLines(fitter, segment, 0.125, 4));
    add(5 * shareOnLines(fitter, segment, 1.0 / 6, 3) - 5 * shareOnLines(fitter, segment, 0.5, 1));

    // At the right count, kick and snare take turns and neither beat is empty.
    const auto even = risesOnEverySecond(song, pulse, segment.span);
    const auto odd = risesOnEverySecond(song, pulse.shifted(1), segment.span);
    for (std::size_t part = 0; part < even.size(); ++part) {
        add(2 * std::min(even[part], odd[part]));
        add(3 * std::abs(even[part] - odd[part]));
    }
    add(3 * std::abs(even[0] - odd[0] - (even[1] - odd[1] + even[2] - odd[2]) / 2));
    return cues;
}

// Swing is long then short, so a swung note comes just before a beat and not just after. The network has
// heard too little of it. The result is in log odds.
double oddsOfSwing(const PulseFitter& fitter, const PulseSegment& segment) {
    constexpr double kOddsOfShare = 6;
    const double onBeat = shareOnLines(fitter, segment, 0, 1);
    const auto paired = [&](double beats) {
        return std::min(shareOnLines(fitter, segment, beats, 1), onBeat);
    };
    return kOddsOfShare * (2 * (paired(-1.0 / 6) - paired(1.0 / 6)) + paired(-1.0 / 3) - paired(1.0 / 3));
}

}  // namespace

MetreOdds meanOdds(const SongFeatures& song, const std::vector<double>& lines, double beatMs) {
    MetreOdds mean;
    for (const double ms : lines) {
        if (song.changeAt(ms).levelAfter <= kSilentDecibels) continue;
        const MetreOdds odds = metreOdds(soundCues(song, ms, beatMs));
        mean.beat += odds.beat / static_cast<float>(lines.size());
        mean.bar += odds.bar / static_cast<float>(lines.size());
    }
    return mean;
}

double shareOnLines(const PulseFitter& fitter, const PulseSegment& segment, double beats, int parts) {
    constexpr double kNearMs = 12;
    const Pulse moved = segment.pulse.shifted(beats);
    double weight = 0;
    for (const Strike& strike : fitter.strikesIn(segment.span)) {
        if (std::abs(moved.offsetMs(strike.ms, parts)) < kNearMs) weight += strike.weight;
    }
    return weight / (fitter.weightIn(segment.span) + 1);
}

Pulse onTheBeat(const SongFeatures& song, const PulseFitter& fitter, const PulseSegment& segment) {
    // A slow pulse was found at twice its tempo, and may lie on any twelfth of that beat.
    const int shifts = segment.pulse.beatMs > 470 ? 24 : 12;
    std::vector<double> fits(static_cast<std::size_t>(shifts));
    for (int shift = 0; shift < shifts; ++shift)
        fits[shift] = fitter.fit(segment.pulse.shifted(1.0 * shift / shifts), segment.span);
    const double leastFit = 0.6 * std::ranges::max(fits);
    Best<Pulse> best{segment.pulse};
    for (int shift = 0; shift < shifts; ++shift) {
        if (fits[shift] < leastFit) continue;
        const Pulse pulse = segment.pulse.shifted(1.0 * shift / shifts);
        best.offer(pulse, meanOdds(song, pulse.linesIn(segment.span), pulse.beatMs).beat +
                              oddsOfSwing(fitter, {pulse, segment.span}));
    }
    return best.candidate;
}

std::vector<Count> countsOf(const SongFeatures& song, const PulseFitter& fitter,
                            const PulseSegment& segment) {
    constexpr int kMostSeconds = 240;
    const Seconds span{segment.span.first, std::min(segment.span.end, segment.span.first + kMostSeconds)};
    const Echoes echoes(song, span);
    std::vector<Count> counts;
    for (const double ratio : {1.0, 2.0, 0.5, 1.5, 0.75, 3.0, 4.0 / 3, 2.0 / 3, 8.0 / 3}) {
        const double beatMs = ratio * segment.pulse.beatMs;
        if (60000 / beatMs < kSlowestCountBpm || 60000 / beatMs > kFastestCountBpm) continue;
        const Pulse lines = fitter.refined(fitter.phased(beatMs, span), span, true);
        const Pulse pulse = onTheBeat(song, fitter, {lines, span});
        counts.push_back({pulse, cuesOfCount(song, fitter, echoes, {pulse, span})});
    }
    return counts;
}

double recount(const SongFeatures& song, const PulseFitter& fitter, double neighbourBeatMs,
               PulseSegment& segment) {
    // A tempo seldom leaps, so the count of a neighbour is worth some log odds, the more for a short segment.
    const double oddsOfNeighbour = std::clamp(80.0 / segment.span.count(), 2.5, 8.0);
    constexpr double kNearOctaves = 0.2;
    const std::vector<Count> counts = countsOf(song, fitter, segment);
    if (counts.size() < 2) return 1;
    std::vector<double> odds;
    for (const Count& count : counts) {
        const double apart =
            neighbourBeatMs > 0 ? std::log2(count.pulse.beatMs / neighbourBeatMs) / kNearOctaves : 1;
        odds.push_back(std::exp(countOdds(count.cues) + oddsOfNeighbour * std::max(1 - apart * apart, 0.0)));
    }
    const std::size_t best = indexOfMax(odds);
    segment.pulse = counts[best].pulse;
    segment.slow = segment.pulse.beatMs > kLongestCueBeatMs;
    if (segment.slow) segment.pulse.beatMs /= 2;
    segment.pulse = fitter.refined(segment.pulse, segment.span);
    std::ranges::sort(odds, std::greater());
    return (odds[0] - odds[1]) / std::accumulate(odds.begin(), odds.end(), 0.0);
}

}  // namespace koolkey::listening
