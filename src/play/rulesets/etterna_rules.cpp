#include <algorithm>
#include <cmath>

#include "lane_rules.h"

// These are the rules of Wife3 at judge 4. Times in the constants are real time.
namespace koolkey {
namespace {

constexpr double kWifeBest = 2;
constexpr double kWifeMiss = -5.5;
constexpr double kWifeDroppedHold = -4.5;
constexpr double kWifeFullUpToMs = 5;
constexpr double kWifeZeroAtMs = 65;
constexpr double kWifeMissAtMs = 180;
constexpr double kWifeSpreadMs = 22.7;
constexpr double kWifeHoldGraceMs = 250;

double wifePoints(double distanceMs) {
    if (distanceMs <= kWifeFullUpToMs) return kWifeBest;
    if (distanceMs <= kWifeZeroAtMs)
        return kWifeBest * std::erf((kWifeZeroAtMs - distanceMs) / kWifeSpreadMs);
    return kWifeMiss * (distanceMs - kWifeZeroAtMs) / (kWifeMissAtMs - kWifeZeroAtMs);
}

// `edges` start with the press that hit its head.
bool dropsHold(const Note& hold, std::span<const LaneEdge> edges, double grace) {
    for (std::size_t up = 1; up < edges.size() && edges[up].time < hold.end; up += 2) {
        const Millis upUntil = up + 1 < edges.size() ? std::min(edges[up + 1].time, hold.end) : hold.end;
        if (upUntil - std::max(edges[up].time, hold.start) >= grace) return true;
    }
    return false;
}

// The later note wins a tie. Notes before it stay open.
std::optional<std::size_t> nearestUnhit(const LanePlay& play, const std::vector<bool>& hit, double time) {
    const double reach = play.windows[kRulesetMiss];
    auto i = static_cast<std::size_t>(std::ranges::lower_bound(play.notes, time - reach, {}, &Note::start) -
                                      play.notes.begin());
    std::optional<std::size_t> nearest;
    for (double least = reach; i < play.notes.size() && play.notes[i].start - time <= least; ++i) {
        if (hit[i]) continue;
        nearest = i;
        least = std::abs(play.notes[i].start - time);
    }
    return nearest;
}

}  // namespace

void judgeEtternaLane(const LanePlay& play, LaneTally& tally) {
    std::vector<bool> hit(play.notes.size());
    double points = 0;
    for (std::size_t press = 0; press < play.edges.size(); press += 2) {
        const double time = play.edges[press].time;
        const std::optional<std::size_t> index = nearestUnhit(play, hit, time);
        if (!index) continue;
        hit[*index] = true;
        const Note& note = play.notes[*index];
        tally.add(verdictOfError(play.windows, time - note.start));
        points += wifePoints(std::abs(time - note.start) / play.speed);
        if (note.hold && dropsHold(note, play.edges.subspan(press), kWifeHoldGraceMs * play.speed))
            points += kWifeDroppedHold;
    }
    for (std::size_t i = 0; i < hit.size(); ++i) {
        if (hit[i]) continue;
        tally.add(kRulesetMiss);
        points += kWifeMiss + (play.notes[i].hold ? kWifeDroppedHold : 0);
    }
    tally.curvePoints += 100 * points / kWifeBest;
}

}  // namespace koolkey
