#include "play/timing_report.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace koolkey {
namespace {

// Each bin is 1.1% wider than the last, from 0.02 ms to over a second.
constexpr double kShortestFrameBinMs = 0.02;
constexpr double kFrameBinsPerDoubling = 64;

Message describeStall(const Stall& stall) {
    const std::string at = formatMinutes(stall.time);
    const std::string ms = formatFixed(stall.ms, 0);
    if (stall.kind == StallKind::Frame) return msg("stall.frame", at, ms);
    if (stall.kind == StallKind::KeyGap) return msg("stall.keys", at, ms);
    if (stall.kind == StallKind::Underrun) return msg("stall.sound", at);
    return msg("stall.clock", at, ms);
}

Message timingSentence(const TimingSummary& summary, const Stall* costliest, bool played) {
    if (summary.stallCount == 0) return msg("stall.none");
    if (costliest)
        return msg("stall.costly", formatGrouped(summary.judgementsAffected), describeStall(*costliest));
    const bool untold = played && summary.stallCount > std::ssize(summary.stalls);
    return msg(untold ? "stall.too_many" : "stall.harmless", formatGrouped(summary.stallCount));
}

}  // namespace

void TimingReport::addFrame(Millis time, double frameMs, const FramePacing& pacing) {
    const double bin =
        std::log2(std::max(frameMs, kShortestFrameBinMs) / kShortestFrameBinMs) * kFrameBinsPerDoubling;
    ++frameBins_[static_cast<std::size_t>(std::min(bin, kFrameBins - 1.0))];
    ++totals_.frames;
    totals_.displayHz = pacing.displayHz;
    totals_.framesLocked += pacing.locked ? 1 : 0;
    totals_.missedRefreshes += pacing.missedRefreshes;
    totals_.frameMsMax = std::max(totals_.frameMsMax, frameMs);
    if (frameMs >= kFrameStallMs) addStall({StallKind::Frame, time, frameMs});
}

void TimingReport::addKeyGap(Millis time, double gapMs) {
    totals_.longestKeyGapMs = std::max(totals_.longestKeyGapMs, gapMs);
    if (gapMs >= kKeyGapStallMs) addStall({StallKind::KeyGap, time, gapMs});
}

void TimingReport::addUnderrun(Millis time, double silentMs) {
    ++totals_.underruns;
    addStall({StallKind::Underrun, time, silentMs});
}

void TimingReport::addClockCorrection(Millis time, double ms) {
    const double size = std::abs(ms);
    totals_.largestCorrectionMs = std::max(totals_.largestCorrectionMs, size);
    if (size < kCorrectionStallMs) return;
    ++totals_.clockCorrections;
    addStall({StallKind::ClockCorrection, time, size});
}

void TimingReport::addStall(Stall stall) {
    const auto earlier = static_cast<std::size_t>(totals_.stallCount++);
    if (earlier < kMostStalls) {
        stalls_[earlier] = stall;
        return;
    }
    // Any underrun is heard, however short.
    const auto weight = [](const Stall& s) {
        return s.kind == StallKind::Underrun ? s.ms + kFrameStallMs : s.ms;
    };
    Stall& least = *std::ranges::min_element(stalls_, {}, weight);
    if (weight(stall) > weight(least)) least = stall;
}

double TimingReport::framePercentile(int percent) const {
    const std::int64_t rank = (totals_.frames * percent + 99) / 100;
    std::int64_t seen = 0;
    for (std::size_t bin = 0; bin + 1 < kFrameBins; ++bin) {
        seen += frameBins_[bin];
        if (seen < rank) continue;
        const double middle =
            kShortestFrameBinMs * std::exp2((static_cast<double>(bin) + 0.5) / kFrameBinsPerDoubling);
        return std::min(middle, totals_.frameMsMax);
    }
    return totals_.frameMsMax;
}

TimingSummary TimingReport::summarise(std::span<const Judgement> judgements,
                                      std::span<const LaneEdge> edges) const {
    TimingSummary summary = totals_;
    summary.frameMsP50 = framePercentile(50);
    summary.frameMsP99 = framePercentile(99);
    const auto listed =
        std::span(stalls_).first(std::min(static_cast<std::size_t>(totals_.stallCount), kMostStalls));
    summary.stalls.assign(listed.begin(), listed.end());
    std::ranges::stable_sort(summary.stalls, {}, &Stall::time);

    std::vector<std::size_t> costs;
    std::vector<bool> affected(judgements.size());
    for (const Stall& stall : summary.stalls) {
        const std::vector<std::size_t> places = judgementsCostBy(stall, judgements, edges);
        costs.push_back(places.size());
        for (const std::size_t place : places) affected[place] = true;
    }
    summary.judgementsAffected = static_cast<int>(std::count(affected.begin(), affected.end(), true));
    const auto costliest = static_cast<std::size_t>(std::ranges::max_element(costs) - costs.begin());
    summary.sentence = timingSentence(
        summary, summary.judgementsAffected > 0 ? &summary.stalls[costliest] : nullptr, !edges.empty());
    return summary;
}

}  // namespace koolkey
