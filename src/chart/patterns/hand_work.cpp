#include "hand_work.h"

#include <algorithm>
#include <cmath>

#include "chart/rating.h"

// No constant here is a time. That keeps a rating in proportion to the chart's speed.
namespace koolkey {
namespace {

constexpr std::size_t kRowsBetweenWindows = 8;
constexpr double kUsualHardRows = 1000;

// The busier hand does this much work for each note of a plain stream.
constexpr double kWorkPerStreamNote = 0.625;

constexpr unsigned kBothFingers = 0b11;

class WorkingHand {
public:
    explicit WorkingHand(const PatternTuning& tuning) : tuning_(tuning) {}

    // Each finger is one bit. `jacked` has the fingers that count as a jack.
    double stroke(Millis time, unsigned fingers, unsigned jacked, unsigned holding) {
        if (fingers == 0) return total_;
        if (fingers == kBothFingers || fingers_ == kBothFingers) {
            total_ += tuning_.jumpWork;
        } else if (fingers == fingers_) {
            total_ += tuning_.sameFingerWork;
        } else {
            total_ += otherFingerWork(time, fingers >> 1);
        }
        total_ += (jacked != 0 ? tuning_.jackWork : 0) + (holding != 0 ? tuning_.holdWork : 0);
        if ((fingers & 1) != 0) pressed_[0] = time;
        if ((fingers & 2) != 0) pressed_[1] = time;
        fingers_ = fingers;
        used_ |= fingers;
        return total_;
    }

private:
    double otherFingerWork(Millis time, unsigned finger) const {
        if (used_ != kBothFingers) return 1;
        const double share = static_cast<double>(time - pressed_[1 - finger]) / (time - pressed_[finger]);
        const double leastWork = tuning_.jumpWork - 1;
        return std::min(1.0, leastWork + (1 - leastWork) / tuning_.graceShare * share);
    }

    PatternTuning tuning_;
    double total_ = 0;
    std::array<Millis, 2> pressed_{};
    unsigned fingers_ = 0;
    unsigned used_ = 0;
};

}  // namespace

HandWork::HandWork(std::span<const PatternRow> rows, const PatternTuning& tuning) : tuning_(tuning) {
    rows_.reserve(rows.size());
    WorkingHand left(tuning);
    WorkingHand right(tuning);
    unsigned before = 0;
    unsigned beforeThat = 0;
    for (const PatternRow& row : rows) {
        // One row again and again is a single motion, repeated.
        const unsigned jacked = row.lanes == before && before == beforeThat ? 0 : row.lanes & before;
        rows_.push_back({left.stroke(row.time, row.lanes & kBothFingers, jacked & kBothFingers,
                                     row.holdLanes & kBothFingers),
                         right.stroke(row.time, row.lanes >> 2, jacked >> 2, row.holdLanes >> 2), row.time});
        beforeThat = before;
        before = row.lanes;
    }
}

double HandWork::pace(std::size_t from, std::size_t to) const {
    const WorkSoFar& first = rows_[from];
    const WorkSoFar& last = rows_[to];
    return 1000 * std::max(last.left - first.left, last.right - first.right) / (last.time - first.time);
}

double HandWork::rating(std::size_t first, std::size_t end) const {
    if (end < first + 2) return 0;
    const std::size_t window = std::min(tuning_.rowsInWindow, end - 1 - first);
    // Each window weighs as the cube of its pace, so easy parts neither add nor take away much.
    double weights = 0;
    double weightedPaces = 0;
    for (std::size_t from = first; from + window < end; from += kRowsBetweenWindows) {
        const double here = pace(from, from + window);
        weights += here * here * here;
        weightedPaces += here * here * here * here;
    }
    const double hardPace = weightedPaces / weights;
    const double hardRows = kRowsBetweenWindows * weights / (hardPace * hardPace * hardPace);
    return hardPace / kWorkPerStreamNote * std::pow(hardRows / kUsualHardRows, tuning_.staminaExponent);
}

double HandWork::ratingInPlace(std::size_t first, std::size_t end) const {
    const double alone = rating(first, end);
    if (end - first > tuning_.rowsInWindow) return alone;
    const std::size_t more = (tuning_.rowsInWindow + 2 - (end - first)) / 2;
    return std::min(alone, rating(first - std::min(first, more), std::min(end + more, rows_.size())));
}

double ratingOf(const Chart& chart, Rate rate) {
    const std::vector<PatternRow> rows = patternRowsOf(chart);
    return ratingAtRate(HandWork(rows, {}).rating(0, rows.size()), rate);
}

}  // namespace koolkey
