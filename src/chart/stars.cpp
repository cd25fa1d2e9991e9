#include "chart/stars.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace koolkey {
namespace {

constexpr double kStrainSectionMs = 400;
constexpr double kLaneStrainLeftAfterASecond = 0.125;
constexpr double kOverallStrainLeftAfterASecond = 0.3;
constexpr double kPeakWeightStep = 0.9;
constexpr double kStarsPerStrain = 0.018;

struct RatedNote {
    double start;
    double end;
    std::uint32_t order;
    int lane;
};

// osu! sorts with an unstable quicksort, and its rating depends on what that does to chords.
void permuteChords(std::span<RatedNote> notes) {
    if (notes.size() < 2) return;
    std::size_t first = (notes.size() - 1) / 2;
    std::size_t last = first + 1;
    const double time = notes[first].start;
    while (first > 0 && notes[first - 1].start == time) --first;
    while (last < notes.size() && notes[last].start == time) ++last;
    std::ranges::reverse(notes.subspan(first, last - first));
    const std::size_t half = (last - first) / 2;
    permuteChords(notes.first(first + half));
    permuteChords(notes.subspan(last - half));
}

std::vector<RatedNote> notesInRatingOrder(const Chart& chart) {
    std::vector<RatedNote> notes;
    notes.reserve(static_cast<std::size_t>(chart.noteCount()));
    for (int lane = 0; lane < kLaneCount; ++lane) {
        const auto merged = std::ssize(notes);
        for (const Note& note : chart.timing[lane]) {
            notes.push_back({1.0 * note.start, 1.0 * note.end, note.order, lane});
        }
        std::inplace_merge(notes.begin(), notes.begin() + merged, notes.end(),
                           [](const RatedNote& a, const RatedNote& b) {
                               return a.start != b.start ? a.start < b.start : a.order < b.order;
                           });
    }
    permuteChords(notes);
    return notes;
}

// A chart has few different gaps, so what is left after each is remembered.
class StrainDecay {
public:
    explicit StrainDecay(double leftAfterASecond) : exponent_(std::log(leftAfterASecond)) {}

    double after(double ms) {
        Known& known = known_[std::bit_cast<std::uint64_t>(ms) * 0x9E3779B97F4A7C15 >> 56];
        if (known.ms != ms) known = {ms, std::exp(exponent_ * ms / 1000)};
        return known.left;
    }

private:
    struct Known {
        double ms = 0;
        double left = 1;
    };

    double exponent_;
    std::array<Known, 256> known_{};
};

class Strain {
public:
    explicit Strain(double firstStart) : latestStart_(firstStart) {}

    double add(const RatedNote& note) {
        bool underHold = false;
        bool releasedAfterHold = false;
        double nearestRelease = note.end - note.start;
        for (const LaneStrain& other :
             std::span(lanes_).first(latestEnd_ > note.start + 1 ? kLaneCount : 0)) {
            const bool later = note.start > other.start + 1;
            underHold |= later && other.end > note.end + 1;
            releasedAfterHold |= later && other.end > note.start + 1 && note.end > other.end + 1;
            nearestRelease = std::min(nearestRelease, std::abs(note.end - other.end));
        }
        const double holdFactor = underHold ? 1.25 : 1;
        const double releaseBonus = releasedAfterHold ? 1 / (1 + std::exp(0.27 * (30 - nearestRelease))) : 0;

        LaneStrain& lane = lanes_[note.lane];
        lane = {note.start, note.end,
                lane.strain * laneDecay_.after(note.start - lane.start) + 2 * holdFactor};
        const double elapsed = note.start - latestStart_;
        hardestLane_ = elapsed <= 1 ? std::max(hardestLane_, lane.strain) : lane.strain;
        overall_ = overall_ * overallDecay_.after(elapsed) + (1 + releaseBonus) * holdFactor;
        latestStart_ = note.start;
        latestEnd_ = std::max(latestEnd_, note.end);
        return hardestLane_ + overall_;
    }

    double at(double time) {
        return hardestLane_ * laneDecay_.after(time - latestStart_) +
               overall_ * overallDecay_.after(time - latestStart_);
    }

private:
    struct LaneStrain {
        double start = 0;
        double end = 0;
        double strain = 0;
    };

    PerLane<LaneStrain> lanes_{};
    double hardestLane_ = 0;
    double overall_ = 1;
    double latestStart_;
    double latestEnd_ = 0;
    StrainDecay laneDecay_{kLaneStrainLeftAfterASecond};
    StrainDecay overallDecay_{kOverallStrainLeftAfterASecond};
};

double starsOfNotes(std::span<const RatedNote> notes, double rate) {
    if (notes.size() < 2) return 0;

    Strain strain(notes[0].start / rate);
    std::vector<double> peaks{0};
    double sectionEnd = kStrainSectionMs * std::ceil(notes[1].start / rate / kStrainSectionMs);
    for (RatedNote note : notes.subspan(1)) {
        note.start /= rate;
        note.end /= rate;
        while (note.start > sectionEnd) {
            peaks.push_back(strain.at(sectionEnd));
            sectionEnd += kStrainSectionMs;
        }
        peaks.back() = std::max(peaks.back(), strain.add(note));
    }

    std::ranges::sort(peaks, std::greater{});
    double sum = 0;
    double weight = 1;
    for (const double peak : peaks) {
        sum += peak * weight;
        weight *= kPeakWeightStep;
    }
    return kStarsPerStrain * sum;
}

}  // namespace

double starRating(const Chart& chart, Rate rate) {
    return starsOfNotes(notesInRatingOrder(chart), rate.factor());
}

std::vector<float> starsAtAllRates(const Chart& chart) {
    const std::vector<RatedNote> notes = notesInRatingOrder(chart);
    std::vector<float> stars;
    stars.reserve(kRateCount);
    for (Rate rate{Rate::kSlowest}; rate.valid(); rate.percent += Rate::kStep)
        stars.push_back(static_cast<float>(starsOfNotes(notes, rate.factor())));
    return stars;
}

}  // namespace koolkey
