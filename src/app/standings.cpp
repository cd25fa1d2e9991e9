#include "app/standings.h"

#include "plays/replay_fit.h"
#include "render/effects.h"

namespace koolkey {

ShownScore Standings::shown(const Standing& standing, bool failed) const {
    return {accuracyText(standing.accuracy), std::string(failed ? "F" : standing.grade),
            failed ? theme::kDanger : colorOf(standing.tier),
            std::string(settings_.accuracyRules == AccuracyRules::Koolkey ? "" : rulesName(standing.rules)),
            standing.accuracy};
}

ShownScore Standings::of(const Outcome& outcome) const {
    return shown(
        finalStanding(settings_.accuracyRules, outcome.map->chart, outcome.performance, outcome.osu.get()),
        outcome.performance.failed());
}

ShownScore Standings::of(const Play& play) {
    const AccuracyRules rules = settings_.accuracyRules;
    const Standing own = standingOf(play.summary.score);
    if (rules == AccuracyRules::Koolkey) return shown(own, play.summary.failed);
    const std::pair key(play.id, rules);
    if (const auto known = judged_.find(key); known != judged_.end())
        return shown(known->second, play.summary.failed);
    const std::optional<SongList::Place> place = library_.songs()->find(play.summary.map);
    if (!place) return shown(own, play.summary.failed);

    // They are judged one at a time, so that plays which have scrolled out of sight never queue up.
    if (!queue_.busy()) {
        const auto judge = [&files = files_, place = *place, play, rules](Job&) -> Result<Standing> {
            const Result<SharedMap> map = place.set->load(*place.map);
            if (!map) return map.error();
            const Result<Replay> replay = play.replay(files);
            if (!replay) return replay.error();
            if (const Status fits = checkReplayFits(*replay, **map); !fits) return fits.error();
            const Outcome outcome = outcomeOfReplay(*map, *replay, play.id);
            return finalStanding(rules, (*map)->chart, outcome.performance, outcome.osu.get());
        };
        queue_.add(judge, [this, key, own](Result<Standing> found) { judged_[key] = found ? *found : own; });
    }
    return {"…", "", theme::kMuted, std::string(rulesName(rules))};
}

}  // namespace koolkey
