#include "plays/play_list.h"

#include <algorithm>

namespace koolkey {
namespace {

std::pair<std::int64_t, PlayId> placeInTime(const SharedPlay& play) {
    return {play->summary.playedAt, play->id};
}

}  // namespace

PlayList::PlayList(std::vector<SharedPlay> plays) : all_(std::move(plays)) {
    std::ranges::sort(all_, {}, placeInTime);
    for (const SharedPlay& play : all_) byMap_[play->summary.map].push_back(play);
}

void PlayList::add(const SharedPlay& play) {
    for (std::vector<SharedPlay>* plays : {&all_, &byMap_[play->summary.map]}) {
        const auto place = std::ranges::lower_bound(*plays, placeInTime(play), {}, placeInTime);
        if (place == plays->end() || (*place)->id != play->id) plays->insert(place, play);
    }
}

PlaySpan PlayList::of(MapKey map) const {
    const auto found = byMap_.find(map);
    return found == byMap_.end() ? PlaySpan() : found->second;
}

SharedPlay PlayList::best(MapKey map, const Mods& mods, Among among) const {
    const SharedPlay* found = nullptr;
    for (const SharedPlay& play : of(map)) {
        const PlaySummary& summary = play->summary;
        if (summary.failed || !isSameChallenge(summary.mods, mods) ||
            (summary.fromOsu && among == Among::Own))
            continue;
        if (!found || isBetterPlay(summary, (*found)->summary)) found = &play;
    }
    return found ? *found : nullptr;
}

PlayStats PlayList::statsOf(MapKey map, const Mods& mods) const {
    const PlaySpan plays = of(map);
    if (plays.empty()) return {};
    const SharedPlay graded = best(map, mods, Among::All);
    return {plays.back()->summary.playedAt, static_cast<int>(plays.size()),
            graded ? std::optional(graded->summary.score.grade()) : std::nullopt};
}

std::vector<SharedPlay> rankedPlays(PlaySpan plays, std::optional<Rate> rate) {
    std::vector<SharedPlay> ranked(plays.begin(), plays.end());
    std::erase_if(ranked,
                  [rate](const SharedPlay& play) { return rate && play->summary.mods.rate != *rate; });
    std::ranges::stable_sort(ranked, isBetterPlay, &Play::summary);
    return ranked;
}

}  // namespace koolkey
