#include "lanes.h"

#include <bit>
#include <utility>

namespace koolkey::charting {
namespace {

constexpr int kLongestMadeCycle = 12;  // A figure such as a roll may repeat for so many rows.
constexpr int kLongestOneHandRun = 4;
constexpr LaneSet kLeftHandLanes = 0b0011;
constexpr int kUnaskedJackCost = 150;
constexpr int kMissedJackCost = 110;
constexpr int kOneHandTrillCost = 120;
constexpr int kSameHoldLaneCost = 90;
constexpr int kWearOfANote = 16;
constexpr int kMostImbalance = 12;

bool isOneHand(LaneSet lanes) {
    return (lanes & kLeftHandLanes) == 0 || (lanes & ~kLeftHandLanes) == 0;
}

}  // namespace

void Hands::follow(std::span<const OsuDraft::Key> keys) {
    for (const OsuDraft::Key& key : keys) {
        if (std::exchange(lastTime_, key.start) != key.start) history_ <<= kLaneCount;
        history_ |= std::uint64_t{1} << key.lane;
        releasedAt_[key.lane] = std::max(releasedAt_[key.lane], key.end);
    }
}

LaneSet Hands::freeLanes(const ChartLevel& level, Millis time) const {
    LaneSet lanes = 0;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (time - releasedAt_[lane] >= level.leastLaneGap) lanes |= 1 << lane;
    }
    return lanes;
}

// Counts the rows for which the last `period` rows have been repeating.
int Hands::cycleLength(int period) const {
    return std::countr_zero(history_ ^ history_ >> (kLaneCount * period)) / kLaneCount + period;
}

int Hands::runCost(const ChartRecipe& recipe, const ChartRow& row, LaneSet lanes, Millis gap) {
    const bool jacky = row.longestJack > 2;
    int faults = 0;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (!hasLane(lanes, lane)) continue;
        anchor_[lane] = hasLane(earlier(1) | earlier(2), lane) ? std::min(anchor_[lane] + 1, 255) : 1;
        // Among dense chords every lane is an anchor.
        faults += (!jacky || row.keys == 1) && anchor_[lane] > recipe.level.longestAnchor + (jacky ? 2 : 0);
        int jack = 1;
        while (jack <= row.longestJack + 1 && hasLane(earlier(jack), lane)) ++jack;
        // Chords cannot always avoid each other.
        faults += jack > row.longestJack + (std::has_single_bit(lanes) ? 0 : 1);
    }
    faults += cycleLength(1) > std::min(row.longestJack, row.keys == 1 ? 4 : 2);
    faults += cycleLength(2) > recipe.level.longestTrill;
    faults +=
        std::max(cycleLength(3), cycleLength(4)) > kLongestMadeCycle + (row.cue->rollSalience > 0 ? 3 : 0);
    oneHandRows_ = isOneHand(lanes | earlier(1)) ? std::min(oneHandRows_ + 1, 255) : 1;
    faults += oneHandRows_ > kLongestOneHandRun;

    const bool oneHandTrill = oneHandRows_ >= 3 && gap < recipe.level.runGap;
    return faults * kFault + (oneHandTrill ? kOneHandTrillCost : 0);
}

// Spreads the notes over the lanes, lately and in all, and the chords over their shapes.
int Hands::wearCost(LaneSet lanes) {
    const int fewest = std::ranges::min(total_);
    int cost = 0;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (hasLane(lanes, lane)) {
            cost += wear_[lane] / 2 + 4 * std::min(total_[lane]++ - fewest, kMostImbalance);
            wear_[lane] += kWearOfANote;
        }
        wear_[lane] -= wear_[lane] / 8;
    }
    if (std::has_single_bit(lanes)) return cost;
    cost += shapeWear_[lanes];
    for (std::size_t shape = 0; shape < shapeWear_.size(); ++shape) {
        if (std::popcount(shape) == std::popcount(lanes)) shapeWear_[shape] -= shapeWear_[shape] / 4;
    }
    shapeWear_[lanes] += 2 * kWearOfANote;
    return cost;
}

int Hands::play(const ChartRecipe& recipe, const ChartRow& row, LaneSet lanes, LaneSet heldLanes) {
    if (lanes == 0) return 0;
    const int shared = std::popcount(static_cast<LaneSet>(lanes & earlier(0)));
    const int jackCost = row.jack ? (shared == 0 ? kMissedJackCost : 0) : shared * kUnaskedJackCost;
    const Millis gap = row.time() - lastTime_;
    history_ = history_ << kLaneCount | lanes;
    lastTime_ = row.time();
    const int holdCost = (heldLanes & lastHeld_) != 0 ? kSameHoldLaneCost : 0;
    if (heldLanes != 0) lastHeld_ = heldLanes;
    for (int lane = 0; lane < kLaneCount; ++lane) {
        if (hasLane(lanes, lane)) releasedAt_[lane] = hasLane(heldLanes, lane) ? row.holdEnd : row.time();
    }
    return jackCost + holdCost + runCost(recipe, row, lanes, gap) + wearCost(lanes);
}

}  // namespace koolkey::charting
