#include "osu_timeline.h"

#include <algorithm>
#include <utility>

#include "osu_cursor.h"

namespace koolkey {
namespace {

constexpr int kCommonMeter = 4;
constexpr int kOmitFirstBarEffect = 8;

struct TimingLine {
    double time = 0;
    double beatLength = 0;
    int meter = 0;
    SampleChoice samples;
    bool red = true;
    bool omitFirstBar = false;

    double velocity() const { return beatLength < 0 ? std::clamp(-100 / beatLength, 0.01, 10.0) : 1; }
};

std::optional<TimingLine> readTimingLine(OsuCursor& cursor, const OsuSettings& settings) {
    TimingLine line;
    line.time = cursor.number() + settings.timeShift;
    const bool nan = cursor.takeNan();
    if (!nan) line.beatLength = cursor.number();
    line.meter = cursor.integerOr(kCommonMeter);
    if (line.meter <= 0) line.meter = kCommonMeter;
    line.samples.set = cursor.integerOr(settings.samples.set);
    line.samples.index = cursor.integerOr(0);
    line.samples.volume = cursor.integerOr(settings.samples.volume);
    line.red = cursor.integerOr(1) == 1;
    line.omitFirstBar = (cursor.integerOr(0) & kOmitFirstBarEffect) != 0;
    if (!cursor.ok() || (nan && line.red)) return std::nullopt;
    return line;
}

std::vector<TimingLine> readTimingLines(const OsuSections::Blocks& blocks, const OsuSettings& settings,
                                        LineLog& log) {
    std::vector<TimingLine> lines;
    for (const std::string_view block : blocks) {
        for (OsuCursor cursor(block); cursor.nextLine();) {
            if (lines.size() == TempoMap::kMostPoints) {
                log.warn(cursor.line(), "osu.too_many_timing_points");
            } else if (const auto line = readTimingLine(cursor, settings)) {
                lines.push_back(*line);
            } else {
                log.warn(cursor.line(), "osu.bad_timing_point");
            }
        }
    }
    if (!std::ranges::is_sorted(lines, {}, &TimingLine::time)) {
        std::ranges::stable_sort(lines, {}, &TimingLine::time);
    }
    return lines;
}

}  // namespace

OsuTimeline::OsuTimeline(const OsuSections::Blocks& blocks, const OsuSettings& settings, TempoMap& tempos,
                         LineLog& log) {
    const std::vector<TimingLine> lines = readTimingLines(blocks, settings, log);
    const auto beatOf = [](const TimingLine& line) {
        return std::clamp(line.beatLength, TempoMap::kShortestBeatMs, TempoMap::kLongestBeatMs);
    };
    const auto firstRed = std::ranges::find_if(lines, &TimingLine::red);
    double beatLength = firstRed == lines.end() ? TempoMap::kBeatMsWithoutTempo : beatOf(*firstRed);

    // Of lines with one time, the first red gives the beat, and the last green overrides the rest.
    stretches_.reserve(lines.size());
    std::optional<double> lastRed;
    for (const TimingLine& line : lines) {
        if (line.red && std::exchange(lastRed, line.time) != line.time) {
            beatLength = beatOf(line);
            tempos.addTempo({.time = line.time,
                             .beatLength = beatLength,
                             .meter = line.meter,
                             .omitFirstBar = line.omitFirstBar});
        }
        const Stretch stretch{line.time, beatLength, line.velocity(), line.samples};
        if (stretches_.empty() || stretches_.back().time != line.time) {
            stretches_.push_back(stretch);
        } else if (line.red) {
            stretches_.back().beatLength = beatLength;
        } else {
            stretches_.back() = stretch;
        }
    }
    if (stretches_.empty()) stretches_.push_back({0, beatLength, 1, settings.samples});
    for (const Stretch& stretch : stretches_) tempos.addVelocity(stretch.time, stretch.velocity);
}

const OsuTimeline::Stretch& OsuTimeline::at(double time) {
    const auto isOver = [&](std::size_t i) {
        return i + 1 < stretches_.size() && stretches_[i + 1].time <= time;
    };
    if (isOver(lastFound_)) ++lastFound_;
    if (isOver(lastFound_) || (lastFound_ > 0 && stretches_[lastFound_].time > time)) {
        const auto second = stretches_.begin() + 1;
        lastFound_ = static_cast<std::size_t>(
            std::ranges::upper_bound(second, stretches_.end(), time, {}, &Stretch::time) - second);
    }
    return stretches_[lastFound_];
}

}  // namespace koolkey
