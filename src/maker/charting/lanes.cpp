#include <bit>

#include "lanes.h"

namespace koolkey::charting {
namespace {

// Looking ahead keeps a measure from ending in a way from which the next cannot go on.
constexpr std::size_t kLookAheadRows = 3;
constexpr std::size_t kKeptPaths = 8;
constexpr int kDroppedKeyCost = 3 * Hands::kFault / 4;
constexpr std::size_t kPhraseBars = 4;
constexpr std::size_t kModelReachBars = 256;
// Of a hundred phrases that return, so many get their lanes again. Fewer do in a loop, or it would be dull.
constexpr std::uint32_t kCopiedReturns = 60;
constexpr std::uint32_t kCopiedLoops = 25;

struct LanePath {
    Hands hands;
    int cost = 0;
    std::size_t parent = 0;
    LaneSet lanes = 0;
    LaneSet heldLanes = 0;
};

// A beam search through one measure at a time, so that a later one can take over an earlier one's lanes.
class LaneSearch {
public:
    LaneSearch(const CueSheet& sheet, const ChartRecipe& recipe, int take, ChartRows& rows)
        : sheet_(sheet),
          recipe_(recipe),
          take_(take),
          rows_(rows),
          wishes_(laneWishesOf(sheet, rows, take)),
          starts_(sheet.measures.size() + 1) {
        for (const ChartRow& row : rows) ++starts_[row.cue->measure + 1];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        hands_.follow(sheet.before);
    }

    void run() {
        std::size_t distance = 0;  // To the measures that are being copied.
        bool mirrored = false;
        for (std::size_t measure = 0; measure < sheet_.measures.size(); ++measure) {
            if (rowsOf(measure).empty()) continue;
            const bool goesOn =
                distance > 0 && !sheet_.measures[measure].opensPhrase && alike(measure, measure - distance);
            if (!goesOn) distance = distanceToModel(measure);
            if (!goesOn && distance > 0) mirrored = distance <= 2 || prefersMirror(measure, distance);
            if (distance > 0) wishForCopy(measure, distance, mirrored);
            search(measure);
            commit(measure);
        }
    }

private:
    std::span<ChartRow> rowsOf(std::size_t measure) const {
        return std::span(rows_).subspan(starts_[measure], starts_[measure + 1] - starts_[measure]);
    }

    bool alike(std::size_t a, std::size_t b) const {
        return sheet_.measures[a].group == sheet_.measures[b].group &&
               std::ranges::equal(rowsOf(a), rowsOf(b), [](const ChartRow& one, const ChartRow& other) {
                   return one.cue->tick == other.cue->tick && one.keys == other.keys;
               });
    }

    // Finds the nearest of the earlier measures that stay alike for longest. Returns 0 for new lanes.
    std::size_t distanceToModel(std::size_t measure) const {
        std::size_t best = 0;
        std::size_t longest = 0;
        for (std::size_t distance = 1; distance <= std::min(measure, kModelReachBars); ++distance) {
            std::size_t length = 0;
            while (length < kPhraseBars && measure + length < sheet_.measures.size() &&
                   alike(measure + length, measure + length - distance)) {
                ++length;
            }
            if (length <= longest) continue;
            longest = length;
            best = distance;
        }
        const std::uint32_t chance = best > kPhraseBars ? kCopiedReturns : kCopiedLoops;
        return diceOf(take_, measure / kPhraseBars, 2) % 100 < chance ? best : 0;
    }

    // The choice is random, unless only one of the two follows on well.
    bool prefersMirror(std::size_t measure, std::size_t distance) {
        wishForCopy(measure, distance, false);
        const int straight = search(measure);
        wishForCopy(measure, distance, true);
        return search(measure) < straight + static_cast<int>(diceOf(take_, measure, 3) % 200) - 100;
    }

    void wishForCopy(std::size_t measure, std::size_t distance, bool mirrored) {
        std::size_t index = starts_[measure];
        for (const ChartRow& model : rowsOf(measure - distance)) {
            wishes_[index].copy = mirrored ? mirroredLanes(model.lanes) : model.lanes;
            wishes_[index++].heldCopy = mirrored ? mirroredLanes(model.heldLanes) : model.heldLanes;
        }
    }

    void extend(const LanePath& path, std::size_t parent, std::size_t index,
                std::vector<LanePath>& into) const {
        const ChartRow& row = rows_[index];
        LaneSet free = path.hands.freeLanes(recipe_.level, row.time());
        for (const OsuDraft::Key& key : sheet_.after) {
            if (key.start - std::max(row.time(), row.holdEnd) >= recipe_.level.leastLaneGap) break;
            free &= static_cast<LaneSet>(~(1 << key.lane));
        }
        const int most = std::min(row.keys, std::popcount(free));
        for (LaneSet lanes = 0; lanes <= kAllLanes; ++lanes) {
            const int keys = std::popcount(lanes);
            if ((lanes & ~free) != 0 || keys > most || keys < std::max(most - 1, std::min(most, 1))) continue;
            const int dropped = (row.keys - keys) * kDroppedKeyCost + (keys == 0 ? 10 * Hands::kFault : 0);
            for (LaneSet held = lanes;; held = (held - 1) & lanes) {
                if (std::popcount(held) == std::min(row.heldKeys, keys)) {
                    LanePath& next = into.emplace_back(LanePath{path.hands, path.cost, parent, lanes, held});
                    next.cost += dropped + wishes_[index].costOf(path.hands, lanes, held) +
                                 next.hands.play(recipe_, row, lanes, held);
                }
                if (held == 0) break;
            }
        }
    }

    // Returns the cost of the best path, which is the first of the last layer.
    int search(std::size_t measure) {
        const std::size_t end = std::min(rows_.size(), starts_[measure + 1] + kLookAheadRows);
        layers_.assign(1, {LanePath{hands_}});
        std::vector<LanePath> longer;
        std::vector<std::pair<int, std::size_t>> order;
        for (std::size_t index = starts_[measure]; index < end; ++index) {
            longer.clear();
            order.clear();
            for (std::size_t i = 0; i < layers_.back().size(); ++i)
                extend(layers_.back()[i], i, index, longer);
            for (std::size_t i = 0; i < longer.size(); ++i) order.emplace_back(longer[i].cost, i);
            std::ranges::sort(order);
            std::vector<LanePath>& layer = layers_.emplace_back();
            for (std::size_t i = 0; i < order.size() && layer.size() < kKeptPaths; ++i) {
                const LanePath& path = longer[order[i].second];
                const auto isLike = [&](const LanePath& kept) {
                    return kept.hands.situation() == path.hands.situation();
                };
                if (std::ranges::none_of(layer, isLike)) layer.push_back(path);
            }
        }
        return layers_.back().front().cost;
    }

    void commit(std::size_t measure) {
        const std::span<ChartRow> rows = rowsOf(measure);
        std::size_t best = 0;
        for (std::size_t layer = layers_.size() - 1; layer > 0; --layer) {
            const LanePath& path = layers_[layer][best];
            best = path.parent;
            if (layer > rows.size()) continue;
            if (layer == rows.size()) hands_ = path.hands;
            rows[layer - 1].lanes = path.lanes;
            rows[layer - 1].heldLanes = path.heldLanes;
        }
    }

    const CueSheet& sheet_;
    const ChartRecipe& recipe_;
    int take_;
    ChartRows& rows_;
    std::vector<LaneWish> wishes_;
    std::vector<std::size_t> starts_;  // The first row of each measure.
    Hands hands_;
    std::vector<std::vector<LanePath>> layers_;
};

}  // namespace

void assignLanes(const CueSheet& sheet, const ChartRecipe& recipe, int take, ChartRows& rows) {
    LaneSearch(sheet, recipe, take, rows).run();
    std::erase_if(rows, [](const ChartRow& row) { return row.lanes == 0; });
}

}  // namespace koolkey::charting
