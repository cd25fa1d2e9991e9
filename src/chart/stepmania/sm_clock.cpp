#include "sm_clock.h"

#include <algorithm>
#include <cmath>

namespace koolkey {
namespace {

// This beat is past the last measure that a chart may have.
constexpr double kFurthestSmBeat = 1e7;
constexpr double kMsPerRowAtOneBpm = 60'000.0 / kSmRowsInBeat;
constexpr double kLongestRowMs = 1e12;

int smRowOf(double beat) {
    return static_cast<int>(std::lrint(std::clamp(beat, -kFurthestSmBeat, kFurthestSmBeat) * kSmRowsInBeat));
}

// One list's entries by row, to be taken in order. Of two on a row, the later counts.
class SmRowList {
public:
    struct Entry {
        int row = 0;
        double value = 0;

        int end() const { return row + smRowOf(value); }
    };

    explicit SmRowList(const std::vector<SmEntry>& written) {
        // A change of speed that takes a while comes at once, half-way through.
        for (const SmEntry& each : written)
            entries_.push_back({smRowOf(each.beat + each.spanBeats / 2), each.value});
        std::ranges::reverse(entries_);
        std::ranges::stable_sort(entries_, {}, &Entry::row);
        entries_.erase(std::ranges::unique(entries_, {}, &Entry::row).begin(), entries_.end());
    }

    const std::vector<Entry>& entries() const { return entries_; }
    const Entry* takeUpTo(int row) {
        return taken_ < entries_.size() && entries_[taken_].row <= row ? &entries_[taken_++] : nullptr;
    }

private:
    std::vector<Entry> entries_;
    std::size_t taken_ = 0;
};

std::vector<int> rowsOfChanges(const std::vector<SmRowList>& lists) {
    std::vector<int> rows{0};
    for (std::size_t list = 0; list < lists.size(); ++list) {
        for (const SmRowList::Entry& entry : lists[list].entries()) {
            rows.push_back(std::max(entry.row, 0));
            if (list == kSmWarps || list == kSmFakes) rows.push_back(std::max(entry.end(), 0));
        }
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

}  // namespace

SmClock::SmClock(const SmTiming& timing) {
    std::vector<SmRowList> lists(timing.lists.begin(), timing.lists.begin() + kSmSpeeds + 1);
    const auto& bpms = lists[kSmBpms].entries();
    double bpm = bpms.empty() ? kSmBpmUnlessGiven : bpms.front().value;
    double scroll = 1;
    double speed = 1;
    // Time stands still in every warp, but only the range that started last drops notes.
    int warpsEnd = 0;
    int lastWarpEnd = 0;
    int lastFakeEnd = 0;
    for (const int row : rowsOfChanges(lists)) {
        Point point{row, points_.empty() ? -1000 * timing.offsetSeconds : points_.back().timeOf(row)};
        while (const auto* entry = lists[kSmBpms].takeUpTo(row)) bpm = entry->value;
        while (const auto* entry = lists[kSmScrolls].takeUpTo(row)) scroll = entry->value;
        while (const auto* entry = lists[kSmSpeeds].takeUpTo(row)) speed = entry->value;
        while (const auto* entry = lists[kSmStops].takeUpTo(row)) point.stopMs += 1000 * entry->value;
        while (const auto* entry = lists[kSmDelays].takeUpTo(row)) point.delayMs += 1000 * entry->value;
        while (const auto* entry = lists[kSmWarps].takeUpTo(row)) {
            if (entry->end() > entry->row) lastWarpEnd = entry->end();
            warpsEnd = std::max(warpsEnd, lastWarpEnd);
        }
        while (const auto* entry = lists[kSmFakes].takeUpTo(row)) {
            if (entry->end() > entry->row) lastFakeEnd = entry->end();
        }
        point.time += point.delayMs;
        point.msPerRow = row < warpsEnd ? 0 : std::min(kMsPerRowAtOneBpm / bpm, kLongestRowMs);
        point.bpm = bpm;
        point.scroll = scroll * speed;
        point.skipped = row < lastWarpEnd;
        point.fake = row < lastFakeEnd;
        points_.push_back(point);
    }
}

SmClock::Moment SmClock::at(int row) const {
    const Point& point =
        *(std::ranges::upper_bound(points_.begin() + 1, points_.end(), row, {}, &Point::row) - 1);
    if (row != point.row) return {point.timeOf(row), !point.fake && !point.skipped};
    return {point.time, !point.fake && (!point.skipped || point.stopMs > 0 || point.delayMs > 0)};
}

void SmClock::addTempos(TempoMap& tempos, double lastEnd) const {
    for (const Point& point : points_) {
        if (point.row > 0 && point.time - point.delayMs > lastEnd + 1) return;
        const double beat = static_cast<double>(point.row % kSmRowsInMeasure) / kSmRowsInBeat;
        const bool stops = point.stopMs > 0;
        if (point.delayMs > 0) {
            tempos.addTempo({.time = point.time - point.delayMs, .omitBars = true, .paused = true},
                            point.bpm);
        }
        if (stops) tempos.addTempo({.time = point.time, .beat = beat, .paused = true}, point.bpm);
        tempos.addTempo({.time = point.time + point.stopMs, .beat = beat, .omitFirstBar = stops}, point.bpm);
    }
}

// Notes go by beats, so they stand still in a pause and jump over a warp.
void SmClock::addVelocities(TempoMap& tempos, double lastEnd) const {
    constexpr double kLongestJumpMs = 4;
    // Keeps a jump clear of the notes on both sides, whose times are rounded.
    constexpr double kJumpMarginMs = 0.5;
    const double mainBpm = tempos.mainBpm(lastEnd);
    const auto velocityOf = [&](const Point& point) { return point.scroll * point.bpm / mainBpm; };
    double velocity = velocityOf(points_.front());
    double since = points_.front().time - points_.front().delayMs - 2 * kLongestJumpMs;
    tempos.addVelocity(since, velocity);
    double jump = 0;
    const auto change = [&](double time, double to) {
        const double jumpEnd = time - kJumpMarginMs;
        const double jumpMs = std::min(kLongestJumpMs, jumpEnd - since - kJumpMarginMs);
        if (jump != 0 && jumpMs > 0) {
            tempos.addVelocity(jumpEnd - jumpMs, velocity + jump / jumpMs);
            tempos.addVelocity(jumpEnd, velocity);
            jump = 0;
        }
        tempos.addVelocity(time, to);
        since = time;
        velocity = to;
    };
    for (std::size_t i = 0; i < points_.size(); ++i) {
        const Point& point = points_[i];
        if (point.delayMs > 0) change(point.time - point.delayMs, 0);
        if (point.stopMs > 0) change(point.time, 0);
        if (point.msPerRow > 0) {
            change(point.time + point.stopMs, velocityOf(point));
        } else if (i + 1 < points_.size()) {
            jump += (points_[i + 1].row - point.row) * point.scroll * kMsPerRowAtOneBpm / mainBpm;
        }
    }
}

void SmClock::describe(TempoMap& tempos, double lastEnd) const {
    tempos.setScrolling(TempoMap::Scrolling::ByVelocityAlone);
    addTempos(tempos, lastEnd);
    addVelocities(tempos, lastEnd);
}

}  // namespace koolkey
