#include "lanes.h"

#include <bit>
#include <cmath>

namespace koolkey::charting {
namespace {

constexpr int kBrokenCopyCost = 500;
constexpr int kBrokenFlowCost = 70;
constexpr int kWrongDirectionCost = 35;
// Slower rows are heard one by one, and follow the tune.
constexpr Millis kFlowGapMs = 140;
constexpr std::size_t kTuneReachRows = 6;
constexpr float kSamePitch = 0.01F;
constexpr std::array kFlowChoices{Flow::RollRight, Flow::RollLeft, Flow::Stairs, Flow::Stairs,
                                  Flow::Crossing,  Flow::Crossing, Flow::Trills, Flow::Tune};

// The result is in tenths of a lane.
int centreOfLanes(LaneSet lanes) {
    int sum = 0;
    for (int lane = 0; lane < kLaneCount; ++lane) sum += (lanes >> lane & 1) * lane;
    return 10 * sum / std::max(std::popcount(lanes), 1);
}

bool followsFlow(Flow flow, const Hands& before, int lane) {
    const int last = std::countr_zero(before.earlier(0));
    const bool returns = before.earlier(1) == 1 << lane;
    const bool otherHand = lane / 2 != last / 2;
    switch (flow) {
        case Flow::RollRight: return lane == (last + 1) % kLaneCount;
        case Flow::RollLeft: return last == (lane + 1) % kLaneCount;
        case Flow::Stairs:
            return std::abs(lane - last) == 1 && (!returns || last == 0 || last == kLaneCount - 1);
        case Flow::Crossing: return otherHand && !returns;
        case Flow::Trills:
            return otherHand && returns != (before.earlier(0) == before.earlier(2) &&
                                            before.earlier(1) == before.earlier(3));
        case Flow::Tune: break;
    }
    return true;
}

int placeInTune(const ChartRows& rows, std::size_t index) {
    int lower = 0;
    int higher = 0;
    const std::size_t end = std::min(rows.size(), index + kTuneReachRows + 1);
    for (std::size_t i = index - std::min(index, kTuneReachRows); i < end; ++i) {
        const float rise = rows[i].cue->height - rows[index].cue->height;
        lower += rise <= kSamePitch;
        higher += rise >= -kSamePitch;
    }
    return 10 * (kLaneCount - 1) * lower / (lower + higher);
}

}  // namespace

// This is SplitMix64's mixing function.
std::uint32_t diceOf(int take, std::size_t place, int purpose) {
    std::uint64_t bits =
        (std::uint64_t{place} * 16 + static_cast<std::uint64_t>(purpose)) * 0x9E3779B97F4A7C15 +
        static_cast<std::uint64_t>(take) * 0xD1B54A32D192ED03;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return static_cast<std::uint32_t>(bits >> 32);
}

int LaneWish::costOf(const Hands& before, LaneSet lanes, LaneSet heldLanes) const {
    if (copy != 0 && lanes == copy) return heldLanes == heldCopy ? 0 : kBrokenFlowCost;
    const int cost = (copy == 0 ? 0 : kBrokenCopyCost) + 10 * static_cast<int>(whim >> (2 * lanes) & 3);
    if (flow != Flow::Tune && std::has_single_bit(lanes) && std::has_single_bit(before.earlier(0))) {
        return cost +
               (followsFlow(flow, before, std::countr_zero(lanes)) ? 0 : (rolls ? 3 : 1) * kBrokenFlowCost);
    }
    const int centre = centreOfLanes(lanes);
    const bool against = direction * (centre - centreOfLanes(before.earlier(0))) < 0;
    return cost + 2 * std::abs(centre - place) + (against ? kWrongDirectionCost : 0);
}

std::vector<LaneWish> laneWishesOf(const CueSheet& sheet, const ChartRows& rows, int take) {
    std::vector<LaneWish> wishes(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const ChartCue& cue = *rows[i].cue;
        LaneWish& wish = wishes[i];
        if (gapBefore(rows, i) < kFlowGapMs) {
            // Bars that sound alike take turns between two figures.
            const std::size_t turn = 2 * sheet.measures[cue.measure].group + cue.measure / 2 % 2;
            wish.flow = kFlowChoices[diceOf(take, turn, 0) % kFlowChoices.size()];
        }
        if (cue.rollSalience > 0 && gapBefore(rows, i) <= kSlowestRollMs) {
            // A roll keeps its direction through the bar.
            wish.flow = diceOf(take, cue.measure, 5) % 2 == 0 ? Flow::RollRight : Flow::RollLeft;
            wish.rolls = true;
        }
        wish.place = placeInTune(rows, i);
        float rise = i == 0 ? 0 : cue.height - rows[i - 1].cue->height;
        // Otherwise every take would follow the tune into the same lanes.
        if (take != 1 && diceOf(take, cue.measure / 2, 4) % 3 != 0) {
            wish.place = 10 * (kLaneCount - 1) - wish.place;
            rise = -rise;
        }
        wish.direction = (rise > kSamePitch) - (rise < -kSamePitch);
        wish.whim = diceOf(take, static_cast<std::size_t>(cue.time), 1);
    }
    return wishes;
}

}  // namespace koolkey::charting
