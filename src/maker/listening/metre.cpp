#include "maker/listening/pulse.h"

#include <cmath>

#include "maker/listening/best.h"
#include "maker/listening/cues.h"

namespace koolkey::listening {
namespace {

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

// Measures how alike the sound is after so many beats, from -1 to 1.
double likenessAfter(const SongFeatures& song, const PulseSegment& segment, double beats) {
    const Pulse parts{segment.pulse.originMs, segment.pulse.beatMs / 4};
    std::array<double, kRegisters> sums{};
    double products = 0, squares = 0, count = 0;
    for (const double ms : parts.linesIn(segment.span)) {
        const double laterMs = ms + beats * segment.pulse.beatMs;
        if (laterMs > 1000.0 * segment.span.end) break;
        const Change now = song.changeAt(ms);
        const Change then = song.changeAt(laterMs);
        for (std::size_t part = 0; part < kRegisters; ++part) {
            sums[part] += now.rises[part];
            squares += now.rises[part] * now.rises[part];
            products += now.rises[part] * then.rises[part];
        }
        ++count;
    }
    double ofMeans = 0;
    for (const double sum : sums) ofMeans += sum * sum / std::max(count, 1.0);
    return (products - ofMeans) / (squares - ofMeans + 1);
}

// Returns the share of the strikes on the pulse's lines of `1 / parts` beat, once it is moved by `beats`.
double shareOnLines(const PulseFitter& fitter, const PulseSegment& segment, double beats, int parts) {
    constexpr double kNearMs = 12;
    const Pulse moved = segment.pulse.shifted(beats);
    double weight = 0;
    for (const Strike& strike : fitter.strikesIn(segment.span)) {
        if (std::abs(moved.offsetMs(strike.ms, parts)) < kNearMs) weight += strike.weight;
    }
    return weight / (fitter.weightIn(segment.span) + 1);
}

// Returns the share on the odd lines of `1 / parts` beat, less what chance puts half way to them.
double shareOnOddLines(const PulseFitter& fitter, const PulseSegment& segment, int parts) {
    return shareOnLines(fitter, segment, 1.0 / parts, parts / 2) -
           shareOnLines(fitter, segment, 0.5 / parts, parts) / 2;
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

// Among the shifts that leave the strikes on the pulse's lines, picks the one most like the beat.
Pulse onTheBeat(const SongFeatures& song, const PulseFitter& fitter, const PulseSegment& segment) {
    const double leastFit = 0.6 * fitter.fit(segment.pulse, segment.span);
    Best<Pulse> best{segment.pulse};
    for (int twelfths = 0; twelfths < 12; ++twelfths) {
        const Pulse pulse = segment.pulse.shifted(twelfths / 12.0);
        if (twelfths > 0 && fitter.fit(pulse, segment.span) < leastFit) continue;
        best.offer(pulse, meanOdds(song, pulse.linesIn(segment.span), pulse.beatMs).beat +
                              oddsOfSwing(fitter, {pulse, segment.span}));
    }
    return best.candidate;
}

// Among the origin's first `beats` beats, picks the one that sounds most like the start of a bar.
Pulse onTheBar(const SongFeatures& song, const PulseSegment& segment, int beats) {
    const Pulse& pulse = segment.pulse;
    Best<Pulse> best{pulse};
    for (int beat = 0; beat < beats; ++beat) {
        const Pulse bars{pulse.shifted(beat).originMs, beats * pulse.beatMs};
        best.offer(pulse.shifted(beat), meanOdds(song, bars.linesIn(segment.span), pulse.beatMs).bar);
    }
    return best.candidate;
}

int beatsInBarOf(const SongFeatures& song, const PulseSegment& segment) {
    // A few bars of syncopation sound like three too.
    const double leastLead = 0.08 + 2.0 / segment.span.count();
    const auto unlikeness = [&](double beats) {
        return 2 - likenessAfter(song, segment, beats) - likenessAfter(song, segment, 2 * beats);
    };
    return unlikeness(3) < (1 - leastLead) * unlikeness(4) ? 3 : 4;
}

// Mappers keep a fast tempo unless it is very fast and has no quarters, or nothing falls between its beats
// and every other beat is weak.
bool feelsHalfAsFast(const PulseFitter& fitter, const PulseSegment& segment) {
    constexpr double kVeryFastBeatMs = 60000 / 223.5;
    constexpr double kFewQuarters = 0.04;
    constexpr double kFewBetweenBeats = 0.12;
    constexpr double kWeakBeat = 0.5;
    if (segment.pulse.beatMs < kVeryFastBeatMs) return shareOnOddLines(fitter, segment, 4) < kFewQuarters;
    double between = 0;
    for (const double beats : {0.25, 0.5, 2.0 / 3, 0.75}) between += shareOnLines(fitter, segment, beats, 1);
    const PulseSegment halved{{segment.pulse.originMs, 2 * segment.pulse.beatMs}, segment.span};
    const double even = shareOnLines(fitter, halved, 0, 1);
    const double odd = shareOnLines(fitter, halved, 0.5, 1);
    return between < kFewBetweenBeats && std::min(even, odd) < kWeakBeat * std::max(even, odd);
}

// A cut by a whole number of quarters or triplets leaves the strikes on the pulse, and moves the beat.
std::vector<PulseSegment> splitWhereTheBeatMoves(const SongFeatures& song, const PulseSegment& segment) {
    // Syncopation must not pass for a cut, so no beat counts for more than 1 and a move needs many.
    constexpr double kMoveCost = 25;

    const std::vector<double> lines = segment.pulse.linesIn(segment.span);
    const double beatMs = segment.pulse.beatMs;
    const std::vector<std::size_t> twelfths =
        bestPath<12>(lines.size(), kMoveCost, [&](std::size_t line, std::size_t twelfth) {
            const double ms = lines[line] + static_cast<double>(twelfth) * beatMs / 12;
            return 1 / (1 + std::exp(-metreOdds(soundCues(song, ms, beatMs)).beat));
        });
    std::vector<PulseSegment> parts{segment};
    for (std::size_t line = 1; line < lines.size(); ++line) {
        const int second = static_cast<int>(lines[line] / 1000);
        if (twelfths[line] == twelfths[line - 1] || second <= parts.back().span.first) continue;
        parts.back().span.end = second;
        parts.push_back({segment.pulse, {second, segment.span.end}});
    }
    return parts;
}

Metre metreOf(const SongFeatures& song, const PulseFitter& fitter, PulseSegment segment) {
    segment.pulse = fitter.refined(onTheBeat(song, fitter, segment), segment.span, true);
    Metre metre{segment};
    if (feelsHalfAsFast(fitter, segment)) metre.pulse.beatMs *= 2;
    metre.beatsInBar = beatsInBarOf(song, metre);
    if (metre.pulse.beatMs > kLongestCueBeatMs) {
        const int halves = static_cast<int>(std::lround(metre.barMs() / segment.pulse.beatMs));
        metre.pulse.originMs = onTheBar(song, segment, halves).originMs;
        return metre;
    }
    if (metre.pulse.beatMs > segment.pulse.beatMs) metre.pulse = onTheBeat(song, fitter, metre);
    metre.pulse = onTheBar(song, metre, metre.beatsInBar);
    return metre;
}

// Adds several metres if the segment was cut so that its beats move.
void addMetres(const SongFeatures& song, const PulseFitter& fitter, PulseSegment segment,
               std::vector<Metre>& metres) {
    constexpr double kShortestBeatMs = 210;
    constexpr double kEighthsOfAFastSong = 0.08;
    if (segment.pulse.beatMs / 2 > kShortestBeatMs &&
        shareOnOddLines(fitter, segment, 8) > kEighthsOfAFastSong) {
        segment.pulse.beatMs /= 2;
    }
    const Metre whole = metreOf(song, fitter, segment);
    // The cues know nothing of beats at double their tempo.
    if (whole.pulse.beatMs > segment.pulse.beatMs && whole.pulse.beatMs <= kLongestCueBeatMs)
        segment.pulse = whole.pulse;
    const std::vector<PulseSegment> parts = splitWhereTheBeatMoves(song, segment);
    if (parts.size() == 1) return metres.push_back(whole);
    for (const PulseSegment& part : parts) metres.push_back(metreOf(song, fitter, part));
}

// Where the tempo only drifts or is cut, a segment is counted as its surer neighbour is.
void countLike(const Metre& surer, Metre& metre, double meetingMs) {
    constexpr double kDriftOctaves = 0.08;
    constexpr int kSureSeconds = 30;
    const double octaves = std::log2(surer.pulse.beatMs / metre.pulse.beatMs);
    if (std::abs(octaves - std::round(octaves)) > kDriftOctaves) return;
    const Pulse heard = metre.pulse;
    metre.pulse.beatMs *= std::exp2(std::round(octaves));
    if (metre.span.count() >= kSureSeconds) return;
    metre.beatsInBar = surer.beatsInBar;
    const double barLineMs = meetingMs - Pulse{surer.pulse.originMs, surer.barMs()}.offsetMs(meetingMs, 1);
    const Pulse beats{heard.originMs, std::min(heard.beatMs, metre.pulse.beatMs)};
    const double apartMs = beats.offsetMs(barLineMs, 1);
    if (std::abs(apartMs) < beats.beatMs / 6) metre.pulse.originMs = barLineMs - apartMs;
}

}  // namespace

std::vector<Metre> metresOf(const SongFeatures& song, const PulseFitter& fitter,
                            const std::vector<PulseSegment>& segments) {
    std::vector<Metre> metres;
    for (const PulseSegment& segment : segments) addMetres(song, fitter, segment, metres);
    const auto longest =
        std::ranges::max_element(metres, {}, [](const Metre& metre) { return metre.span.count(); });
    for (auto next = longest + 1; next != metres.end(); ++next)
        countLike(next[-1], *next, 1000.0 * next->span.first);
    for (auto next = longest; next != metres.begin(); --next)
        countLike(*next, next[-1], 1000.0 * next[-1].span.end);
    return metres;
}

}  // namespace koolkey::listening
