#include "coach/suggestions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <ranges>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "base/hash.h"
#include "base/text.h"

namespace koolkey {
namespace {

// Ratings aimed at, as shares of the skill.
constexpr double kWarmUpShare = 0.8;
constexpr double kWorkShare = 1.05;
constexpr double kPushShare = 1.2;
// What a pattern whose limit is unknown is taken to be, as a share of the player's level.
constexpr double kUntriedSkillShare = 0.8;
constexpr int kMapsToWorkOn = 3;
constexpr double kLeastPatternShare = 0.15;
// A map that stays this many times harder than the aim is no place to meet a pattern.
constexpr double kFurthestToExplore = 1.5;
// Beyond these the music suffers.
constexpr Rate kSlowestSuggested{70};
constexpr Rate kFastestSuggested{150};

// A map's cost is how far its rating is from the aim, as a logarithm, plus these.
constexpr double kRateCost = 0.3;          // For each logarithm of the rate.
constexpr double kOtherPatternCost = 0.3;  // For a map that is all other patterns.
constexpr double kLengthCost = 0.2;        // For each logarithm beyond the usual lengths.
constexpr double kFamiliarCost = 0.08;     // For one of the last kFamiliarPlays.
constexpr double kShuffleCost = 0.08;
constexpr double kShortestUsualMs = 60'000;
constexpr double kLongestUsualMs = 240'000;
constexpr std::size_t kFamiliarPlays = 100;

constexpr std::size_t kMostRestingSongs = 10;
// A longer break than this ends a sitting, and the next begins with a warm-up.
constexpr std::int64_t kSittingBreakMs = std::int64_t{45} * 60'000;

struct Aim {
    Purpose purpose;
    std::optional<Pattern> pattern = std::nullopt;
    double logShare = std::log(
        purpose == Purpose::WarmUp ? kWarmUpShare : (purpose == Purpose::Push ? kPushShare : kWorkShare));
};

class MapChooser {
public:
    MapChooser(const CoachReport& report, const SongList& songs, const SuggestionContext& context)
        : report_(report), context_(context) {
        std::size_t songCount = 0;
        for (const SharedSet& set : songs.sets()) {
            const std::size_t before = candidates_.size();
            // Sets of one song by different mappers share little but the title, and are listed together.
            const std::uint64_t song = songOf(*set);
            for (const MapInfo& map : set->maps) {
                const double rating = map.rating({});
                const bool offered = !context.hidden.contains(map.key);
                if (map.hasMusic() && rating > 0 && offered)
                    candidates_.push_back({&set, &map, song, std::log(rating), costOfMap(map)});
            }
            if (candidates_.size() > before && (before == 0 || candidates_[before - 1].song != song))
                ++songCount;
        }
        restLatestSongs(songs, std::clamp<std::size_t>(songCount / 2, 1, kMostRestingSongs));
        setSkills();
    }

    std::optional<Suggestion> take(const Aim& aim) {
        const Candidate* best = nullptr;
        double leastCost = std::numeric_limits<double>::max();
        for (const Candidate& each : candidates_) {
            const double share = aim.pattern ? each.map->patternShare(*aim.pattern) : 1;
            if (share < kLeastPatternShare) continue;
            const double wanted = logRateFor(each, aim);
            const double allowed = std::clamp(wanted, slowest_, fastest_);
            if (aim.purpose == Purpose::Explore && allowed - wanted > std::log(kFurthestToExplore)) continue;
            const double cost = each.cost + std::abs(wanted - allowed) + kRateCost * std::abs(allowed) +
                                kOtherPatternCost * (1 - share);
            if (cost >= leastCost || taken_.contains(each.song)) continue;
            leastCost = cost;
            best = &each;
        }
        if (!best) return std::nullopt;
        taken_.insert(best->song);
        const Rate rate = Rate::nearest(std::exp(std::clamp(logRateFor(*best, aim), slowest_, fastest_)));
        return Suggestion{
            aim.purpose, {*best->set, best->map}, rate, aim.pattern.value_or(best->map->pattern), {}};
    }

private:
    struct Candidate {
        const SharedSet* set;
        const MapInfo* map;
        std::uint64_t song;
        double logRating;
        double cost;  // Whatever the aim.
    };

    static std::uint64_t songOf(const SongSet& set) { return Hash().add(foldCase(set.title)).value(); }

    double costOfMap(const MapInfo& map) const {
        const double length = std::max(map.lengthMs, 1);
        const double usual = std::clamp(length, kShortestUsualMs, kLongestUsualMs);
        const std::uint64_t draw = Hash().add(context_.shuffle).add(map.key.value).value() >> 32;
        return kLengthCost * std::abs(std::log(length / usual)) +
               kShuffleCost * static_cast<double>(draw % 1000) / 1000;
    }

    // In a small library only the latest half rest, so that something is left to offer.
    void restLatestSongs(const SongList& songs, std::size_t most) {
        std::vector<MapKey> latest(context_.begun.rbegin(), context_.begun.rend());
        for (const SharedPlay& play : report_.plays | std::views::reverse | std::views::take(kFamiliarPlays))
            latest.push_back(play->summary.map);
        for (const MapKey map : latest) {
            if (const auto place = songs.find(map); place && taken_.size() < most)
                taken_.insert(songOf(*place->set));
        }
        std::ranges::sort(latest);
        for (Candidate& each : candidates_) {
            if (std::ranges::binary_search(latest, each.map->key)) each.cost += kFamiliarCost;
        }
    }

    void setSkills() {
        if (!report_.skills.level) {
            // Someone of whom nothing is known starts at the library's easiest map, as it was made.
            slowest_ = fastest_ = 0;
            if (!candidates_.empty())
                logSkills_.fill(std::ranges::min(candidates_, {}, &Candidate::logRating).logRating -
                                std::log(kWarmUpShare));
            return;
        }
        for (std::size_t pattern = 0; pattern < kPatternCount; ++pattern) {
            const Skill& skill = report_.skills.of[pattern];
            const double assumed =
                !skill.rating || skill.atLeast ? kUntriedSkillShare * *report_.skills.level : 0;
            logSkills_[pattern] = std::log(std::max(skill.rating.value_or(0), assumed));
        }
    }

    // A rating is proportional to the rate.
    double logRateFor(const Candidate& candidate, const Aim& aim) const {
        return logSkills_[patternIndex(aim.pattern.value_or(candidate.map->pattern))] + aim.logShare -
               candidate.logRating;
    }

    const CoachReport& report_;
    const SuggestionContext& context_;
    std::vector<Candidate> candidates_;
    std::unordered_set<std::uint64_t> taken_;
    PerPattern<double> logSkills_{};
    double slowest_ = std::log(kSlowestSuggested.factor());
    double fastest_ = std::log(kFastestSuggested.factor());
};

// Those not shown come first, then those whose limit is not found, and then the lowest.
std::vector<Pattern> patternsToExplore(const Skills& skills) {
    std::vector<Pattern> patterns(kPatterns.begin(), kPatterns.end());
    std::ranges::stable_sort(patterns, {}, [&](Pattern pattern) {
        const Skill& skill = skills.of[patternIndex(pattern)];
        return std::tuple(skill.rating.has_value(), !skill.atLeast, skill.rating.value_or(0));
    });
    return patterns;
}

// It says only what holds of the map that was found, which in a small library may be far from the aim.
std::string reasonFor(const Suggestion& suggestion, const CoachReport& report) {
    const Skills& skills = report.skills;
    const MapInfo& map = *suggestion.place.map;
    const Skill& skill = skills.of[patternIndex(suggestion.pattern)];
    const std::string name(patternName(suggestion.pattern));
    const std::string share = formatFixed(100 * map.patternShare(suggestion.pattern), 0) + "% " + name;
    if (suggestion.purpose == Purpose::Weakness) return share + ", your weakest pattern.";
    if (suggestion.purpose == Purpose::Habit) {
        const std::optional<Hand> hand = report.habit->part.hand;
        return share + ", where " +
               (hand ? "your " + std::string(handName(*hand)) + " hand is " : "you are ") +
               (report.habit->ms > 0 ? "late." : "early.");
    }
    if (suggestion.purpose == Purpose::Explore) {
        if (!skill.rating) return share + ", which you have not shown yet.";
        return share + (skill.atLeast ? ", to find your limit in it." : ", one of your lower skills.");
    }
    const bool warmsUp = suggestion.purpose == Purpose::WarmUp;
    if (!skills.level) return warmsUp ? "An easy one to start with." : "For when the others go well.";
    // Where the limit is not known, the aim was not the figure.
    const bool known = skill.rating && !skill.atLeast;
    const double own = known ? *skill.rating : *skills.level;
    const std::string yours =
        (known ? "your " + name + " skill of " : "your level of ") + formatFixed(own, 1) + '.';
    const bool easier = map.rating(suggestion.rate) < own;
    if (warmsUp) return easier ? "Comfortably below " + yours : "One of the easiest maps that you have.";
    if (easier && !known)
        return "A test in " + name +
               (skill.rating ? ", to find your limit." : ", which you have not shown yet.");
    return easier ? "One of the hardest maps that you have." : "A step above " + yours;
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

Advice advise(const CoachReport& report, const SongList& songs, const SuggestionContext& context) {
    // A sitting is a warm-up, and then two to work on for each push.
    const int played = playsOfSitting(report, context.now);
    const int turn = played == 0 ? 0 : (played % 3 == 0 ? 2 : 1);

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
    std::array<std::function<std::optional<Suggestion>()>, 3> takers{
        [&] { return chooser.take({Purpose::WarmUp}); }, takeWork,
        [&] { return chooser.take({Purpose::Push}); }};

    // What is due now has the first choice of songs. The others choose in their order, the easiest first.
    std::rotate(takers.begin(), takers.begin() + turn, takers.begin() + turn + 1);
    Advice advice;
    std::vector<Suggestion>& list = advice.suggestions;
    for (std::size_t step = 0; step < takers.size() + kMapsToWorkOn - 1; ++step) {
        std::optional<Suggestion> found = step < takers.size() ? takers[step]() : takeWork();
        if (!found) continue;
        found->reason = reasonFor(*found, report);
        list.push_back(std::move(*found));
    }
    if (list.empty()) return advice;
    const MapInfo* due = list.front().place.map;
    std::ranges::stable_sort(list, {}, &Suggestion::purpose);
    while (list[advice.next].place.map != due) ++advice.next;
    return advice;
}

std::string_view purposeLabel(Purpose purpose) {
    constexpr std::array<std::string_view, 5> kLabels{"Warm up", "Work on", "Work on", "Explore", "Push"};
    return kLabels[static_cast<std::size_t>(purpose)];
}

}  // namespace koolkey
