#include "chart/tempo_map.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "chart/limits.h"

namespace koolkey {
namespace {

constexpr double kMsPerMinute = 60'000;
constexpr double kSlowestVelocity = 0.001;
constexpr double kFastestVelocity = 1000;
// A chart may have this many more bar lines than notes. Gimmick maps ask for millions.
constexpr std::size_t kSpareBarLines = 10'000;
// Editors round note times, some downwards.
constexpr double kSnapToleranceMs = 2;

std::uint8_t beatDivision(double sinceTempo, double beatLength) {
    const double beats = std::abs(sinceTempo) / beatLength;
    for (const int division : {1, 2, 3, 4, 6, 8, 12, 16}) {
        const double steps = beats * division;
        const double pastStep = steps - static_cast<double>(static_cast<std::int64_t>(steps));
        if (std::min(pastStep, 1 - pastStep) * beatLength <= kSnapToleranceMs * division) {
            return static_cast<std::uint8_t>(division);
        }
    }
    return 0;
}

template <class Point>
void addInOrder(std::vector<Point>& points, const Point& point) {
    if (!points.empty() && point.time <= points.back().time) {
        const double time = points.back().time;
        points.back() = point;
        points.back().time = time;
    } else if (points.size() < TempoMap::kMostPoints) {
        points.push_back(point);
    }
}

// The limit is far enough out to leave every real chart alone, and near enough for sums to stay exact.
double withinReach(double time) {
    constexpr double kFurthestMs = 1e10;
    return std::clamp(time, -kFurthestMs, kFurthestMs);
}

double allowedVelocity(double velocity) {
    return std::clamp(velocity, kSlowestVelocity, kFastestVelocity);
}

}  // namespace

void TempoMap::addTempo(Tempo tempo) {
    tempo.time = withinReach(tempo.time);
    tempo.beatLength = std::clamp(tempo.beatLength, kShortestBeatMs, kLongestBeatMs);
    tempo.meter = std::max(tempo.meter, 1);
    tempo.beat = std::fmod(std::max(tempo.beat, 0.0), tempo.meter);
    addInOrder(tempos_, tempo);
}

void TempoMap::addTempo(Tempo tempo, double bpm) {
    tempo.beatLength = bpm == 0 ? HUGE_VAL : kMsPerMinute / std::abs(bpm);
    tempo.gimmick = tempo.beatLength < kShortestBeatMs || tempo.beatLength > kLongestBeatMs;
    addTempo(tempo);
}

void TempoMap::addVelocity(double time, double velocity) {
    addInOrder(velocities_, {withinReach(time), withinReach(velocity)});
    if (velocity < 0) reverses_ = true;
}

double TempoMap::mainBpm(double lastEnd) const {
    return kMsPerMinute / mainBeatLength(lastEnd);
}

// Returns the beat length that is in force for longest, by osu!'s way of counting.
double TempoMap::mainBeatLength(double lastEnd) const {
    if (tempos_.empty()) return kBeatMsWithoutTempo;
    const auto thousandths = [](const Tempo& tempo) { return std::llround(tempo.beatLength * 1000); };
    std::unordered_map<long long, double> durations;
    for (std::size_t i = 0; i < tempos_.size(); ++i) {
        const double from = i == 0 ? 0 : tempos_[i].time;
        const double to = i + 1 < tempos_.size() ? tempos_[i + 1].time : lastEnd;
        durations[thousandths(tempos_[i])] += tempos_[i].time > lastEnd || tempos_[i].paused ? 0 : to - from;
    }
    const auto longest = std::ranges::max_element(tempos_, {}, [&](const Tempo& tempo) {
        return std::pair(!tempo.gimmick, durations[thousandths(tempo)]);
    });
    const auto [shortestBeat, longestBeat] = std::ranges::minmax(tempos_, {}, &Tempo::beatLength);
    return std::clamp(static_cast<double>(thousandths(*longest)) / 1000, shortestBeat.beatLength,
                      longestBeat.beatLength);
}

void TempoMap::addBarLines(Chart& chart) const {
    const std::size_t most = kSpareBarLines + static_cast<std::size_t>(chart.noteCount());
    const double pastLastNote = chart.lastEnd() + kSnapToleranceMs;
    for (std::size_t i = 0; i < tempos_.size(); ++i) {
        const Tempo& tempo = tempos_[i];
        if (tempo.omitBars) continue;
        const double barLength = tempo.beatLength * tempo.meter;
        const double firstBar = tempo.time - tempo.beat * tempo.beatLength;
        // A bar line that all but coincides with the next tempo's own would be drawn twice.
        double end = i + 1 < tempos_.size() ? std::min(tempos_[i + 1].time - 1, pastLastNote) : pastLastNote;
        if (tempo.paused) end = std::min(tempo.time + 1, pastLastNote);
        double bar = std::max(tempo.omitFirstBar || tempo.beat > 0 ? 1.0 : 0.0,
                              std::ceil((kEarliestMapTime - firstBar) / barLength));
        for (; firstBar + bar * barLength < end && chart.barLines.size() < most; ++bar) {
            chart.barLines.push_back({firstBar + bar * barLength});
        }
    }
}

void TempoMap::markDivisions(std::span<const Note> notes, std::span<NoteImage> images) const {
    if (!divisions_.empty()) {
        for (std::size_t i = 0; i < notes.size(); ++i) images[i].division = divisions_[notes[i].order];
        return;
    }
    if (tempos_.empty()) return;
    std::size_t tempo = 0;
    for (std::size_t i = 0; i < notes.size(); ++i) {
        while (tempo + 1 < tempos_.size() && tempos_[tempo + 1].time <= notes[i].start + kSnapToleranceMs)
            ++tempo;
        const Tempo& current = tempos_[tempo];
        images[i].division = beatDivision(notes[i].start - current.time + current.beat * current.beatLength,
                                          current.beatLength);
    }
}

void TempoMap::addSpeedsThatReverse(Chart& chart, std::span<const Speed> speeds) {
    std::vector<Millis> marks;
    for (const auto& lane : chart.timing) {
        for (const Note& note : lane) marks.insert(marks.end(), {note.start, note.end});
    }
    std::ranges::sort(marks);
    double from = std::min<double>(speeds.front().time, chart.firstStart() - 1);
    for (const double to : marks) {
        if (to <= from) continue;
        while (speeds.size() > 1 && speeds[1].time <= from) speeds = speeds.subspan(1);
        const auto startOf = [&](std::size_t i) {
            return i == 0 ? from : (i < speeds.size() ? std::min(speeds[i].time, to) : to);
        };
        std::size_t count = 0;
        double distance = 0;
        bool reverses = false;
        for (; startOf(count) < to; ++count) {
            distance += (startOf(count + 1) - startOf(count)) * speeds[count].asked;
            reverses = reverses || speeds[count].asked < 0;
        }
        if (reverses) {
            chart.scroll.addSpeed(from, allowedVelocity(std::abs(distance) / (to - from)));
        } else {
            for (std::size_t i = 0; i < count; ++i) chart.scroll.addSpeed(startOf(i), speeds[i].allowed);
        }
        from = to;
    }
}

void TempoMap::addSpeeds(Chart& chart, double mainBeat) const {
    constexpr double kNever = HUGE_VAL;
    const double lastEnd = chart.lastEnd();
    std::span<const Tempo> tempos = tempos_;
    std::span<const TimedValue> velocities = velocities_;
    double beatLength = tempos.empty() ? mainBeat : tempos.front().beatLength;
    double velocity = velocities.empty() ? 1 : velocities.front().value;
    std::vector<Speed> speeds;
    speeds.reserve(std::max(tempos.size(), velocities.size()));
    while (!tempos.empty() || !velocities.empty()) {
        const double time = std::min(tempos.empty() ? kNever : tempos.front().time,
                                     velocities.empty() ? kNever : velocities.front().time);
        if (time > lastEnd && !speeds.empty()) break;
        if (!tempos.empty() && tempos.front().time == time) {
            beatLength = tempos.front().beatLength;
            tempos = tempos.subspan(1);
        }
        if (!velocities.empty() && velocities.front().time == time) {
            velocity = velocities.front().value;
            velocities = velocities.subspan(1);
        }
        const auto speedAt = [&](double factor) {
            return scrolling_ == Scrolling::WithTempo ? factor * mainBeat / beatLength : factor;
        };
        speeds.push_back({time, speedAt(velocity), speedAt(allowedVelocity(velocity))});
    }
    if (reverses_) return addSpeedsThatReverse(chart, speeds);
    for (const Speed& speed : speeds) chart.scroll.addSpeed(speed.time, speed.allowed);
}

std::vector<TempoPoint> TempoMap::points() const {
    std::vector<TempoPoint> points;
    for (const Tempo& tempo : tempos_) {
        if (!tempo.paused && !tempo.gimmick)
            points.push_back({tempo.time, tempo.beatLength, tempo.meter, tempo.beat});
    }
    return points;
}

void TempoMap::layOut(Chart& chart) const {
    chart.tempos = points();
    const double mainBeat = mainBeatLength(chart.lastEnd());
    chart.info.mainBpm = kMsPerMinute / mainBeat;
    addSpeeds(chart, mainBeat);
    addBarLines(chart);
    chart.placeImages();
    for (int lane = 0; lane < kLaneCount; ++lane) markDivisions(chart.timing[lane], chart.images[lane]);
}

}  // namespace koolkey
