#include "plays/play_list.h"

#include <algorithm>
#include <iterator>

namespace koolkey {
namespace {

std::pair<std::int64_t, PlayId> placeInTime(const SharedPlay& play) {
    return {play->summary.playedAt, play->id};
}

}  // namespace

PlayList::PlayList(std::vector<SharedPlay> plays, const PlayRules& rules) : links_(rules.links) {
    std::ranges::sort(plays, {}, placeInTime);
    for (SharedPlay& play : plays) {
        bool own = play->player.empty();
        if (!own && play->summary.fromOsu) {
            const auto answer = rules.players.find(play->player);
            own = answer == rules.players.end() ? play->ownByOsu : answer->second;
            Player& player = players_[play->player];
            player = {player.plays + 1, player.counts || own,
                      player.unasked || (!own && answer == rules.players.end())};
        }
        const MapKey key = links_->withSameNotes(play->summary.map);
        const MapKey latest = links_->latest(key);
        if (key != play->summary.map || latest != key || !own) {
            Play shown = *play;
            shown.summary.map = key;
            shown.aside =
                !own ? shownNameOf(*play) : (latest != key ? msg("replay.earlier_version") : Message());
            play = std::make_shared<const Play>(std::move(shown));
        }
        if (own) all_.push_back(play);
        (play->aside.empty() ? byMap_ : aside_)[links_->firstCopy(latest)].push_back(play);
    }
}

SharedPlay PlayList::find(MapKey map, PlayId id) const {
    for (const PlaySpan plays : {of(map), asideOf(map)}) {
        const auto found = std::ranges::find(plays, id, &Play::id);
        if (found != plays.end()) return *found;
    }
    return nullptr;
}

bool PlayList::isOfEarlierVersion(const Play& play) const {
    return links_->latest(play.summary.map) != play.summary.map;
}

void PlayList::add(const SharedPlay& play) {
    if (!play->player.empty()) {
        const MapKey map = links_->withSameNotes(play->summary.map);
        if (find(map, play->id)) return;
        Play theirs = *play;
        theirs.summary.map = map;
        theirs.aside = shownNameOf(theirs);
        return aside_[links_->firstCopy(map)].push_back(std::make_shared<const Play>(std::move(theirs)));
    }
    for (std::vector<SharedPlay>* plays : {&all_, &byMap_[links_->firstCopy(play->summary.map)]}) {
        const auto place = std::ranges::lower_bound(*plays, placeInTime(play), {}, placeInTime);
        if (place == plays->end() || (*place)->id != play->id) plays->insert(place, play);
    }
}

void PlayList::remove(PlayId id) {
    const auto isIt = [id](const SharedPlay& play) { return play->id == id; };
    std::erase_if(all_, isIt);
    for (auto* byMap : {&byMap_, &aside_}) {
        for (auto& entry : *byMap) std::erase_if(entry.second, isIt);
    }
}

PlaySpan PlayList::of(MapKey map) const {
    const auto found = byMap_.find(links_->firstCopy(map));
    return found == byMap_.end() ? PlaySpan() : found->second;
}

PlaySpan PlayList::asideOf(MapKey map) const {
    const auto found = aside_.find(links_->firstCopy(map));
    return found == aside_.end() ? PlaySpan() : found->second;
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

std::vector<SharedPlay> scoreTable(const PlayList& plays, MapKey map, std::optional<Rate> rate) {
    std::vector<SharedPlay> table = rankedPlays(plays.of(map), rate);
    std::ranges::copy(rankedPlays(plays.asideOf(map), rate), std::back_inserter(table));
    return table;
}

}  // namespace koolkey
