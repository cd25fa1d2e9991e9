#include "play/timing_report.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "base/lanes.h"

namespace koolkey {
namespace {

// A stall that is seen or heard also upsets the notes that follow it.
constexpr double kRecoveryMs = 400;
// A smaller jump of the clock only moves the errors.
constexpr double kNoticedJumpMs = 50;
// A shorter gap cannot hide both edges of a press.
constexpr double kShortestPressMs = 30;
constexpr double kPlayingWithinMs = 1000;

// Returns the largest error that would have earned a better verdict.
Millis betterWithin(const Judgement& judgement) {
    const HitWindows& windows = judgement.part == NotePart::Tail ? kReleaseWindows : kPressWindows;
    if (judgement.verdict == Verdict::Cool) return windows.kool;
    if (judgement.verdict == Verdict::Good) return windows.cool;
    return judgement.verdict == Verdict::Bad ? windows.good : windows.bad;
}

// Decides which judgements of a play one stall could have cost.
class StallBlame {
public:
    StallBlame(const Stall& stall, std::span<const Judgement> judgements, std::span<const LaneEdge> edges)
        : stall_(stall),
          start_(stall.time - stall.ms),
          judgements_(judgements),
          edges_(edges),
          playing_(wasPlaying()) {}

    bool couldHaveCost(const Judgement& judgement) const {
        if (judgement.verdict == Verdict::Kool || judgement.settledAt < start_) return false;
        if (stall_.kind == StallKind::KeyGap) return gapCouldHaveCost(judgement);
        if (stall_.kind == StallKind::ClockCorrection && stall_.ms < kNoticedJumpMs)
            return smallJumpCouldHaveCost(judgement);
        const double due =
            std::min(judgement.noteTime, judgement.settledAt);  // A hold can be dropped long before.
        return playing_ && due <= stall_.time + kRecoveryMs;
    }

private:
    std::span<const LaneEdge> edgesBetween(double from, double to) const {
        const auto first =
            std::ranges::partition_point(edges_, [&](LaneEdge edge) { return edge.time < from; });
        return {first,
                std::partition_point(first, edges_.end(), [&](LaneEdge edge) { return edge.time <= to; })};
    }

    // Tells whether the key moved, in that time, in the way that the note asks for.
    bool hasEdgeFor(const Judgement& judgement, double from, double to) const {
        return std::ranges::any_of(edgesBetween(from, to), [&](LaneEdge edge) {
            return edge.lane == judgement.lane && edge.down == (judgement.part != NotePart::Tail);
        });
    }

    // Tells whether a key moved near the stall or, where notes are sparse, for the notes on either side.
    bool wasPlaying() const {
        std::optional<Millis> before;
        std::optional<Millis> after;
        for (const Judgement& judgement : judgements_) {
            const Millis time = judgement.noteTime;
            if (time < start_ - kPressWindows.bad) before = std::max(time, before.value_or(time));
            if (time > stall_.time + kRecoveryMs) after = std::min(time, after.value_or(time));
        }
        double from = start_ - kPlayingWithinMs;
        double to = stall_.time + kPlayingWithinMs;
        if (before) from = std::min<double>(from, *before - kPressWindows.bad);
        if (after) to = std::max<double>(to, *after + kPressWindows.bad);
        return !edgesBetween(from, to).empty();
    }

    // The edges of a gap are stamped when it ends, or as soon after as their messages are read.
    bool gapCouldHaveCost(const Judgement& judgement) const {
        const double stampedBy = stall_.time + std::clamp(stall_.ms / 4, 2.0, 50.0);
        const Millis window = betterWithin(judgement);
        if (judgement.settledAt < judgement.noteTime && judgement.error) {
            // A delay makes nothing early, unless it took the press from the note before.
            return judgement.settledAt <= stampedBy && judgement.part != NotePart::Tail &&
                   std::ranges::any_of(judgements_, [&](const Judgement& other) {
                       return other.lane == judgement.lane && other.verdict == Verdict::Miss &&
                              other.settledAt >= start_ && other.settledAt <= judgement.settledAt;
                   });
        }
        if (start_ > judgement.noteTime + window) return false;
        if (judgement.error) return judgement.settledAt <= stampedBy;
        if (judgement.part == NotePart::Tail && judgement.verdict == Verdict::Miss)
            return false;  // The hold was let go early.
        const bool delayed = hasEdgeFor(judgement, judgement.settledAt, stampedBy);
        const bool hidden =
            playing_ && stall_.ms >= kShortestPressMs && stall_.time >= judgement.noteTime - window;
        return delayed || hidden;
    }

    // Until the player has caught up, each edge is off by the jump at most.
    bool smallJumpCouldHaveCost(const Judgement& judgement) const {
        if (judgement.noteTime > stall_.time + kRecoveryMs) return false;
        const Millis window = betterWithin(judgement);
        if (judgement.error) return std::abs(*judgement.error) - stall_.ms <= window;
        const double early = judgement.noteTime - window;
        const double late = judgement.noteTime + window;
        return hasEdgeFor(judgement, early - stall_.ms, early) ||
               hasEdgeFor(judgement, late, late + stall_.ms);
    }

    Stall stall_;
    double start_;
    std::span<const Judgement> judgements_;
    std::span<const LaneEdge> edges_;
    bool playing_;
};

bool isTailOfMissedHead(const Judgement& judgement, const Judgement& previous) {
    return judgement.part == NotePart::Tail && previous.part == NotePart::Head &&
           previous.verdict == Verdict::Miss && previous.lane == judgement.lane;
}

}  // namespace

std::vector<std::size_t> judgementsCostBy(const Stall& stall, std::span<const Judgement> judgements,
                                          std::span<const LaneEdge> edges) {
    const StallBlame blame(stall, judgements, edges);
    std::vector<std::size_t> places;
    bool cost = false;
    for (std::size_t i = 0; i < judgements.size(); ++i) {
        // Such a tail is lost for the same reason as its head, however far away it is.
        if (i == 0 || !isTailOfMissedHead(judgements[i], judgements[i - 1]))
            cost = blame.couldHaveCost(judgements[i]);
        if (cost) places.push_back(i);
    }
    return places;
}

std::vector<Judgement> withoutStalls(std::span<const Judgement> judgements, std::span<const LaneEdge> edges,
                                     std::span<const Stall> stalls) {
    std::vector<bool> stalled(judgements.size());
    for (const Stall& stall : stalls) {
        for (const std::size_t place : judgementsCostBy(stall, judgements, edges)) stalled[place] = true;
        const double until = stall.time + (stall.kind == StallKind::KeyGap ? 0 : kRecoveryMs);
        for (std::size_t i = 0; i < judgements.size(); ++i) {
            if (judgements[i].noteTime >= stall.time - stall.ms && judgements[i].noteTime <= until)
                stalled[i] = true;
        }
    }
    std::vector<Judgement> kept;
    PerLane<bool> headStalled{};
    for (std::size_t i = 0; i < judgements.size(); ++i) {
        const Judgement& judgement = judgements[i];
        if (judgement.part != NotePart::Tail) headStalled[judgement.lane] = stalled[i];
        if (!stalled[i] && !headStalled[judgement.lane]) kept.push_back(judgement);
    }
    return kept;
}

}  // namespace koolkey
