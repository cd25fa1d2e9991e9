#include "play/comparison.h"

#include <algorithm>

namespace koolkey {
namespace {

constexpr int kComparedSlices = 60;
constexpr int kSlicesInGain = kComparedSlices / 10;

// Slices go by the note's start in the map, so that a note is in the same slice at every rate.
std::vector<Score> scoresBySlice(const Chart& map, TimeSpan song, const Performance& play) {
    const PerLane<int> lanes = playedLanes(play.mods());
    std::vector<Score> slices(kComparedSlices);
    for (const Judgement& judgement : play.judgements()) {
        const auto mapLane =
            static_cast<std::size_t>(std::ranges::find(lanes, judgement.lane) - lanes.begin());
        const std::int64_t since = map.timing[mapLane][judgement.index].start - song.from;
        slices[since * kComparedSlices / (song.to - song.from + 1)].add(judgement.verdict);
    }
    return slices;
}

std::optional<PlayComparison::Gain> largestGain(const PlayComparison& comparison, double sign) {
    constexpr double kLeastShown = 0.005;
    const auto timeOf = [song = comparison.song](std::int64_t slice) {
        return static_cast<Millis>(song.from + slice * (song.to - song.from) / kComparedSlices);
    };
    const std::vector<double>& leads = comparison.leads;
    std::optional<PlayComparison::Gain> largest;
    for (int from = 0; from < kComparedSlices; ++from) {
        if (sign * leads[from] <= 0) continue;
        double gain = 0;
        for (int to = from; to < std::min(from + kSlicesInGain, kComparedSlices); ++to) {
            gain += sign * leads[to];
            if (gain > (largest ? largest->accuracy : kLeastShown))
                largest = {{timeOf(from), timeOf(to + 1)}, gain};
        }
    }
    return largest;
}

}  // namespace

PlayComparison comparePlays(const Chart& map, const Performance& first, const Performance& second) {
    PlayComparison comparison{.song = {map.firstStart(), map.lastEnd()}};
    const std::vector<Score> ours = scoresBySlice(map, comparison.song, first);
    const std::vector<Score> theirs = scoresBySlice(map, comparison.song, second);
    for (int slice = 0; slice < kComparedSlices; ++slice) {
        const double weight = ours[slice].judged() / static_cast<double>(first.judgementTotal());
        const bool both = ours[slice].judged() > 0 && theirs[slice].judged() > 0;
        comparison.leads.push_back(both ? weight * (ours[slice].accuracy() - theirs[slice].accuracy()) : 0);
    }
    comparison.firstGain = largestGain(comparison, 1);
    comparison.secondGain = largestGain(comparison, -1);
    return comparison;
}

}  // namespace koolkey
