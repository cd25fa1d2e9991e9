#include "store/play_records.h"

#include <algorithm>
#include <utility>

#include "base/prefetch.h"

namespace koolkey {
namespace {

// Texts and paths would take several times the memory of the rest.
StoredPlay onlyFigures(const StoredPlay& stored) {
    const PlaySummary& play = stored.summary;
    return {{.map = play.map,
             .playedAt = play.playedAt,
             .mods = play.mods,
             .score = play.score,
             .deviation = play.deviation,
             .failed = play.failed}};
}

}  // namespace

PlayRecords::PlayRecords(const std::vector<StoredPlay>& plays, const Mods& mods) : mods_(mods) {
    for (const StoredPlay& play : plays) placeFor(play.summary.map).plays.push_back(onlyFigures(play));
    for (OfMap& map : maps_) sumUp(map);
}

void PlayRecords::catchUpWith(const PlayRecords& other) {
    setMods(other.mods_);
    for (const OfMap& each : other.maps_) {
        if (each.record.isAheadOf(of(each.map))) placeFor(each.map) = each;
    }
}

bool PlayRecords::set(MapKey map, const std::vector<StoredPlay>& plays) {
    const auto date = [](const StoredPlay& play) { return play.summary.playedAt; };
    if (std::ranges::equal(playsOf(map), plays, {}, date, date)) return false;
    OfMap& known = placeFor(map);
    known.plays.clear();
    for (const StoredPlay& play : plays) known.plays.push_back(onlyFigures(play));
    sumUp(known);
    return true;
}

bool PlayRecords::setMods(const Mods& mods) {
    if (isSameChallenge(std::exchange(mods_, mods), mods)) return false;
    constexpr std::size_t kAhead = 8;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        if (i + kAhead < maps_.size() && !maps_[i + kAhead].plays.empty())
            prefetch(&maps_[i + kAhead].plays.front().summary.mods);
        sumUp(maps_[i]);
    }
    return true;
}

const PlayRecords::OfMap& PlayRecords::find(MapKey map) const {
    static const OfMap none;
    const std::optional<std::size_t> place = places_.find(map);
    return place ? maps_[*place] : none;
}

PlayRecords::OfMap& PlayRecords::placeFor(MapKey map) {
    if (const std::optional<std::size_t> place = places_.find(map)) return maps_[*place];
    places_.add(map, maps_.size());
    return maps_.emplace_back(OfMap{map});
}

void PlayRecords::sumUp(OfMap& map) const {
    map.record = {.plays = static_cast<int>(map.plays.size())};
    for (const StoredPlay& play : map.plays)
        map.record.lastPlayed = std::max(map.record.lastPlayed, play.summary.playedAt);
    if (const StoredPlay* best = bestPlay(map.plays, mods_)) map.record.grade = best->summary.score.grade();
}

}  // namespace koolkey
