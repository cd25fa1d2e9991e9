#include "plays/replay_fit.h"

#include "chart/formats.h"
#include "play/performance.h"

namespace koolkey {

Status checkReplayFits(const Replay& replay, const LoadedMap& map) {
    if (replay.osu || map.format != &formatToTry(".mc")) return {};
    // A replay does not say which release made it, but keys that fit earn the score that was stored.
    const JudgedPlay play = judgeRecordedPlay(map.chart, replay.summary.mods, replay.edges);
    if (play.performance.score() == replay.summary.score) return {};
    return Error{msg("replay.of_earlier_version")};
}

}  // namespace koolkey
