#include "sync/lag_finder.h"

#include <algorithm>
#include <cmath>

#include "audio/track.h"
#include "base/hash.h"
#include "chart/set_sounds.h"

namespace koolkey {
namespace {

std::vector<Millis> rowsOf(const Chart& chart) {
    std::vector<Millis> rows;
    for (const auto& lane : chart.timing) {
        for (const Note& note : lane) rows.push_back(note.start);
    }
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    return rows;
}

}  // namespace

std::uint64_t musicStampOf(const Chart& chart, const Folder& set) {
    const Folder::File* music = findMusic(set, chart.info);
    if (!music) return 0;
    const auto source = music->open();
    const MusicStart start = chart.info.musicStart;
    return Hash()
        .add(music->name)
        .add(source ? (*source)->size() : 0)
        .add(static_cast<std::uint64_t>(start.mp3))
        .add(static_cast<std::uint64_t>(std::llround(start.laterMs)))
        .value();
}

Result<Lag> LagFinder::lagOf(const Chart& chart, const Folder& set, const StopToken& stop) {
    const Folder::File* music = findMusic(set, chart.info);
    if (!music || isKeySounded(chart, set)) return Lag();
    const std::pair identity(music->path, musicStampOf(chart, set));
    if (!curve_ || identity != curveOf_) {
        curve_.reset();
        const auto decoder = openSound(*music, codecs_, chart.info.musicStart);
        if (!decoder) return decoder.error();
        curve_ = AttackCurve::of(**decoder, [&](double) { return !stop.stopRequested(); });
        if (!curve_) return Error{msg("fault.stopped")};
        curveOf_ = identity;
    }
    return measureLag(*curve_, rowsOf(chart));
}

}  // namespace koolkey
