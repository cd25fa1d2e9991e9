#include "editor/beat_grid.h"

#include <algorithm>
#include <cmath>

#include "chart/tempo_map.h"

namespace koolkey {

BeatGrid::BeatGrid(std::vector<TempoPoint> tempos) : tempos_(std::move(tempos)), beats_{0}, bars_{1} {
    if (tempos_.empty()) tempos_.push_back({0, TempoMap::kBeatMsWithoutTempo});
    for (std::size_t i = 0; i + 1 < tempos_.size(); ++i) {
        const double length = tempos_[i + 1].time - tempos_[i].time;
        beats_.push_back(beats_.back() + length / tempos_[i].beatMs);
        bars_.push_back(bars_.back() + std::ceil((length - kOnGridMs) / spacing(i, kBarSnap)));
    }
}

std::size_t BeatGrid::lastBefore(double ms) const {
    const auto second = tempos_.begin() + 1;
    return std::ranges::lower_bound(second, tempos_.end(), ms, {}, &TempoPoint::time) - second;
}

std::size_t BeatGrid::sectionAt(double ms) const {
    return lastBefore(ms + kOnGridMs);
}

double BeatGrid::spacing(std::size_t section, int snap) const {
    return snap == kBarSnap ? tempos_[section].beatMs * tempos_[section].meter
                            : tempos_[section].beatMs / snap;
}

double BeatGrid::nearest(double ms, int snap) const {
    const std::size_t section = lastBefore(ms);
    const double from = tempos_[section].time;
    const double line = from + std::round((ms - from) / spacing(section, snap)) * spacing(section, snap);
    if (section + 1 == tempos_.size()) return line;
    const double next = tempos_[section + 1].time;
    return next - ms <= std::abs(line - ms) ? next : line;
}

double BeatGrid::step(double ms, int direction, int snap) const {
    const double past = ms + direction * kOnGridMs;
    const std::size_t section = lastBefore(past);
    const double lines = (past - tempos_[section].time) / spacing(section, snap);
    const double line =
        tempos_[section].time +
        (direction > 0 ? std::floor(lines) + 1 : std::ceil(lines) - 1) * spacing(section, snap);
    const bool reachesNext =
        direction > 0 && section + 1 < tempos_.size() && line > tempos_[section + 1].time - kOnGridMs;
    return reachesNext ? tempos_[section + 1].time : line;
}

int BeatGrid::snapOf(double ms) const {
    const auto found =
        std::ranges::find_if(kSnaps, [&](int snap) { return std::abs(nearest(ms, snap) - ms) <= kOnGridMs; });
    return found == kSnaps.end() ? 0 : *found;
}

double BeatGrid::exact(double ms) const {
    // Fine snaps have lines within 2 ms of each other's, so the closer fit goes first.
    for (const double leeway : {kOnGridMs / 2, kOnGridMs}) {
        for (const int snap : kKnownSnaps) {
            if (const double line = nearest(ms, snap); std::abs(line - ms) <= leeway) return line;
        }
    }
    return ms;
}

double BeatGrid::beatAt(double ms) const {
    const std::size_t section = lastBefore(ms);
    return beats_[section] + (ms - tempos_[section].time) / tempos_[section].beatMs;
}

double BeatGrid::timeAt(double beat) const {
    const std::size_t section = std::upper_bound(beats_.begin() + 1, beats_.end(), beat) - beats_.begin() - 1;
    return tempos_[section].time + (beat - beats_[section]) * tempos_[section].beatMs;
}

int BeatGrid::barAt(double ms) const {
    const std::size_t section = sectionAt(ms);
    const double bars = std::floor((ms + kOnGridMs - tempos_[section].time) / spacing(section, kBarSnap));
    return static_cast<int>(bars_[section] + bars);
}

}  // namespace koolkey
