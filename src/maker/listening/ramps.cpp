#include <algorithm>
#include <cmath>

#include "maker/listening/best.h"
#include "maker/listening/counting.h"
#include "maker/listening/steps.h"

namespace koolkey::listening {
namespace {

constexpr double kLongestRampMs = 600'000;

// A bar line at which the steady grid is surely right, or else the song's start or end.
struct RampEnd {
    double ms = 0;
    double beatMs = 0;
    bool fixed = false;
};

// Finds the beats between two ends whose length changes least for the strikes that they catch.
class BeatTracker {
public:
    BeatTracker(const SongFeatures& song, RampEnd from, RampEnd to)
        : from_(from),
          to_(to),
          stepMs_(std::max({4.0, from.beatMs / 130, to.beatMs / 130})),
          steps_(stepsIn(to.ms - from.ms)),
          shortest_(stepsIn(0.62 * std::min(from.beatMs, to.beatMs))),
          lengths_(stepsIn(1.6 * std::max(from.beatMs, to.beatMs)) - shortest_),
          caught_(static_cast<std::size_t>(steps_ + 1)) {
        constexpr double kCaughtMs = 18;
        auto strike = std::ranges::lower_bound(song.strikes, from.ms, {}, &Strike::ms);
        for (; strike != song.strikes.end() && strike->ms < to.ms; ++strike) {
            weight_ += strike->weight;
            const int last = std::min(stepsIn(strike->ms - from.ms + kCaughtMs), steps_);
            for (int step = std::max(stepsIn(strike->ms - from.ms - kCaughtMs), 0); step <= last; ++step) {
                const double offset = (from.ms + step * stepMs_ - strike->ms) / kCaughtMs;
                caught_[step] += strike->weight * static_cast<float>(std::max(1 - offset * offset, 0.0));
            }
        }
    }

    double weight() const { return weight_; }

    // Weighs what any beats catch, as the search does.
    double gainOf(const std::vector<double>& beats) const {
        double gain = 0;
        for (std::size_t i = 1; i < beats.size(); ++i) {
            const int start = stepsIn(beats[i - 1] - from_.ms);
            const int end = stepsIn(beats[i] - from_.ms);
            if (start >= 0 && end <= steps_) gain += gainOfBeat(start, end - start);
        }
        return gain;
    }

    // Runs the Viterbi algorithm over each beat's end and length. The gain is less the cost of the changes.
    Best<std::vector<double>> beats() const {
        // A beat's totals are needed only until the longest beat after it has ended.
        const int kept = shortest_ + lengths_;
        std::vector<float> totals(static_cast<std::size_t>(kept) * lengths_);
        std::vector<std::int8_t> changes(static_cast<std::size_t>(steps_ + 1) * lengths_);
        const auto totalsAt = [&](int step) {
            return &totals[static_cast<std::size_t>(step % kept) * lengths_];
        };
        Best<std::pair<int, int>> last;
        for (int end = 0; end <= steps_; ++end) {
            for (int length = 0; length < lengths_; ++length) {
                const int steps = shortest_ + length;
                const int start = end - steps;
                Best<int> before;
                if (start > 0) before = bestBefore(totalsAt(start), length);
                if (start == 0 || (start < 0 && !from_.fixed)) before = {0, -costOfEnd(from_, steps)};
                const double total = before.score + (start < 0 ? 0 : gainOfBeat(start, steps));
                totalsAt(end)[length] = static_cast<float>(total);
                changes[static_cast<std::size_t>(end) * lengths_ + length] =
                    static_cast<std::int8_t>(before.candidate);
                if (end == steps_ || (!to_.fixed && end + steps > steps_))
                    last.offer({end, length}, total - costOfEnd(to_, steps));
            }
        }
        Best<std::vector<double>> path{.score = last.score};
        for (auto [end, length] = last.candidate;;) {
            path.candidate.push_back(end == steps_ ? to_.ms : from_.ms + end * stepMs_);
            if (end <= 0) break;
            const int steps = shortest_ + length;
            length += changes[static_cast<std::size_t>(end) * lengths_ + length];
            end -= steps;
        }
        std::ranges::reverse(path.candidate);
        return path;
    }

private:
    int stepsIn(double ms) const { return static_cast<int>(std::lround(ms / stepMs_)); }

    // One step is only rounding.
    static float costOfChange(int steps) {
        return steps <= 1 ? 0.02F * static_cast<float>(steps) : 0.1F + 0.07F * static_cast<float>(steps);
    }

    double costOfEnd(const RampEnd& end, int steps) const {
        return end.fixed ? costOfChange(std::abs(steps - stepsIn(end.beatMs))) : 0;
    }

    Best<int> bestBefore(const float* totals, int length) const {
        const int reach = std::min((shortest_ + length) / 9, 100);
        Best<int> best;
        for (int other = std::max(length - reach, 0); other <= std::min(length + reach, lengths_ - 1);
             ++other)
            best.offer(other - length, totals[other] - costOfChange(std::abs(other - length)));
        return best;
    }

    // Each beat has a toll, or the shortest would catch most.
    float gainOfBeat(int start, int steps) const {
        constexpr float kToll = 0.25F;
        const auto at = [&](int twelfths) { return caught_[start + (steps * twelfths + 6) / 12]; };
        return at(0) + std::max(0.8F * at(6) + 0.6F * (at(3) + at(9)), 0.5F * (at(4) + at(8))) - kToll;
    }

    RampEnd from_;
    RampEnd to_;
    double stepMs_;  // It is longer for slow beats, or their search would take too long.
    int steps_;
    int shortest_;
    int lengths_;
    std::vector<float> caught_;
    double weight_ = 0;
};

// Joins beats into whole bars of one tempo where they are even enough, and else into parts of a bar. The
// first beat is `beatOfBar` beats into its bar.
std::vector<TempoSection> sectionsOfBeats(const std::vector<double>& beats, int beatsInBar, int beatOfBar) {
    constexpr double kEvenWithinMs = 6;
    const int count = static_cast<int>(beats.size()) - 1;
    const auto isEven = [&](int first, int length) {
        if (first + length > count) return false;
        for (int i = 1; i < length; ++i) {
            if (std::abs(std::lerp(beats[first], beats[first + length], 1.0 * i / length) -
                         beats[first + i]) > kEvenWithinMs)
                return false;
        }
        return true;
    };
    std::vector<TempoSection> sections;
    for (int first = 0, length = 0; first < count; first += length) {
        const int beat = (beatOfBar + first) % beatsInBar;
        length = 0;
        while (beat == 0 && isEven(first, length + beatsInBar)) length += beatsInBar;
        if (length == 0) length = beat % 2 == 0 && beat + 2 <= beatsInBar && isEven(first, 2) ? 2 : 1;
        sections.push_back(
            {beats[first], (beats[first + length] - beats[first]) / length, std::min(length, beatsInBar)});
    }
    return sections;
}

const TempoSection& sectionAt(const std::vector<TempoSection>& sections, double ms) {
    return *(
        std::ranges::upper_bound(sections.begin() + 1, sections.end(), ms + 1, {}, &TempoSection::startMs) -
        1);
}

RampEnd barLineBy(const std::vector<TempoSection>& sections, double ms) {
    const TempoSection& section = sectionAt(sections, ms);
    const double barMs = section.beatsInBar * section.beatMs;
    return {section.startMs + barMs * std::floor((ms + 1 - section.startMs) / barMs), section.beatMs, true};
}

// Replaces the sections between the ends, if a changing tempo fits clearly better.
void bridge(const SongFeatures& song, RampEnd from, RampEnd to, std::vector<TempoSection>& sections) {
    constexpr double kLeastRatio = 1.15;
    constexpr double kLeastShare = 0.35;
    // With a free end, the search finds more by chance.
    const double leastGain = from.fixed && to.fixed ? 2 : 6;
    if (to.ms - from.ms < 8 * std::max(from.beatMs, to.beatMs) || to.ms - from.ms > kLongestRampMs) return;
    const BeatTracker tracker(song, from, to);
    const std::vector<double> straight = beatsIn(sections, song.lengthMs());
    const double had = tracker.gainOf(straight);
    if (kLeastRatio * had + leastGain > tracker.weight()) return;
    const auto [beats, gain] = tracker.beats();
    if (gain < kLeastRatio * had + leastGain || gain < kLeastShare * tracker.weight()) return;

    const int beatsInBar = sectionAt(sections, from.fixed ? from.ms : to.ms).beatsInBar;
    const int spare = static_cast<int>(beats.size() - 1) % beatsInBar;
    std::vector<TempoSection> ramp = sectionsOfBeats(beats, beatsInBar, from.fixed ? 0 : beatsInBar - spare);
    if (to.fixed) ramp.push_back({to.ms, to.beatMs, sectionAt(sections, to.ms).beatsInBar});
    if (!to.fixed) ramp.back().beatsInBar = beatsInBar;
    std::erase_if(sections, [&](const TempoSection& section) {
        return (!from.fixed || section.startMs > from.ms - 1) && (!to.fixed || section.startMs <= to.ms + 1);
    });
    sections.insert(std::ranges::lower_bound(sections, from.ms, {}, &TempoSection::startMs), ramp.begin(),
                    ramp.end());
}

// A segment may reach over a ramp that happens to end in step with it. This finds where each really fits.
std::vector<Seconds> steadySpans(const SongFeatures& song, const std::vector<PulseSegment>& segments) {
    constexpr double kLeastShare = 0.2;
    constexpr double kChangeCost = 2;
    const PulseFitter fitter(song);
    std::vector<Seconds> spans;
    for (const PulseSegment& segment : segments) {
        const auto secondOf = [&](std::size_t step) { return segment.span.first + static_cast<int>(step); };
        const std::vector<std::size_t> lost =
            bestPath<2>(static_cast<std::size_t>(segment.span.count()), kChangeCost,
                        [&](std::size_t step, std::size_t isLost) {
                            const int second = secondOf(step);
                            return isLost != 0 ? kLeastShare * fitter.weightIn({second, second + 1})
                                               : fitter.fit(segment.pulse, second);
                        });
        for (std::size_t step = 0; step < lost.size(); ++step) {
            if (lost[step] != 0) continue;
            if (step == 0 || lost[step - 1] != 0) spans.push_back({secondOf(step)});
            spans.back().end = secondOf(step) + 1;
        }
    }
    return spans;
}

}  // namespace

EndlessRamp rampThroughout(const SongFeatures& song) {
    constexpr double kLeastShare = 0.5;
    constexpr double kLeastGain = 20;
    constexpr double kUsualBeatMs = 430;
    if (song.lengthMs() > kLongestRampMs) return {};
    const BeatTracker tracker(song, {0, kUsualBeatMs}, {song.lengthMs(), kUsualBeatMs});
    if (tracker.weight() < kLeastGain) return {};
    auto [beats, gain] = tracker.beats();
    if (gain < std::max(kLeastGain, kLeastShare * tracker.weight())) return {};

    // The strikes alone do not tell a beat from an off-beat, nor where a bar begins.
    std::vector<double> between{1.5 * beats[0] - 0.5 * beats[1]};
    for (std::size_t i = 1; i < beats.size(); ++i) between.push_back((beats[i - 1] + beats[i]) / 2);
    const double beatMs = (beats.back() - beats.front()) / static_cast<double>(beats.size() - 1);
    if (meanOdds(song, between, beatMs).beat > meanOdds(song, beats, beatMs).beat) beats = between;
    Best<int> firstBar;
    for (int first = 0; first < 4; ++first) {
        std::vector<double> bars;
        for (auto i = static_cast<std::size_t>(first); i < beats.size(); i += 4) bars.push_back(beats[i]);
        firstBar.offer(first, meanOdds(song, bars, beatMs).bar);
    }
    return {sectionsOfBeats(beats, 4, 4 - firstBar.candidate), 60000 / beatMs, gain / tracker.weight()};
}

void followRamps(const SongFeatures& song, const std::vector<PulseSegment>& segments,
                 std::vector<TempoSection>& sections) {
    constexpr int kSteadySeconds = 16;
    // The ends of a segment may lie in a ramp already.
    constexpr double kMarginMs = 3000;
    const std::vector<Seconds> spans = steadySpans(song, segments);
    if (spans.empty()) return;
    const auto longest = std::ranges::max_element(spans, {}, &Seconds::count);
    RampEnd from;
    for (const Seconds& span : spans) {
        if (span.count() < kSteadySeconds && &span != &*longest) continue;
        const double middleMs = span.middleMs();
        const RampEnd to = barLineBy(sections, std::min(1000.0 * span.first + 2 * kMarginMs, middleMs));
        const RampEnd next = barLineBy(sections, std::max(1000.0 * span.end - kMarginMs, middleMs));
        if (!from.fixed) from.beatMs = to.beatMs;
        bridge(song, from, to, sections);
        from = next;
    }
    bridge(song, from, {song.lengthMs(), from.beatMs}, sections);
}

}  // namespace koolkey::listening
