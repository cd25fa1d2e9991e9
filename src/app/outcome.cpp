#include "app/outcome.h"

#include <algorithm>

namespace koolkey {

Outcome outcomeOfReplay(const SharedMap& map, const Replay& replay, PlayId id) {
    JudgedPlay play = judgeRecordedPlay(map->chart, replay.summary.mods, replay.edges);
    return {.origin = Outcome::Origin::Replay,
            .map = map,
            .played = play.played,
            .performance = std::move(play.performance),
            .osu = replay.osu,
            .id = id};
}

std::vector<SharedPlay> otherPlays(const PlayList& plays, const Outcome& outcome) {
    std::vector<SharedPlay> others = rankedPlays(plays.of(outcome.map->key), std::nullopt);
    std::erase_if(others, [&](const SharedPlay& play) { return play->id == outcome.id; });
    std::ranges::stable_partition(others, [&](const SharedPlay& play) {
        return !play->summary.fromOsu && isSameChallenge(play->summary.mods, outcome.performance.mods());
    });
    return others;
}

}  // namespace koolkey
