#pragma once

#include "base/text.h"
#include "coach/finger_player.h"
#include "coach/play_advice.h"
#include "coach/real_maps.h"
#include "coach/suggestions.h"
#include "play/autoplay.h"

// Simulated players who play a library for a while, with the coach at their side.
namespace koolkey::test {

// A map and a rate whose rating is near the aim, if the library has one.
inline std::pair<const RealMap*, Rate> mapNear(double aim, std::span<const RealMap* const> maps, Dice& dice) {
    const RealMap* chosen = maps[dice.below(maps.size())];
    for (int tries = 0; tries < 200 && std::abs(aim / chosen->patterns.rating - 1.05) > 0.25; ++tries)
        chosen = maps[dice.below(maps.size())];
    return {chosen, Rate::nearest(std::clamp(aim / chosen->patterns.rating, 0.5, 2.0))};
}

inline std::vector<const RealMap*> pointersTo(const std::vector<RealMap>& maps) {
    std::vector<const RealMap*> pointers;
    pointers.reserve(maps.size());
    for (const RealMap& each : maps) pointers.push_back(&each);
    return pointers;
}

// How often each promise of the profile came into play, and how often it was broken.
struct Promises {
    std::map<std::string, int> tried;
    std::map<std::string, int> broken;

    void check(const std::string& promise, bool kept) {
        ++tried[promise];
        if (!kept) ++broken[promise];
    }
};

inline void checkSkills(const Skills& before, const Skills& after, const Play& play, Promises& promises) {
    const std::size_t main = patternIndex(play.evidence.main);
    promises.check("every play counts",
                   after.of[main].rating > 0 && after.of[main].plays == before.of[main].plays + 1);
    if (play.summary.score.accuracy() >= 97 && !play.summary.failed)
        promises.check("a near-perfect play shows more than its rating",
                       after.of[main].rating > play.evidence.rating);
    double sum = 0;
    int shown = 0;
    for (std::size_t i = 0; i < kPatternCount; ++i) {
        const bool fell = after.of[i].rating.value_or(0) < before.of[i].rating.value_or(0) - 1e-9;
        if (i != main) promises.check("a play lowers no other pattern", !fell);
        if (fell) promises.check("a skill's fall is explained", after.of[i].fall.has_value());
        sum += after.of[i].rating.value_or(0);
        shown += after.of[i].rating ? 1 : 0;
    }
    promises.check("the level is the mean of the skills",
                   std::abs(after.level.value_or(0) * shown - sum) < 1e-6);
    if (after.level < before.level.value_or(0) - 1e-9)
        promises.check("the level's fall is explained", after.fall.has_value());
}

inline void checkSuggestions(const Suggestions& suggestions, const CoachReport& report, Promises& promises) {
    promises.check("something is suggested", !suggestions.list.empty());
    for (const Suggestion& each : suggestions.list) {
        const std::optional<double> skill = report.skills.of[patternIndex(each.pattern)].rating;
        if (each.purpose == Purpose::WarmUp)
            promises.check("a warm-up is below the skill",
                           each.rating() < report.skills.of[patternIndex(each.place.map->pattern)].rating);
        std::string figures = each.reason.english();
        figures.pop_back();
        std::erase_if(figures, [](char c) { return c != '.' && (c < '0' || c > '9'); });
        if (!figures.empty())
            promises.check("a reason quotes the profile", skill && figures == formatFixed(*skill, 1));
    }
    const Play& latest = *report.plays.back();
    if (!suggestions.list.empty() &&
        (latest.summary.failed || latest.summary.score.accuracy() < kPoorAccuracy))
        promises.check("a setback is followed by an easier map",
                       suggestions.list[suggestions.next].rating() < latest.evidence.rating);
}

// The player follows some suggestions, is flawless on maps that are far too easy, tries some that are far too
// hard, is at times far off the beat or has the life gauge on, and now and then is away for months and comes
// back worse.
inline void checkCareer(std::uint64_t seed, const std::vector<RealMap>& maps, int playCount,
                        Promises& promises) {
    const SongList songs = songListOf(maps);
    Dice dice(~seed);
    const double level = dice.between(3, 16);
    SimulatedPlayer player(seed, level);
    for (double& strength : player.strength) strength *= dice.between(0.6, 1.3);
    std::vector<SharedPlay> plays;
    CoachReport report;
    SuggestionContext context;
    std::map<MapKey, int> passedOver;
    std::int64_t awayMs = 0;
    for (int count = 0; count < playCount; ++count) {
        const Suggestions suggestions = suggestMaps(report, songs, context);
        if (count > 0) checkSuggestions(suggestions, report, promises);
        auto [map, rate] = mapNear(level * std::exp(dice.between(-1, 0.7)), pointersTo(maps), dice);
        std::set<MapKey> offered;
        for (const Suggestion& each : suggestions.list) offered.insert(each.place.map->key);
        for (const auto& [key, times] : passedOver) {
            if (times >= 2) promises.check("what was passed over twice rests", !offered.contains(key));
        }
        std::erase_if(passedOver, [](const auto& entry) { return entry.second >= 2; });
        if (!suggestions.list.empty()) {
            const Suggestion& next = suggestions.list[suggestions.next];
            if (dice.share() < 0.3) {
                map = &*std::ranges::find(maps, next.place.map->key,
                                          [](const RealMap& each) { return each.map.key; });
                rate = next.rate;
            }
            context.offers.noteOffered({next.place.map->key});
            ++passedOver[next.place.map->key];
        }
        passedOver.erase(map->map.key);
        context.offers.noteBegun(map->map.key);

        if (dice.share() < 0.15) {
            awayMs += std::int64_t{200} * 86'400'000;
            for (double& strength : player.strength) strength *= 0.9;
        }
        player.habit = [lateMs = dice.share() < 0.1 ? 54.0 : 0](Pattern, double, int) { return lateMs; };
        Replay replay = player.play(map->map, {.rate = rate, .lifeGauge = dice.share() < 0.3});
        if (map->patterns.rating * rate.factor() < level / 2) {
            const Chart played = applyMods(map->map.chart, replay.summary.mods);
            replay.edges = autoplayEdges(played);
            replay.summary.score = performEdges(played, {}, replay.edges).score();
            replay.summary.failed = false;
        }
        context.now = replay.summary.playedAt += awayMs;
        plays.push_back(studied(map->map, replay));
        const Skills before = report.skills;
        report = reportOn(plays);
        checkSkills(before, report.skills, *plays.back(), promises);
    }
}

// After 30 plays of half the maps, it returns how far off the forecast is for plays of the others. Both are
// at 60% to 130% of the level. `between` is called after each of the 30.
template <class Player>
std::vector<double> forecastErrors(
    Player& player, double level, const std::vector<RealMap>& maps, Dice& dice,
    const std::function<void()>& between = [] {}) {
    constexpr int kPlaysKnown = 30;
    constexpr int kPlaysForetold = 10;
    std::vector<const RealMap*> shuffled = pointersTo(maps);
    for (std::size_t i = 1; i < shuffled.size(); ++i) std::swap(shuffled[i], shuffled[dice.below(i + 1)]);
    const std::span<const RealMap* const> all = shuffled;
    std::vector<SharedPlay> plays;
    while (plays.size() < kPlaysKnown) {
        const auto [map, rate] = mapNear(level * dice.between(0.6, 1.3), all.first(all.size() / 2), dice);
        plays.push_back(studied(map->map, player.play(map->map, {.rate = rate})));
        between();
    }
    const Forecast forecast = Forecast::from(plays).value();
    const SongList songs = songListOf(maps);
    std::vector<double> errors;
    while (errors.size() < kPlaysForetold) {
        const auto [map, rate] = mapNear(level * dice.between(0.6, 1.3), all.subspan(all.size() / 2), dice);
        errors.push_back(std::abs(forecast.accuracyOn(*songs.find(map->map.key)->map, rate) -
                                  player.play(map->map, {.rate = rate}).summary.score.accuracy()));
    }
    return errors;
}

inline double percentileOf(std::vector<double> values, std::size_t percent) {
    std::ranges::sort(values);
    return values[values.size() * percent / 100];
}

}  // namespace koolkey::test
