#include "app/outcome.h"
#include "store/osu/osr.h"

#include <algorithm>

namespace koolkey {

Outcome outcomeOfReplay(const SharedMap& map, const Replay& replay, PlayId id) {
    const Replay aligned = alignedWith(replay, map->chart);
    JudgedPlay play = judgeRecordedPlay(map->chart, aligned.summary.mods, aligned.edges);
    return {.origin = Outcome::Origin::Replay,
            .map = map,
            .played = play.played,
            .performance = std::move(play.performance),
            .osu = aligned.osu,
            .id = id,
            .storedStalls = replay.stalls};
}

bool competesWith(const Play& play, const Outcome& outcome) {
    return !play.summary.fromOsu && isSameChallenge(play.summary.mods, outcome.performance.mods());
}

std::vector<SharedPlay> otherPlays(const PlayList& plays, const Outcome& outcome) {
    std::vector<SharedPlay> others = rankedPlays(plays.of(outcome.map->key), std::nullopt);
    std::erase_if(others, [&](const SharedPlay& play) { return play->id == outcome.id; });
    std::ranges::stable_partition(others,
                                  [&](const SharedPlay& play) { return competesWith(*play, outcome); });
    return others;
}

}  // namespace koolkey
