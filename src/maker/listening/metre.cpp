#include "maker/listening/pulse.h"

#include <cmath>

#include "maker/listening/best.h"
#include "maker/listening/counting.h"
#include "maker/listening/cues.h"

namespace koolkey::listening {
namespace {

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
        parts.push_back({segment.pulse, {second, segment.span.end}, segment.slow});
    }
    return parts;
}

// An off-beat may be struck as hard as the beat, but bars and their chords do not begin on it.
Pulse beatOrOffBeat(const SongFeatures& song, const PulseFitter& fitter, const PulseSegment& segment) {
    constexpr double kLeastOffBeats = 0.08;
    constexpr double kWeightOfBars = 2.5;
    if (shareOnLines(fitter, segment, 0.5, 1) < kLeastOffBeats) return segment.pulse;
    Best<Pulse> best;
    for (const Pulse& pulse : {segment.pulse, segment.pulse.shifted(0.5)}) {
        const double beatOdds = meanOdds(song, pulse.linesIn(segment.span), pulse.beatMs).beat;
        for (int beat = 0; beat < 4; ++beat) {
            const Pulse bars{pulse.shifted(beat).originMs, 4 * pulse.beatMs};
            best.offer(pulse, beatOdds + kWeightOfBars *
                                             meanOdds(song, bars.linesIn(segment.span), pulse.beatMs).bar);
        }
    }
    return best.candidate;
}

Metre metreOf(const SongFeatures& song, const PulseFitter& fitter, PulseSegment segment) {
    const double pulseMs = segment.pulse.beatMs;
    segment.pulse.beatMs = segment.countedBeatMs();
    const Pulse beats = beatOrOffBeat(song, fitter, {onTheBeat(song, fitter, segment), segment.span});
    Metre metre{{{fitter.refined({beats.originMs, pulseMs}, segment.span, true).originMs, beats.beatMs},
                 segment.span}};
    metre.beatsInBar = beatsInBarOf(song, metre);
    metre.pulse = onTheBar(song, metre, metre.beatsInBar);
    return metre;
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
    for (const PulseSegment& segment : segments) {
        for (const PulseSegment& part : splitWhereTheBeatMoves(song, segment))
            metres.push_back(metreOf(song, fitter, part));
    }
    const auto longest =
        std::ranges::max_element(metres, {}, [](const Metre& metre) { return metre.span.count(); });
    for (auto next = longest + 1; next != metres.end(); ++next)
        countLike(next[-1], *next, 1000.0 * next->span.first);
    for (auto next = longest; next != metres.begin(); --next)
        countLike(*next, next[-1], 1000.0 * next[-1].span.end);
    return metres;
}

}  // namespace koolkey::listening
