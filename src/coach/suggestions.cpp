#include "coach/suggestions.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/text.h"
#include "coach/play_advice.h"
#include "map_chooser.h"

namespace koolkey {
namespace {

constexpr int kMapsToWorkOn = 3;
constexpr int kPlaysOfRest = 8;
// A longer break than this ends a sitting, and the next begins with a warm-up.
constexpr std::int64_t kSittingBreakMs = std::int64_t{45} * 60'000;

// Those not shown come first, then those whose limit is not found, and then the lowest.
std::vector<Pattern> patternsToExplore(const Skills& skills) {
    std::vector<Pattern> patterns(kPatterns.begin(), kPatterns.end());
    std::ranges::stable_sort(patterns, {}, [&](Pattern pattern) {
        const Skill& skill = skills.of[patternIndex(pattern)];
        return std::tuple(skill.rating.has_value(), !skill.atLeast, skill.rating.value_or(0));
    });
    return patterns;
}

// It says only what holds of the map that was found, which in a small library may be far from the aim. Its
// only figure is a skill, as the profile shows it.
Message reasonFor(const Suggestion& suggestion, const CoachReport& report) {
    const Skill& skill = report.skills.of[patternIndex(suggestion.pattern)];
    const Message pattern = patternWord(suggestion.pattern);
    const std::string figure = formatFixed(skill.rating.value_or(0), 1);
    switch (suggestion.purpose) {
        case Purpose::Easier: return msg("reason.easier");
        case Purpose::WarmUp:
            return skill.rating ? msg("reason.warm_up", pattern, figure) : msg("reason.first");
        case Purpose::Weakness: return msg("reason.weakness", pattern);
        case Purpose::Habit: return msg("reason.habit", pattern);
        default: break;
    }
    if (!report.skills.level && suggestion.purpose == Purpose::Push) return msg("reason.later");
    if (!skill.rating) return msg("reason.new_pattern", pattern);
    if (suggestion.purpose == Purpose::Push && suggestion.rating() > *skill.rating + 0.1 && !skill.atLeast)
        return msg("reason.push", pattern, figure);
    if (suggestion.rating() < 0.9 * *skill.rating) return msg("reason.keep_up", pattern, figure);
    return skill.atLeast ? msg("reason.find_limit", pattern) : msg("reason.raise", pattern, figure);
}

// Returns the rating of the latest play, if that was failed or poor.
std::optional<double> ratingOfSetback(const CoachReport& report, const SongList& songs) {
    if (report.plays.empty()) return std::nullopt;
    const Play& play = *report.plays.back();
    const bool endedByStall = play.evidence.stallCost > 0 && play.evidence.passages.empty();
    const bool failed = play.summary.failed && !endedByStall;
    if (!failed && play.accuracyWithoutStalls() >= kPoorAccuracy) return std::nullopt;
    if (play.evidence.rating > 0) return play.evidence.rating;
    // It has not been studied yet.
    const std::optional<SongList::Place> place = songs.find(play.summary.map);
    return place ? std::optional(place->map->rating(play.summary.mods.rate)) : std::nullopt;
}

std::optional<Suggestion> takeStep(MapChooser& chooser, Purpose purpose, double rating) {
    const std::optional<Suggestion> found = chooser.take({.purpose = purpose, .from = rating});
    return found ? found : chooser.take({.purpose = purpose, .from = rating, .lastResort = true});
}

int playsOfSitting(const CoachReport& report, std::int64_t now) {
    int count = 0;
    for (const SharedPlay& play : report.plays | std::views::reverse) {
        if (play->summary.playedAt - now > kSittingBreakMs) continue;  // Its date is wrong.
        if (std::exchange(now, play->summary.playedAt) - play->summary.playedAt > kSittingBreakMs) break;
        ++count;
    }
    return count;
}

}  // namespace

void OfferLog::noteBegun(MapKey map) {
    // A suggestion is noted when it is chosen, and again when its play begins.
    if (offered_.empty() && !begun_.empty() && begun_.back() == map) return;
    for (auto& entry : playsToRest_) --entry.second;
    std::erase_if(playsToRest_, [](const auto& entry) { return entry.second == 0; });
    offered_.erase(map);
    passedOver_.erase(map);
    for (const MapKey other : std::exchange(offered_, {})) {
        if (passedOver_.insert(other).second) continue;
        passedOver_.erase(other);
        playsToRest_[other] = kPlaysOfRest;
    }
    std::erase(begun_, map);
    begun_.push_back(map);
}

std::optional<Suggestion> suggestStep(const CoachReport& report, const SongList& songs,
                                      const SuggestionContext& context, Purpose purpose, double rating) {
    MapChooser chooser(report, songs, context);
    std::optional<Suggestion> found = takeStep(chooser, purpose, std::max(rating, 0.1));
    if (found) found->reason = reasonFor(*found, report);
    return found;
}

Suggestions suggestMaps(const CoachReport& report, const SongList& songs, const SuggestionContext& context) {
    // A sitting is a warm-up, and then two to work on for each push. A setback comes before all that.
    const std::optional<double> setback = ratingOfSetback(report, songs);
    const int played = playsOfSitting(report, context.now);
    const int turn = played == 0 || setback ? 0 : (played % 3 == 0 ? 2 : 1);

    MapChooser chooser(report, songs, context);
    const std::vector<Pattern> unexplored = patternsToExplore(report.skills);
    std::size_t explored = 0;
    int worked = 0;
    const std::optional<Pattern> weakest = report.weakestPattern();
    const std::optional<Pattern> ofHabit = report.habitPattern();
    const auto takeWork = [&] {
        // A habit in another pattern than the weakest gets the last of the maps.
        const bool habitsTurn = ++worked == kMapsToWorkOn && ofHabit && ofHabit != weakest;
        std::optional<Suggestion> found;
        if (weakest && !habitsTurn) found = chooser.take({Purpose::Weakness, weakest});
        if (!found && ofHabit) found = chooser.take({Purpose::Habit, ofHabit});
        while (!found && explored < unexplored.size())
            found = chooser.take({Purpose::Explore, unexplored[explored++]});
        return found;
    };
    const auto takeEasy = [&] {
        if (!setback) return chooser.take({Purpose::WarmUp});
        return takeStep(chooser, Purpose::Easier, std::max(*setback, 0.1));
    };
    std::array<std::function<std::optional<Suggestion>()>, 3> takers{
        takeEasy, takeWork, [&] { return chooser.take({Purpose::Push}); }};

    // What is due now has the first choice of songs. The others choose in their order, the easiest first.
    std::rotate(takers.begin(), takers.begin() + turn, takers.begin() + turn + 1);
    Suggestions suggestions;
    std::vector<Suggestion>& list = suggestions.list;
    for (std::size_t step = 0; step < takers.size() + kMapsToWorkOn - 1; ++step) {
        std::optional<Suggestion> found = step < takers.size() ? takers[step]() : takeWork();
        if (found) list.push_back(std::move(*found));
        // Nothing is easier than what went badly, and a harder map would be no help.
        if (setback && list.empty()) return suggestions;
    }
    if (list.empty()) {
        std::optional<Suggestion> nearest = chooser.take({.purpose = Purpose::Explore, .lastResort = true});
        if (!nearest) return suggestions;
        list.push_back(std::move(*nearest));
    }
    for (Suggestion& each : list) each.reason = reasonFor(each, report);
    const MapInfo* due = list.front().place.map;
    std::ranges::stable_sort(list, {}, &Suggestion::purpose);
    while (list[suggestions.next].place.map != due) ++suggestions.next;
    return suggestions;
}

}  // namespace koolkey
